"""How well the bots play, and the fit of the strong bot's network."""
