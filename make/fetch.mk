# All that the checks download, in three parts that share no file. Once they are made, checks can run side by side.
.PHONY: fetch-python fetch-node fetch-programs

fetch-python: $(VENV)/.test $(VENV)/.dev redis

fetch-node: $(addsuffix /node_modules/.installed,tools/page tools/contract examples/typescript)

fetch-programs: $(GO_TOOLS)/.fetched $(DEPLOY_TOOLS)/.fetched $(PROMTOOL)
