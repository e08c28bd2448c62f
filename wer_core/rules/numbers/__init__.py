"""Reads numbers, in digits or in words, into keys that are equal when the same thing was said."""
