"""Read the user's lists of words, and find their entries among the tokens."""
