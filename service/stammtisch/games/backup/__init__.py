"""Export and import: a store's games as one file."""
