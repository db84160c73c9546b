"""The compute units."""
