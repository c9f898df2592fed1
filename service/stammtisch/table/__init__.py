"""A table's life, with no store, clock or HTTP. The service, `Table` and `verify` all run it."""
