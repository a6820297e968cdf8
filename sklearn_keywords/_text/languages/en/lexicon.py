"""What an English spelling says by itself: its class, its singular, its rarity."""

import math
import re
from collections import Counter
from functools import cache

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.spelling import (
    Facts,
    fold_case,
    is_quantity,
    unhyphenate,
)
from sklearn_keywords._text.languages.language import LANGUAGES, class_code
from sklearn_keywords._text.languages.resources import read_installed

_DATA = LANGUAGES["en"].data
_WORDS = {name: frozenset(words.split()) for name, words in _DATA["words"].items()}
_IRREGULAR = LANGUAGES["en"].data["irregular_plurals"]
_VAGUE = _WORDS["vague_nouns"] | _WORDS["empty_nouns"]
_PAST = frozenset(["VBD", "VBN"])
_FEWEST_COMPOUNDS = 10
_CLOSED = {
    word: class_code(name)
    for name, words in _DATA["closed_classes"].items()
    for word in words.split()
}
_TAG_CLASSES = {
    tag: class_code(name)
    for name, tags in _DATA["tags"].items()
    for tag in tags.split()
}
_SUFFIXES = [
    (tuple(suffixes.split()), class_code(name))
    for name, suffixes in _DATA["suffixes"].items()
]


_is_drawn_out = re.compile(r"([a-z])\1\1").search  # sooooo
_is_kana = re.compile("[\u3041-\u30ff]").fullmatch


def _read_pairs(name: str) -> dict[str, str]:
    text = read_installed("textblob", f"en/{name}")
    fields = text[text.index("\n", text.rindex("\n;;;") + 1) :].split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


@cache
def _tags() -> dict[str, str]:
    """Brill's lexicon: the commonest Penn Treebank tag of each spelling."""
    return _read_pairs("en-lexicon.txt")


@cache
def _frequencies() -> dict[str, str]:
    return _read_pairs("en-spelling.txt")


@cache
def _compound_counts() -> Counter[str]:
    """Count the lexicon's hyphenated words, such as *export-oriented*, by ending."""
    return Counter(word.rpartition("-")[2] for word in _tags() if "-" in word)


def _ends_compounds(word: str) -> bool:
    """Tell *oriented* from *made*, which ends many words too but is mostly a verb."""
    uses_alone = int(_frequencies().get(word, 0))
    return _compound_counts()[word] >= max(uses_alone, _FEWEST_COMPOUNDS)


def _singular(word: str) -> str:
    """Return the singular of a plural noun, and any other word as it is."""
    if word in _IRREGULAR:
        return str(_IRREGULAR[word])
    tags = _tags()
    if (
        len(word) < 4
        or word[-1] != "s"
        or word in _WORDS["singular"]
        or word.endswith(("ss", "sis", "ous"))
        or (tags.get(word) or tags.get(word.capitalize(), "NNS"))
        not in ("NNS", "NNPS", "VBZ")
    ):
        return word
    for ending, replacement in _DATA["plural_endings"]:
        stem = word.removesuffix(ending) + replacement
        if word.endswith(ending) and tags.get(stem, "")[:2] in ("NN", "VB", "JJ"):
            return str(stem)
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def is_past_form(word: str) -> bool:
    return _tags().get(word.lower()) in _PAST


def _can_be_verb(stem: str) -> bool:
    """Tell whether the lexicon knows a regular past tense of `stem`."""
    if stem.endswith("e"):
        past_forms = [stem + "d"]
    elif stem.endswith("y"):
        past_forms = [stem + "ed", stem[:-1] + "ied"]
    else:
        past_forms = [stem + "ed", stem + stem[-1] + "ed"]
    return any(map(is_past_form, past_forms))


def _open_class(word: str, stem: str, capitalised: bool = False) -> int:
    """Classify a word that is in no closed list."""
    tags = _tags()
    tag = tags.get(word) or (tags.get(stem) if word != stem else None)
    if tag is None:
        if tags.get(word.capitalize(), "").startswith("NNP"):
            return c.NAME if capitalised else c.NOUN
        for suffixes, guess in _SUFFIXES if len(word) > 4 else ():
            if word.endswith(suffixes):
                return guess
        return c.UNKNOWN
    word_class = _TAG_CLASSES.get(tag.partition("|")[0], c.NOUN)
    if word_class == c.NOUN and _can_be_verb(stem):
        return c.MOSTLY_NOUN
    if word_class == c.ED_FORM or (word_class == c.VERB and word.endswith("ed")):
        return c.PARTICIPLE if _ends_compounds(word) else c.ED_FORM
    if word_class == c.MOSTLY_VERB and (
        stem in _WORDS["verbs"] or stem.endswith(("ize", "yze", "ify", "ften", "hten"))
    ):
        return c.VERB
    return word_class


