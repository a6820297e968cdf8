"""Cut characters into tokens and sentences."""
