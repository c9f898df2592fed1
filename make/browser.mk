.PHONY: test-browser

test-browser: $(VENV)/.dev tools/page/node_modules/.installed redis ## Play at the table in Chromium and Firefox, on PATH or named by CHROMIUM= and FIREFOX= (needs node)
	CHROMIUM="$(CHROMIUM)" FIREFOX="$(FIREFOX)" $(BIN)/pytest -n 3 --dist worksteal tests/browser
