"""Measures of keyword lists and of topics, and scorers for a search."""

from ._coherence import coherence_scorer, npmi_coherence
from ._keyword_metrics import f1_at_k, make_keyword_scorer, precision_at_k, recall_at_k

__all__ = [
    "coherence_scorer",
    "f1_at_k",
    "make_keyword_scorer",
    "npmi_coherence",
    "precision_at_k",
    "recall_at_k",
]
