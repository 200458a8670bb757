"""What follows from a character's stats, and simple NPCs."""
