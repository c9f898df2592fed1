"""Sends each app the events of its games, as Standard Webhooks."""
