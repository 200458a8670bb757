"""How tests and practice raise an ability, or open a new skill."""
