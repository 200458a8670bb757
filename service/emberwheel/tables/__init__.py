"""Loads and serves the tables and rules that each subject keeps in its own folder."""
