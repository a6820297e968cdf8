"""Pictures of topics, word graphs and searches, as scikit-learn's Displays."""

from sklearn_keywords._utils.extras import needs_extra

with needs_extra("plot"):
    from sklearn_keywords.plot._search import SearchHeatmapDisplay
    from sklearn_keywords.plot._topics import TopicWordsDisplay
    from sklearn_keywords.plot._word_graph import WordGraphDisplay

__all__ = ["SearchHeatmapDisplay", "TopicWordsDisplay", "WordGraphDisplay"]
