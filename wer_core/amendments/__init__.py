"""What the user adds to the paired corpus, or changes in it, before it is scored."""
