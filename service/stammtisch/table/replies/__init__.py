"""What goes out: its types, and the code that builds it up from what the caller may know."""
