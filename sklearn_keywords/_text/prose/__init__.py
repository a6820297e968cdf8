"""Turn marked-up or wrapped text into prose of the same length.

Characters are only ever overwritten, so every offset still fits the user's string.
"""
