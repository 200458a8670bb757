"""Tests: building a pool, rolling it, and weighing its odds."""
