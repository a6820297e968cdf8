"""Word classes from the user's own tagger."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text import records as r
from sklearn_keywords._text.languages.language import LANGUAGES, class_code
from sklearn_keywords._utils.typing import Array

# Penn Treebank and Universal Dependencies tags: their class for a spaced word, and the
# nearest of jieba's tags for a Chinese one.
_TAGS = {
    "NN NNS NOUN FW ADD GW X eng": (c.NOUN, "n"),
    "NNP NNPS PROPN NR": (c.NAME, "nz"),
    "JJ JJR JJS ADJ AFX VA": (c.ADJECTIVE, "a"),
    "VB VBD VBP VBZ VERB VV": (c.VERB, "v"),
    "VBG VBN": (c.LOOSE, "v"),
    "RB RBR RBS ADV AD": (c.ADVERB, "d"),
    "CD NUM": (c.NUMBER, "m"),
    "POS": (c.POSSESSIVE, "u"),
    """CC DT EX IN LS MD PDT PRP PRP$ RP SYM TO UH WDT WP WP$ WRB HYPH NFP XX ADP AUX
    CCONJ CONJ DET INTJ PART PRON PUNCT SCONJ SPACE -LRB- -RRB-""": (c.PARTICLE, "u"),
}
_BY_TAG = {tag: meaning for tags, meaning in _TAGS.items() for tag in tags.split()}
_SPACED_BY_LETTER = {
    "n": c.NOUN,
    "j": c.NOUN,
    "x": c.NOUN,
    "a": c.ADJECTIVE,
    "v": c.VERB,
}


def is_tag(tag: str) -> bool:
    """Tell a Penn, Universal Dependencies or jieba tag; a mark is its own tag."""
    is_jiebas = tag.islower() and tag.isascii() and len(tag) < 5
    return tag in _BY_TAG or is_jiebas or not any(map(str.isalpha, tag))


@lru_cache(maxsize=4096)
def tag_class(tag: str, is_han: bool, is_one_character: bool) -> int:
    spaced, chinese = _BY_TAG.get(
        tag, (_SPACED_BY_LETTER.get(tag[:1], c.PARTICLE), tag)
    )
    if not is_han:
        return spaced
    table = LANGUAGES["zh"].data["character_tags" if is_one_character else "tags"]
    classes = {each: name for name, tags in table.items() for each in tags.split()}
    return class_code(classes.get(chinese) or classes.get(chinese[:1]) or "particle")


def apply_tags(tokens: Array, cuts: Sequence[int], tags: Sequence[str]) -> None:
    """Give one document's tokens the classes of their pieces' tags, in place."""
    pieces = np.cumsum(cuts).searchsorted(tokens["start"], "right").tolist()
    is_han, is_short = tokens["flags"] & r.HAN > 0, tokens["size"] == 1
    classes = list(
        map(
            tag_class,
            (tags[piece] for piece in pieces),
            is_han.tolist(),
            is_short.tolist(),
        )
    )
    own = tokens["word_class"]
    tokens["word_class"] = np.where((own == c.STOP) | (own == c.BANNED), own, classes)
