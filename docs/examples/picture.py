"""Draw the README's picture. Chinese labels need a CJK font."""

from pathlib import Path

from articles import LABELS, TEXTS

from sklearn_keywords import TfidfKeywordExtractor
from sklearn_keywords.plot import TopKeywordsDisplay

extractor = TfidfKeywordExtractor(top_k=20).fit(TEXTS)
display = TopKeywordsDisplay.from_estimator(extractor, TEXTS, LABELS, n=7)
display.figure_.savefig(Path(__file__).parents[1] / "top_keywords.png", dpi=90)
