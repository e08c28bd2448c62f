"""Whether the ranking holds under each condition of the recordings."""
