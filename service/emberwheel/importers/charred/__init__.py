"""Files from the Charred character burner, as a character or as a sheet."""
