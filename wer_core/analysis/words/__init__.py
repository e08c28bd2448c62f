"""Tokens as plain words, as phrases and as they were written, for the analyses to build on."""
