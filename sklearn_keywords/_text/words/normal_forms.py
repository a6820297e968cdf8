"""One normal form for each spelling, whatever language its document is taken for.

Keys hash normal forms, so a wrong guess about a short text moves no word to another
column.
"""

from collections import defaultdict

from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.languages.other.lexicon import folded, stems
from sklearn_keywords._text.languages.other.profiles import (
    LATIN,
    profile_of,
    script_of,
    written_in,
)

#: Keeps a stem apart from an English word: French *porte* is not *port*.
STEM_MARK = "\1"


def stemming_language(script: str, corpus_languages: tuple[str, ...]) -> str:
    """Return the corpus's commonest foreign language in a script, else the usual."""
    for code in corpus_languages:
        if code != "en" and profile_of(code).script == script:
            return code
    return "en" if script == LATIN else (*written_in(script), "other")[0]


def normal_forms(
    spellings: list[str], corpus_languages: tuple[str, ...], use_stop_words: bool
) -> list[str]:
    """Return the normal form of each spelling, given the languages of the corpus."""
    rows_of_script = defaultdict(list)
    for row, spelling in enumerate(spellings):
        rows_of_script[script_of(spelling)].append(row)
    forms = list(spellings)
    for script, rows in rows_of_script.items():
        code = stemming_language(script, corpus_languages)
        words = [spellings[row] for row in rows]
        if code == "en":
            found = _english_forms(words, use_stop_words)
        elif script == LATIN and "en" in corpus_languages:
            found = _english_or_stems(words, code, use_stop_words)
        else:
            found = stems([folded(word, code) for word in words], code)
        for row, form in zip(rows, found, strict=True):
            forms[row] = form
    return forms


def _english_forms(spellings: list[str], use_stop_words: bool) -> list[str]:
    facts = LANGUAGES["en"].lexicon.describe(spellings, "en", use_stop_words)
    return [form for form, *_ in facts]


def _english_or_stems(
    spellings: list[str], code: str, use_stop_words: bool
) -> list[str]:
    """Give the words that English knows their English form, and stem the others."""
    is_english = LANGUAGES["en"].lexicon.is_word
    forms = [form.split() for form in _english_forms(spellings, use_stop_words)]
    foreign = list({part for form in forms for part in form if not is_english(part)})
    stem_of = {
        part: stem + STEM_MARK * is_english(stem)
        for part, stem in zip(foreign, stems(foreign, code), strict=True)
    }
    return [" ".join(stem_of.get(part, part) for part in form) for form in forms]
