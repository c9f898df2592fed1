"""Plays a seat from a terminal, through the client."""
