"""Tell the language of one text from its script, function words and letter triples.

Function words come first, since turbohtml's detector takes names and jargon for any
language. The detector confirms them, and parts languages that share them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from turbohtml.detect import LanguageDetection, detect_language

from sklearn_keywords._text.arrays.spelling import fold_case
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.languages.other.profiles import (
    LATIN,
    profile_of,
    profiles,
    script_of,
    written_in,
)

_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3041-\u30fa]")
# `\w` leaves out the vowel signs of Hebrew, Arabic and the Indic scripts.
_SIGNS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0e4e"
_WORD = re.compile(rf"(?:[^\W\d_\u2e80-\u9fff]|[{_SIGNS}])+")
# Frequent in English, and rare in every other language.
_ENGLISH_GRAMMAR = frozenset(
    ["the", "and", "of", "with", "that", "this", "from", "you"]
)
_CONFIDENT = 0.9
#: Prose has a function word among so many words.
_WORDS_FOR_A_FUNCTION_WORD = 14
#: The detector alone is believed from so many words in lower case.
_WORDS_FOR_THE_DETECTOR = 6


@cache
def _languages_of_words() -> dict[str, list[str]]:
    languages = defaultdict(list)
    for code, profile in profiles().items():
        for word in profile.function_words:
            languages[word].append(code)
    return dict(languages)


@cache
def _detector_options(
    codes: tuple[str, ...],
) -> tuple[LanguageDetection, dict[str | None, str]]:
    """Return options that allow these languages, and our code for each of its own."""
    ours = {
        "eng" if code == "en" else profile_of(code).detector_code: code
        for code in codes
    }
    return LanguageDetection(allowed=frozenset(filter(None, ours))), ours


def _count_outside(characters: str, encoding: str) -> int:
    """Count the Chinese characters that a national character set lacks."""
    return characters.encode(encoding, "replace").count(b"?")


class Clues:
    """What the opening of a text shows of its language.

    Chinese counts as "en" here, since that is the language of its Latin words.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._han = "".join(_HAN.findall(text))

    def language(self, corpus_languages: tuple[str, ...]) -> str:
        """Return the language that the text shows, else the corpus's likeliest."""
        return self.sure_language(corpus_languages) or self._likeliest(corpus_languages)

    def sure_language(self, corpus_languages: tuple[str, ...] = ()) -> str | None:
        """Return the language, or None if the text is too short to show it."""
        if self._is_plain_english():
            return "en"
        if self._is_japanese(corpus_languages):
            return "ja"
        if len(self._han) >= 2 * len(self._spellings):
            return "en"
        if self._script != LATIN:
            codes = written_in(self._script)
            return self._best_of(codes, corpus_languages) if codes else "other"
        if self._is_mostly_english():
            return "en"
        best = self._best_of(written_in(LATIN), corpus_languages)
        return best if self._shows_grammar_of(best) else self._detected_alone()

    def looks_english(self) -> bool:
        """Tell whether English knows most of the words, names included."""
        english = LANGUAGES["en"].lexicon
        n_known = sum(
            english.is_common(word)
            or (english.is_word(word) and word not in _languages_of_words())
            for word in map(fold_case, self._spellings)
        )
        return bool(3 * n_known >= 2 * len(self._spellings))

    @cached_property
    def _spellings(self) -> list[str]:
        # One Latin or Greek letter is a variable as often as a word.
        return [
            word
            for word in _WORD.findall(self.text)
            if len(word) > 1 or not (word.isascii() or script_of(word) == "GREEK")
        ]

    @cached_property
    def _script(self) -> str:
        if self.text.isascii():
            return LATIN
        counts = Counter(script_of(word) for word in self._spellings if len(word) > 1)
        # Other scripts quote Latin words more often than the reverse.
        n_latin = counts.pop(LATIN, 0)
        script, count = (*counts.most_common(1), (LATIN, 0))[0]
        return (
            script if 3 * count > 2 * n_latin and 2 * count > len(self._han) else LATIN
        )

    @cached_property
    def _words(self) -> list[str]:
        """The words less the abbreviations, folded."""
        return [fold_case(word) for word in self._spellings if not word[1:].isupper()]

    @cached_property
    def _function_words(self) -> dict[str, list[str]]:
        """The text's function words, for each language."""
        found = defaultdict(list)
        languages = _languages_of_words()
        for word in self._words:
            for code in languages.get(word, ()):
                found[code].append(word)
        return found

    def _is_plain_english(self) -> bool:
        """Settle most English texts at little cost."""
        words = self.text.split() if self.text.isascii() else []
        n_found = sum(map(_ENGLISH_GRAMMAR.__contains__, words))
        return n_found > 1 and _WORDS_FOR_A_FUNCTION_WORD * n_found >= len(words)

    def _is_japanese(self, corpus_languages: tuple[str, ...]) -> bool:
        kana = _KANA.findall(self.text)
        if len(self._han) + len(kana) <= len(self._spellings):
            return False
        n_chinese = _count_outside(self._han, "cp932")
        if set(kana) - {"の"}:
            return 4 * len(kana) > len(self._han) and len(kana) > 4 * n_chinese
        # Chinese shop names borrow の, so that alone proves nothing.
        has_japanese_form = any(
            _count_outside(char, "gb2312") and _count_outside(char, "cp950")
            for char in (self._han if kana else "")
        )
        is_expected = "ja" in corpus_languages and "en" not in corpus_languages
        return not n_chinese and (has_japanese_form or is_expected)

    def _is_mostly_english(self) -> bool:
        n_common = sum(map(LANGUAGES["en"].lexicon.is_common, self._words))
        return bool(n_common > 3 and 3 * n_common > 2 * len(self._words))

    def _detect(self, codes: Sequence[str]) -> tuple[str | None, float]:
        """Return the detector's choice among languages, and its confidence."""
        options, ours = _detector_options(tuple(codes))
        match = detect_language(self.text, options)
        return ours[match.language] if match.language else None, match.confidence

    def _score(self, code: str) -> int:
        """Weigh the function words and the telltale letters of a language."""
        found = self._function_words[code]
        n_letters = sum(letter in self.text for letter in profile_of(code).letters)
        return len(found) + len(set(found)) + n_letters

    def _best_of(self, codes: Sequence[str], corpus_languages: tuple[str, ...]) -> str:
        """Return the language with the best score, or a likelier one close behind."""
        scores = {code: self._score(code) for code in codes}
        least = 0.8 * max(scores.values()) - 2  # 2 is one function word
        close = [code for code in codes if scores[code] >= least]
        choices = [code for code in corpus_languages if code in close] or close
        best = max(choices, key=scores.__getitem__)
        if len(choices) == 1 or not profile_of(best).detector_code:
            return best
        detected, confidence = self._detect(choices)
        if detected is None:
            return best
        # On a few words it takes Russian for Bulgarian, and is sure of it.
        is_trusted = self._script == LATIN or len(self._words) > _WORDS_FOR_THE_DETECTOR
        is_tied = scores[detected] == scores[best] > 0
        return detected if is_trusted and (is_tied or confidence > 0.5) else best

    def _outside_names(self, code: str) -> set[str]:
        """Return a language's function words, less those of *van der Waals*."""
        function_words = profile_of(code).function_words
        found = set()
        is_before_name = False
        for spelling in reversed(self._spellings):
            if (word := fold_case(spelling)) not in function_words:
                is_before_name = spelling[0].isupper()
            elif not is_before_name and not spelling[1:].isupper():
                found.add(word)
        return found

    def _shows_grammar_of(self, code: str) -> bool:
        is_common = LANGUAGES["en"].lexicon.is_common
        found = self._function_words[code]
        own = {word for word in found if not is_common(word)}
        n_english = sum(is_common(word) for word in self._words if word not in found)
        is_dense = _WORDS_FOR_A_FUNCTION_WORD * len(found) >= len(self._words)
        if len(own) < 2 or len(found) <= n_english or not is_dense:
            return False
        if len(own & self._outside_names(code)) >= 2:
            return True
        # German nouns look like names.
        detected, confidence = self._detect((code, "en"))
        is_outvoted = len(own) <= 2 * n_english
        return detected == code and confidence >= _CONFIDENT and not is_outvoted

    def _detected_alone(self) -> str | None:
        """Recognise languages such as Finnish, which use endings for function words."""
        words = set(filter(str.islower, self._spellings))
        n_known = sum(map(LANGUAGES["en"].lexicon.is_common, words))
        if len(words) < _WORDS_FOR_THE_DETECTOR or 5 * n_known > len(words):
            return None
        code, confidence = self._detect(("en", *written_in(LATIN)))
        if code is None or confidence < _CONFIDENT:
            return None
        is_plain = self.text.isascii() and not self._function_words[code]
        return None if is_plain else code

    def _likeliest(self, corpus_languages: tuple[str, ...]) -> str:
        """Choose between English and the corpus's other languages in Latin letters."""
        codes = [code for code in corpus_languages if code in written_in(LATIN)]
        if not codes:
            return "en"
        best = self._best_of(codes, corpus_languages)
        signs = self.looks_english(), self._detect((best, "en"))[0] == "en"
        is_english = any(signs) if "en" in corpus_languages else all(signs)
        return "en" if is_english else best
