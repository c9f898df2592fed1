.PHONY: openapi-examples release-openapi sdk sdk-python sdk-typescript sdk-go sdk-java test-contract

SDK := build/sdk
GO_TOOLS := .tools/go

openapi-examples: $(VENV)/.test redis ## Capture the OpenAPI document's examples afresh from a real server
	$(BIN)/python -m tools.contract.capture
	$(MAKE) openapi

release-openapi: check-openapi ## Make openapi/openapi.json the baseline that later changes must not break
	cp openapi/openapi.json openapi/released.json

sdk: sdk-python sdk-typescript ## Generate the Python and TypeScript clients into build/sdk

# The generator formats its output with the ruff that it finds on PATH.
sdk-python: $(VENV)/.dev
	rm -rf $(SDK)/python
	mkdir -p $(SDK)
	PATH="$(abspath $(BIN)):$$PATH" openapi-python-client generate --path openapi/openapi.json --meta uv \
		--config tools/contract/python-client.yaml --output-path $(SDK)/python --fail-on-warning

sdk-typescript: examples/typescript/node_modules/.installed
	examples/typescript/node_modules/.bin/openapi-typescript openapi/openapi.json \
		--root-types --root-types-no-schema-prefix --output $(SDK)/typescript/stammtisch.d.ts
	cd examples/typescript && node_modules/.bin/openapi-ts --silent --input ../../openapi/openapi.json --output build/hey-api

# docs/sdks.md gives the reason for each flag.
sdk-go: $(VENV)/.dev ## Generate the Go client into build/sdk/go (needs Java)
	rm -rf $(SDK)/go
	mkdir -p $(SDK)
	$(BIN)/openapi-generator-cli generate -i openapi/openapi.json -o $(SDK)/go -g go --package-name stammtisch \
		--git-host example.com --git-user-id sdk --git-repo-id stammtisch --model-name-mappings NewSeat=SeatRequest \
		-p disallowAdditionalPropertiesIfNotPresent=false,useOneOfDiscriminatorLookup=true,enumClassPrefix=true \
		--global-property apiTests=false,modelTests=false > $(SDK)/go.log

sdk-java: $(VENV)/.dev ## Generate the Java client into build/sdk/java (needs Java)
	rm -rf $(SDK)/java
	mkdir -p $(SDK)
	$(BIN)/openapi-generator-cli generate -i openapi/openapi.json -o $(SDK)/java -g java --library native \
		-p openApiNullable=false > $(SDK)/java.log

test-contract: check-openapi sdk sdk-go sdk-java $(GO_TOOLS)/.fetched tools/contract/node_modules/.installed redis ## Lint, fuzz and diff the API, and play through the SDKs (needs node, a JDK and micromamba)
	$(BIN)/pytest -n 2 --dist worksteal tests/contract

$(GO_TOOLS)/.fetched: make/contract.mk
	$(call from_conda_forge,test-contract,go-nocgo=1.26)

%/node_modules/.installed: %/package-lock.json
	cd $* && npm ci
	@touch $@
