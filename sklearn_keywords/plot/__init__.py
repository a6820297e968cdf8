"""Pictures of topics, word graphs and searches, as scikit-learn's Displays."""

from .._extras import needs_extra

with needs_extra("plot"):
    from ._search import SearchHeatmapDisplay
    from ._topics import TopicWordsDisplay
    from ._word_graph import WordGraphDisplay

__all__ = ["SearchHeatmapDisplay", "TopicWordsDisplay", "WordGraphDisplay"]
