"""What every moment of play is made of."""
