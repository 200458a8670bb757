"""Foundry VTT actors: `character` reads one as requests, and `sheet` as a whole sheet."""
