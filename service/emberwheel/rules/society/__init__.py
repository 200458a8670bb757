"""Steel, Circles and Resources."""
