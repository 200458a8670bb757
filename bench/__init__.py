"""Runs of real servers under load, on loopback: `scripts/bench` and `scripts/faults`."""
