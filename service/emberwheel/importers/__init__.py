"""Turns Foundry and Charred files, and typed shorthand, into requests."""
