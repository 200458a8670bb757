"""The declarations, a module to a subject. Each has a `SUBJECT`."""
