"""Ratings, faces from seeds, pools with their added dice and rerolls, and exact odds."""
