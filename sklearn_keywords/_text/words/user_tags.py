"""Word classes from the user's own tagger.

A tag says less than a class does: NN fits *approach*, *GPU* and *glacier* alike. So a
word keeps the class that it was given here, unless its tag contradicts that.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.languages.language import LANGUAGES, class_code
from sklearn_keywords._utils.typing import Array


class _Meaning(NamedTuple):
    """What a tag says of a word."""

    spaced: int  # the class of a word that is not Chinese
    jieba: str  # the nearest of jieba's tags, for one that is


# The tags of the English and Chinese Penn Treebanks, of Universal Dependencies, and of
# the names that jieba's paddle mode finds.
_TAGS = {
    "NN NNS NOUN": _Meaning(c.NOUN, "n"),
    "FW ADD GW X URL eng x": _Meaning(c.UNKNOWN, "n"),
    "NNP NNPS PROPN NR": _Meaning(c.NAME, "nz"),
    "PER": _Meaning(c.NAME, "nr"),
    "LOC": _Meaning(c.NAME, "ns"),
    "ORG": _Meaning(c.NAME, "nt"),
    "JJ JJR JJS ADJ AFX VA": _Meaning(c.ADJECTIVE, "a"),
    "VB VBD VBP VBZ VERB VV": _Meaning(c.VERB, "v"),
    "VBG VBN": _Meaning(c.LOOSE, "v"),
    "RB RBR RBS ADV AD": _Meaning(c.ADVERB, "d"),
    "CD NUM OD M m": _Meaning(c.NUMBER, "m"),
    "NT TIME": _Meaning(c.NUMBER, "t"),
    "LC": _Meaning(c.PARTICLE, "f"),
    """CC DT EX IN LS MD PDT POS PRP PRP$ RP SYM TO UH WDT WP WP$ WRB HYPH NFP XX BES
    HVS _SP -LRB- -RRB- -LCB- -RCB- -LSB- -RSB- -NONE-
    AS BA CS DEC DEG DER DEV EM ETC IC IJ INF LB MSP NOI ON P PN PU SB SP VC VE
    ADP AUX CCONJ CONJ DET INTJ PART PRT PRON PUNCT SCONJ SPACE""": _Meaning(
        c.PARTICLE, "u"
    ),
}
_BY_TAG = {tag: meaning for tags, meaning in _TAGS.items() for tag in tags.split()}
_SPACED_BY_LETTER = {"n": c.NOUN, "j": c.NOUN, "a": c.ADJECTIVE, "v": c.VERB}

_FUNCTION_WORDS = {*range(c.FIRST_CONTENT)}
_NOUNS = {c.NOUN, c.NAME, c.ACRONYM, c.VAGUE_NOUN, c.EMPTY_NOUN, c.GERUND, c.LETTER}
_MODIFIERS = {c.ADJECTIVE, c.PARTICIPLE, c.LOOSE, c.FINAL_ADJECTIVE}
_HAN_NOUNS = {*range(c.HAN_NOUN, c.HAN_VERB)}
_AFFIXES = {c.CHAR_PREFIX, c.CHAR_SUFFIX}
#: For the class of a tag, the other classes that do not contradict it.
_AGREEING = {
    c.UNKNOWN: {*range(c.N_CLASSES)},
    c.NOUN: _NOUNS | {c.PRONOUN, c.DETERMINER, c.GENERIC, c.NUMBER, c.MODEL_NUMBER},
    c.NAME: _NOUNS | {c.NUMBER, c.MODEL_NUMBER},
    c.ADJECTIVE: _MODIFIERS | _FUNCTION_WORDS | {c.NAME, c.ACRONYM},
    c.VERB: {c.PARTICIPLE, c.GERUND, c.LOOSE} | _FUNCTION_WORDS,
    c.LOOSE: _MODIFIERS | _FUNCTION_WORDS | {c.GERUND, c.VERB},
    c.ADVERB: _FUNCTION_WORDS,
    c.NUMBER: _FUNCTION_WORDS | {c.MODEL_NUMBER, c.ACRONYM, c.HAN_MODEL},
    c.PARTICLE: _FUNCTION_WORDS,
    **dict.fromkeys(_HAN_NOUNS, _HAN_NOUNS),
    c.HAN_VERB: {c.HAN_VAGUE, c.HAN_VERBAL_NOUN},
    c.HAN_ADJECTIVE: {c.HAN_VAGUE, c.HAN_ATTRIBUTE},
    **dict.fromkeys(
        (c.CHAR_NOUN, c.CHAR_VERB, c.CHAR_ADJECTIVE, c.CHAR_OTHER), _AFFIXES
    ),
}
_HYPHENS = ("-", "\u2010", "\u2011")


def is_tag(tag: str) -> bool:
    """Tell a Penn, Universal Dependencies or jieba tag; a mark is its own tag."""
    is_jiebas = tag.islower() and tag.isascii() and len(tag) < 5
    return tag in _BY_TAG or is_jiebas or not any(map(str.isalpha, tag))


def _is_spaced_letter(char: str) -> bool:
    return char.isalnum() and char < "\u2e80"


def join_compounds(words: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Join *real*, *-* and *time* again, which taggers such as spaCy's cut apart.

    A mark with no tag, or with the Penn tag of a dash, joins nothing. The tags of the
    parts do not tell the class of the whole, so it gets none.
    """
    joined: list[tuple[str, str]] = []
    for word, tag in words:
        if (
            len(joined) > 1
            and joined[-1][0] in _HYPHENS
            and joined[-1][1] not in ("", ":")
            and _is_spaced_letter(joined[-2][0][-1])
            and _is_spaced_letter(word[0])
        ):
            joined[-2:] = [(joined[-2][0] + joined[-1][0] + word, "")]
        else:
            joined.append((word, tag))
    return joined


def _tag_class(tag: str, is_han: bool, is_one_character: bool) -> int:
    by_letter = _Meaning(_SPACED_BY_LETTER.get(tag[:1], c.PARTICLE), tag)
    spaced, chinese = _BY_TAG.get(tag, by_letter)
    if not is_han:
        return spaced
    table = LANGUAGES["zh"].data["character_tags" if is_one_character else "tags"]
    classes = {each: name for name, tags in table.items() for each in tags.split()}
    return class_code(classes.get(chinese) or classes.get(chinese[:1]) or "particle")


@lru_cache(maxsize=4096)
def _settled_class(own: int, tag: str, is_han: bool, is_one_character: bool) -> int:
    if not tag or own in (c.STOP, c.BANNED):
        return own
    tagged = _tag_class(tag, is_han, is_one_character)
    return own if own in _AGREEING.get(tagged, ()) else tagged


def apply_tags(tokens: Array, cuts: Sequence[int], tags: Sequence[str]) -> None:
    """Correct one document's word classes by the tags of its pieces, in place."""
    pieces = np.cumsum(cuts).searchsorted(tokens["start"], "right").tolist()
    tokens["word_class"] = list(
        map(
            _settled_class,
            tokens["word_class"].tolist(),
            (tags[piece] for piece in pieces),
            (tokens["flags"] & r.HAN > 0).tolist(),
            (tokens["size"] == 1).tolist(),
        )
    )
