"""One folder for each language: its lexicon, its word classes and its weights."""
