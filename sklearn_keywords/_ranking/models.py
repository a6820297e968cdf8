"""What a kind of model declares about itself, and the check of what it returns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sklearn_keywords._ranking.rankings import Units
from sklearn_keywords._ranking.shortlist import Shortlist
from sklearn_keywords._ranking.views import checked
from sklearn_keywords._utils.typing import Array


class ModelSpec(NamedTuple):
    """What a model gives the ranking, and what it needs from a fit."""

    name: str  # of its tables in each language's `weights.json`
    evidence: tuple[str, ...]  # the names that its `score_candidates` returns
    textbook_units: Units
    shortlist: Shortlist | None = Shortlist()
    counts_phrases: bool = False

    def named_evidence(self, scores: Any, n_candidates: int) -> dict[str, Array]:
        """Check what `score_candidates` returned. Plain numbers are named "score"."""
        named = scores if isinstance(scores, Mapping) else {"score": scores}
        for name in named.keys() - {"score", *self.evidence}:
            raise ValueError(
                f"score_candidates returned evidence named {name!r}, which has no "
                "weight. Return one number for each candidate, or add up your own "
                "numbers under the name 'score', which weighs 1."
            )
        return {
            name: checked(values, n_candidates, "score_candidates")
            for name, values in named.items()
        }
