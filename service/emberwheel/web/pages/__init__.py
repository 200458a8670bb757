"""The pages. They load nothing from outside, and run no inline script or style."""
