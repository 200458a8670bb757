"""The suite of cases, the means to run it against another tool, and to explain a difference."""
