"""The Fight."""
