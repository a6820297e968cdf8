"""The weights of a ranking, by language and by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeAlias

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

#: The kinds of keyword that people ask for. Each has its own weights.
STYLES = "keywords", "phrases", "tags"
#: The weight of a salience that no fit has seen: that of a user's subclass.
OWN_SALIENCE = 0.6

#: One language's weights for one model, by section and by name.
Sections: TypeAlias = dict[str, dict[str, float]]


def place_column(name: str) -> int:
    """Return the number of a weight such as "noun.last", among all of its kind."""
    word_class, place = name.split(".")
    return class_code(word_class) * len(PLACES) + PLACES.index(place)


@record
@dataclass(frozen=True, eq=False)
class RankingWeights:
    """What `weights.json` said when a model was fitted. A missing weight is 0.

    Each language has `traits` and `places` for the prior, `evidence` for what the
    model adds to it, `overlap` and `selection` for the choice among the candidates, and
    `calibration` for the way from a log score to a score from 0 to 1.
    """

    by_language: dict[str, Sections]

    def _code(self, language: Language) -> str:
        while language.code not in self.by_language:
            language = LANGUAGES[language.data["inherits"]]
        return language.code

    def _section(self, language: Language, section: str) -> dict[str, float]:
        return self.by_language[self._code(language)].get(section, {})

    @cached_property
    def codes(self) -> Array:
        """For each language, the key of `by_language` whose weights it uses."""
        return by_language(self._code)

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
                weights.flat[place_column(name)] = weight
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


def weights_for(style: dict[str, Any], model: str) -> Sections:
    """Return one model's sections, out of a style's part of a `weights.json`."""
    shared = {name: section for name, section in style.items() if name != "models"}
    return shared | dict(style["models"][model])


@cache
def default_weights(style: str, model: str) -> RankingWeights:
    """Return this release's weights for a kind of keyword and a kind of model."""
    return RankingWeights(
        {
            code: weights_for(language.weights[style], model)
            for code, language in LANGUAGES.items()
            if not language.shares
        }
    )
