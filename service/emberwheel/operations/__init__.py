"""The registry: one entry for each thing that a caller can ask, and the means to perform it."""
