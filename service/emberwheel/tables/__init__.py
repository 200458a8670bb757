"""The game's numbers: data files under `data/`, and the typed rows that they load into."""
