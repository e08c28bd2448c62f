"""How much the result owes to the rules."""
