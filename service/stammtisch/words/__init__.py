"""Sentences for people: the narration of events, and any sentence of the service in another language. Pure."""
