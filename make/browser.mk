.PHONY: test-browser

test-browser: $(VENV)/.dev tools/page/node_modules/.installed redis ## Play at the table in Chromium, found on PATH or named by CHROMIUM=/path (needs node)
	CHROMIUM="$(CHROMIUM)" $(BIN)/pytest -n 3 --dist worksteal tests/browser
