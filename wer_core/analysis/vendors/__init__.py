"""Which vendor is best, how sure that is, and at what price."""
