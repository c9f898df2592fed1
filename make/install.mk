.PHONY: test-install

# pip need not compile the thousands of modules that these tests never import.
test-install: $(VENV)/.dev redis ## Follow the README and the tutorial from a fresh copy, a wheel and a git URL
	PIP_COMPILE=0 $(BIN)/pytest tests/install
