"""Sheets to and from Foundry VTT actors. Each module reads one part, and writes it back."""
