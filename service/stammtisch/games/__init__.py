"""Tables kept in the store: the requests on them, the work that falls due, and their followers."""