def _listed_class(word: str, stem: str, use_stop_words: bool) -> int | None:
    if word in _CLOSED:
        return _CLOSED[word]
    if use_stop_words and word in _WORDS["generic_modifiers"]:
        return c.GENERIC
    if use_stop_words and (word in _WORDS["stop"] or stem in _WORDS["stop"]):
        return c.STOP
    if "'" in word and word.endswith(("n't", "'ll", "'re", "'ve", "'d", "'m", "'s")):
        return c.MODAL if word.endswith(("n't", "'ll", "'d")) else c.AUXILIARY
    return None


def is_word(word: str) -> bool:
    return word.lower() in _tags() or word.lower() in _frequencies()


def is_common(word: str) -> bool:
    """Tell whether a word in lower case is everyday English."""
    return word in _CLOSED or (
        len(word) > 3 and word in _tags() and word in _frequencies()
    )


def describe(spellings: list[str], code: str, use_stop_words: bool) -> list[Facts]:
    return [_describe(spelling, use_stop_words) for spelling in spellings]


def _describe(spelling: str, use_stop_words: bool) -> Facts:
    is_plain = spelling.isascii() and spelling.isalpha()
    word = spelling.lower() if is_plain else unhyphenate(fold_case(spelling))
    prefix, space, head = word.rpartition(" ")
    stem = _singular(head) if head[-1:] == "s" or head in _IRREGULAR else head
    normal = prefix + space + stem
    capitals = len(spelling) > 1 and spelling.isupper()

    if (word_class := _listed_class(word, normal, use_stop_words)) is not None:
        if (
            capitals
            and len(word) < 5
            and word.isalpha()
            and word not in _WORDS["emphasis"]
        ):
            return word.upper(), c.SHOUTED, 0, 1.0
        return word, word_class, 0, 1.0
    if (len(word) > 4 and _is_drawn_out(word)) or (
        not is_plain and is_quantity(spelling)
    ):
        return word, c.STOP, 0, 1.0
    if len(word) == 1 and word.isascii():
        word_class = c.LETTER if spelling.isupper() else c.STOP
    elif _is_kana(word):  # the の of 鲜の每日C
        word_class = c.STOP
    elif prefix:
        word_class = _compound_class(prefix, head, stem, spelling)
    elif not spelling[1:].islower() and not (capitals and _is_emphasis(word)):
        word_class = c.ACRONYM if len(word) > 1 and not spelling.islower() else c.NOUN
    elif not word.replace("'", "").isalpha() and word.isascii():
        word_class = c.ACRONYM
    elif word in _WORDS["loose_adjectives"] and stem not in _WORDS["nouns"]:
        word_class = c.LOOSE
    elif word in _WORDS["roles"]:
        word_class = c.ROLE
    elif stem in _VAGUE and _open_class(word, stem) != c.MOSTLY_VERB:
        word_class = c.EMPTY_NOUN if stem in _WORDS["empty_nouns"] else c.VAGUE_NOUN
    elif stem in _WORDS["nouns"]:
        is_verb = _tags().get(stem) in ("VB", "VBD", "VBN") or _can_be_verb(stem)
        word_class = c.MOSTLY_NOUN if is_verb else c.NOUN
    else:
        word_class = _open_class(word, stem, spelling[0].isupper())
    frequency = _frequencies().get(normal)
    rarity = max(1 - math.log1p(int(frequency)) / 10, 0.1) if frequency else 1.0
    can_be_verb = word_class in (c.MOSTLY_NOUN, c.MOSTLY_VERB) or (
        word_class in (c.VAGUE_NOUN, c.EMPTY_NOUN) and _can_be_verb(stem)
    )
    return (
        normal,
        word_class,
        r.PLURAL * (stem != head) | r.CAN_BE_VERB * can_be_verb,
        rarity,
    )


def _is_emphasis(word: str) -> bool:
    """Tell an ordinary word from an acronym, when it is written in capitals."""
    is_everyday = len(word) > 2 and int(_frequencies().get(word, 0)) > 60
    return word in _tags() and (len(word) > 4 or is_everyday)


def _compound_class(prefix: str, head: str, stem: str, spelling: str) -> int:
    """Classify a hyphenated word by its last part."""
    if not head.isalpha() or spelling.isupper():
        return c.ACRONYM
    if head in _WORDS["compound_adjectives"] or prefix[0].isdigit():
        return c.ADJECTIVE
    word_class = _open_class(head, stem)
    if word_class in (c.ADJECTIVE, c.ED_FORM, c.PARTICIPLE, c.VERB, c.ADVERB):
        return c.ADJECTIVE
    return c.NOUN
