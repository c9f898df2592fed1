.PHONY: arena arena-ceiling

arena: $(VENV)/.runtime ## Measure how well the bots play; ARENA="--rounds 200 --only karnoeffel --processes 2"
	$(BIN)/python -m bench.bots $(ARENA)

arena-ceiling: $(VENV)/.runtime ## Measure what the strong bot would gain by seeing all cards, or by thinking longer
	$(BIN)/python -m bench.bots.ceiling $(ARENA)
