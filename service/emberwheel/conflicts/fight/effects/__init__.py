"""What the actions of a Fight do once their dice have fallen, a family to each module."""
