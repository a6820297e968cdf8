"""Sets of word classes, as integers with one bit for each."""

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._utils.jit import helper


def class_set(*word_classes: int) -> int:
    return sum(1 << word_class for word_class in word_classes)


@helper
def is_in(word_class: int, classes: int) -> bool:
    return 1 << int(word_class) & classes != 0


#: Stands for a neighbour's class where a pause or the document's end comes first.
BOUNDARY = c.N_CLASSES

NAMES = class_set(c.NAME, c.ACRONYM)
COMMON_NOUNS = class_set(c.NOUN, c.VAGUE_NOUN, c.EMPTY_NOUN)
NOUNS = NAMES | COMMON_NOUNS | class_set(c.GERUND)
MAYBE_NOUNS = NOUNS | class_set(c.MOSTLY_NOUN, c.ROLE, c.UNKNOWN)
DETERMINERS = class_set(c.DETERMINER, c.POSSESSIVE, c.GENERIC)
PREPOSITIONS = class_set(c.PREPOSITION, c.OF)
