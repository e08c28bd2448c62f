"""Whether the errors touch the words that matter: numbers, negations, names and the user's terms."""
