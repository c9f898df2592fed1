.PHONY: test-released

test-released: $(VENV)/.test redis ## Upgrade stores that the released commits wrote, also while they still run
	$(BIN)/pytest -n 2 --dist loadfile tests/released
