"""Find the words and phrases that may become keywords."""
