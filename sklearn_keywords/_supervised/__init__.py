"""What `KeywordRanker` and `KeywordTagger` learn from gold keywords."""
