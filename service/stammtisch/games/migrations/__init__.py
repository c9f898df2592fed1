"""All that reads what earlier releases stored. docs/storage.md says how to add to it."""
