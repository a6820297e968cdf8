"""What `KeywordRanker` shows its classifier."""
