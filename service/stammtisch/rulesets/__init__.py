"""The built-in card games, one in each folder. They are found by their entry points, as any other is."""
