"""Measures of keyword lists and of topics, and scorers for a search."""

from sklearn_keywords._evaluation.keywords import (
    f1_at_k,
    make_keyword_scorer,
    precision_at_k,
    recall_at_k,
)
from sklearn_keywords._reports.coherence import (
    coherence_scorer,
    npmi_coherence,
    stability_scorer,
)

__all__ = [
    "coherence_scorer",
    "f1_at_k",
    "make_keyword_scorer",
    "npmi_coherence",
    "precision_at_k",
    "recall_at_k",
    "stability_scorer",
]
