"""The weights of a ranking, by language and by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from sklearn_keywords._ranking.selection import PENALTIES
from sklearn_keywords._ranking.traits import PLACES, TRAITS
from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.languages.language import (
    LANGUAGES,
    Language,
    by_language,
    class_code,
)
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

#: The weight of a salience that no fit has seen: that of a user's subclass.
OWN_SALIENCE = 0.6


@record
@dataclass(frozen=True, eq=False)
class RankingWeights:
    """What `weights.json` said when a model was fitted. A missing weight is 0.

    Each language has `traits` and `places` for the prior, `evidence` for what the
    model adds to it, `overlap` and `selection` for the choice among the candidates, and
    `calibration` for the way from a log score to a score from 0 to 1.
    """

    by_language: dict[str, dict[str, dict[str, float]]]

    def _section(self, language: Language, section: str) -> dict[str, float]:
        while language.code not in self.by_language:
            language = LANGUAGES[language.data["inherits"]]
        return self.by_language[language.code].get(section, {})

    def _table(self, section: str, names: Sequence[str]) -> Array:
        """Return some weights as (n_languages, n_names)."""
        return by_language(
            lambda language: [
                float(self._section(language, section).get(name, 0)) for name in names
            ]
        )

    @cached_property
    def traits(self) -> Array:
        return self._table("traits", TRAITS)

    @cached_property
    def overlap(self) -> Array:
        return self._table("overlap", PENALTIES)

    @cached_property
    def subject_bonus(self) -> Array:
        return self._table("selection", ["subject"]).ravel()

    @cached_property
    def calibration(self) -> Array:
        return self._table("calibration", ["score", "total", "intercept"])

    @cached_property
    def places(self) -> Array:
        """The weights of word classes, as (n_languages, n_classes, n_places)."""

        def table(language: Language) -> Array:
            weights = np.zeros((c.N_CLASSES, len(PLACES)))
            for name, weight in self._section(language, "places").items():
                word_class, place = name.split(".")
                weights[class_code(word_class), PLACES.index(place)] = weight
            return weights

        return by_language(table)

    @cached_property
    def evidence(self) -> dict[str, Array]:
        """For each name that has a weight, that weight in each language."""
        names = sorted(
            {
                name
                for own in self.by_language.values()
                for name in own.get("evidence", ())
            }
        )
        fitted = dict(zip(names, self._table("evidence", names).T, strict=True))
        # What a subclass returns is added as it is.
        return fitted | {"score": np.ones(len(LANGUAGES))}

    def updated(self, section: str, weights: dict[str, float]) -> "RankingWeights":
        """Return a copy in which every language has these `weights`."""
        return RankingWeights(
            {
                code: own | {section: own.get(section, {}) | weights}
                for code, own in self.by_language.items()
            }
        )


def weights_for(weights: dict[str, Any], model: str) -> dict[str, dict[str, float]]:
    """Pick one model's sections from the contents of a `weights.json`."""
    return weights | {
        name: weights[name][model] for name in ("evidence", "calibration")
    }


@cache
def default_weights(model: str) -> RankingWeights:
    """Return this release's weights for a kind of model."""
    return RankingWeights(
        {
            code: weights_for(language.weights, model)
            for code, language in LANGUAGES.items()
            if not language.shares
        }
    )
