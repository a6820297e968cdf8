"""From strings to integer arrays: characters, tokens, word classes and terms."""
