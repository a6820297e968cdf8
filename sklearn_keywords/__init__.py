"""scikit-learn estimators that extract keywords from Chinese and English text."""

from sklearn_keywords import base, datasets, metrics
from sklearn_keywords._estimators.embedding import EmbeddingKeywordExtractor
from sklearn_keywords._estimators.lda import LDAKeywordExtractor
from sklearn_keywords._estimators.plsa import PLSATransformer
from sklearn_keywords._estimators.ranker import KeywordRanker
from sklearn_keywords._estimators.summarizer import TextRankSummarizer
from sklearn_keywords._estimators.tagger import KeywordTagger
from sklearn_keywords._estimators.textrank import TextRankExtractor
from sklearn_keywords._estimators.tfidf import TfidfKeywordExtractor
from sklearn_keywords._graph.pagerank import pagerank
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._ranking.keywords import Keyword
from sklearn_keywords._reports.explanation import explain_keywords
from sklearn_keywords._reports.highlight import highlight
from sklearn_keywords._reports.table import keyword_table
from sklearn_keywords._reports.top import top_keywords
from sklearn_keywords._reports.topics import topic_table

__version__ = "0.2.0"

__all__ = [
    "EmbeddingKeywordExtractor",
    "Keyword",
    "KeywordRanker",
    "KeywordTagger",
    "LDAKeywordExtractor",
    "PLSATransformer",
    "TextAnalyzer",
    "TextRankExtractor",
    "TextRankSummarizer",
    "TfidfKeywordExtractor",
    "base",
    "datasets",
    "explain_keywords",
    "highlight",
    "keyword_table",
    "metrics",
    "pagerank",
    "top_keywords",
    "topic_table",
]
