"""Days that pass between adventures: wounds heal, tax lifts, and practice earns tests."""
