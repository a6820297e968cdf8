"""scikit-learn estimators that extract keywords from Chinese and English text."""

from . import datasets, metrics
from ._analyzer import TextAnalyzer
from ._highlight import highlight
from ._keyword import Keyword
from ._lda import LDAKeywordExtractor
from ._pagerank import pagerank
from ._plsa import PLSATransformer
from ._ranker import KeywordRanker
from ._summarizer import TextRankSummarizer
from ._textrank import TextRankExtractor
from ._tfidf import TfidfKeywordExtractor

__version__ = "0.1.0"

__all__ = [
    "Keyword",
    "KeywordRanker",
    "LDAKeywordExtractor",
    "PLSATransformer",
    "TextAnalyzer",
    "TextRankExtractor",
    "TextRankSummarizer",
    "TfidfKeywordExtractor",
    "datasets",
    "highlight",
    "metrics",
    "pagerank",
]
