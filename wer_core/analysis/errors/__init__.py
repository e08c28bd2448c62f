"""What goes wrong: the errors by word, by kind, in runs and across vendors."""
