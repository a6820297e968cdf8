from ._analyzer import TextAnalyzer
from ._textrank import TextRankExtractor
from ._tfidf import TfidfKeywordExtractor
from ._pagerank import pagerank
from ._lda import LDAKeywordExtractor
from ._plsa import PLSATransformer
from ._ranker import KeywordRanker
