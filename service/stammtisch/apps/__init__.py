"""Backends that run many tables: their keys, the lists of their games, and their webhooks."""
