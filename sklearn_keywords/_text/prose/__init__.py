"""Turn marked-up or wrapped text into prose of the same length.

Characters are only ever overwritten, so every offset still fits the user's string.
Only what is certainly no prose is overwritten. What merely looks like a byline or like
code stays, and is marked as an *aside*, which ranks lower.
"""
