"""Pictures of keywords, topics, graphs and searches, as scikit-learn's Displays."""

from sklearn_keywords._utils.extras import needs_extra

with needs_extra("plot"):
    from sklearn_keywords.plot._ldavis import ldavis_data
    from sklearn_keywords.plot._search import SearchHeatmapDisplay
    from sklearn_keywords.plot._top_keywords import TopKeywordsDisplay
    from sklearn_keywords.plot._topics import TopicWordsDisplay
    from sklearn_keywords.plot._word_graph import WordGraphDisplay

__all__ = [
    "SearchHeatmapDisplay",
    "TopKeywordsDisplay",
    "TopicWordsDisplay",
    "WordGraphDisplay",
    "ldavis_data",
]
