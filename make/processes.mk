.PHONY: test-processes

test-processes: $(VENV)/.test redis ## Start, stop and kill the service, and export, import and verify, as real processes
	$(BIN)/pytest -n 2 --dist worksteal tests/server tests/backup tests/fairness/test_command.py
