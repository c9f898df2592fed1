.PHONY: bench soak

bench: $(VENV)/.dev redis bench/peer/node_modules ## Measure what a move costs, and how soon the page shows (Linux, Node.js, Chromium; BENCH=--help)
	$(BIN)/python -m bench.speed $(BENCH)

soak: $(VENV)/.dev redis ## Play for ten minutes and watch memory
	$(BIN)/python -m bench.speed soak

bench/peer/node_modules: bench/peer/package-lock.json
	cd bench/peer && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
