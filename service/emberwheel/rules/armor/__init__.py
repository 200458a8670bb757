"""Armor and shields: stopping blows, their weight, and repair."""
