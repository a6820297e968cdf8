"""The user's patterns of text to skip."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from sklearn_keywords._text.prose.page import Page
from sklearn_keywords._utils.typing import Array

Patterns: TypeAlias = str | re.Pattern[str] | Sequence[str | re.Pattern[str]] | None


_INLINE_FLAGS = {
    re.ASCII: "a",
    re.IGNORECASE: "i",
    re.MULTILINE: "m",
    re.DOTALL: "s",
    re.VERBOSE: "x",
}


def pattern_strings(patterns: Patterns) -> tuple[str, ...]:
    """Return each pattern as a string that holds its flags, which can be saved."""
    strings = []
    for each in (
        [patterns] if isinstance(patterns, str | re.Pattern) else patterns or ()
    ):
        compiled = re.compile(each)
        added = compiled.flags & ~re.compile(compiled.pattern).flags
        flags = "".join(
            letter for flag, letter in _INLINE_FLAGS.items() if added & flag
        )
        strings.append(f"(?{flags})" * bool(flags) + compiled.pattern)
    return tuple(strings)


def are_patterns(value: Any) -> bool:
    try:
        pattern_strings(value)
    except (re.error, TypeError):
        return False
    return True


def remove_ignored(page: Page, texts: Sequence[str], patterns: Sequence[str]) -> Array:
    """Blank the matches of the user's patterns in each document; return where."""
    is_ignored = np.zeros(len(page.codes), bool)
    for pattern in map(re.compile, patterns):
        for doc, text in enumerate(texts):
            draft = page.draft(doc)
            own = is_ignored[page.starts[doc] :]
            for match in pattern.finditer(text):
                draft.blank(*match.span())
                own[match.start() : match.end()] = True
            page.accept(doc, draft)
    return is_ignored
