"""One recording at a time, word by word."""
