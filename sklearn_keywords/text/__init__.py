"""From strings to integer arrays: characters, tokens, words and candidates."""
