"""Taking wounds, bearing them, tending them and healing."""
