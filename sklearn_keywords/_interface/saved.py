"""What an estimator stores when it is saved, and how it is opened again."""

import hashlib
import inspect
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Self

from sklearn.base import BaseEstimator

from sklearn_keywords._persistence.migrations import MIGRATIONS
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.records import flatten, unflatten

FORMAT_VERSION = 3


def _digest(path: str | os.PathLike[str]) -> str | None:
    # A pipe can be read only once, and that must be left to `fit`.
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            return hashlib.sha256(Path(path).read_bytes()).hexdigest()
    return None


class SavedEstimator(BaseEstimator):
    """An estimator whose saved state is plain data with a format number."""

    _rules: ClassVar[dict[str, p.Rule]]

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(vars(self))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        state = {name: flatten(v) for name, v in super().__getstate__().items()}
        # A pipeline's `memory` hashes this state, and must notice an edited file.
        state["_file_digests"] = {
            name: _digest(state[name])
            for name, rule in self._rules.items()
            if rule is p.WORD_LIST and isinstance(state.get(name), str | os.PathLike)
        }
        return state | {"_format_version": FORMAT_VERSION}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        version = state.pop("_format_version")
        if version > FORMAT_VERSION:
            raise ValueError(
                f"This {type(self).__name__} was saved in format {version}, and this "
                f"release of sklearn-keywords reads formats up to {FORMAT_VERSION}. "
                "Upgrade sklearn-keywords to open it."
            )
        for older in range(version, FORMAT_VERSION):
            state = MIGRATIONS[older](state)
        state.pop("_file_digests", None)
        learnt = {name: unflatten(value) for name, value in state.items()}
        super().__setstate__(default_parameters(type(self)) | learnt)


def default_parameters(cls: type) -> dict[str, Any]:
    parameters = inspect.signature(cls).parameters.values()
    return {
        each.name: each.default for each in parameters if each.default is not each.empty
    }
