"""The records that kernels exchange, and the codes in their fields.

Every index in a record counts from the start of its own document, so documents
can be sliced and joined without renumbering.
"""

import numpy as np

# Kinds of character. Those from MARK up can stand inside a word.
UNSEEN, INVISIBLE, BLANK, LINE_FEED, SYMBOL, FULL_STOP, BRACKET = range(7)
MARK, DIGIT, LOWER, UPPER, HANZI, TRADITIONAL_HANZI = range(7, 13)

# How a character stands to the one before it. A user's entry has a FIXED_START.
APART, JOINED, FIXED_START = range(3)

# Token flags: what lies between a token and the one before it ...
SPACE = 1 << 0
PAUSE = 1 << 2  # anything that a phrase must not cross
SENTENCE = 1 << 3
LINE_END = 1 << 4  # a line break that is more than a wrap
HEADING_END = 1 << 5  # a space between two wide characters
ENCLOSURE = 1 << 6  # a quotation mark or a bracket
WORK_OPEN = 1 << 7  # 《
WORK_CLOSE = 1 << 8  # 》
PERIOD = 1 << 9  # 。, which no heading holds
# ... and how the token is written.
HAN = 1 << 10
CAPITAL = 1 << 11
ALL_CAPS = 1 << 12
NUMERIC = 1 << 13
PLURAL = 1 << 14
TRADITIONAL = 1 << 15
ASIDE = 1 << 1  # it may be no prose: a byline, a mention, code

# A flag of forms alone.
CAN_BE_VERB = 1 << 0

#: One word of running text. `key` hashes its normal form of `size` characters.
TOKEN = np.dtype(
    [
        ("key", "u8"),
        ("start", "i4"),
        ("end", "i4"),
        ("term", "i4"),  # for a function word, -2 - term; for a banned word, -1
        ("flags", "u2"),
        ("size", "u1"),
        ("word_class", "u1"),
    ],
    align=True,
)

#: What depends on a spelling alone, looked up once for each distinct one.
FORM = np.dtype(
    [
        ("key", "u8"),
        ("rarity", "f4"),
        ("flags", "u2"),
        ("size", "u1"),
        ("word_class", "u1"),
    ],
    align=True,
)

#: One distinct word of one document.
TERM = np.dtype(
    [
        ("key", "u8"),
        ("count", "i4"),
        ("rarity", "f4"),  # in the language at large, from 0 to 1
        ("token", "i4"),  # its plainest occurrence
        ("kept", "?"),  # it passes the word-class filter
        ("han", "?"),
        ("capitals", "u1"),  # its capitalised uses, less three for each other one
        ("content", "?"),  # it is more than a function word
    ],
    align=True,
)

#: One occurrence of `length` adjacent tokens.
SPAN = np.dtype([("key", "u8"), ("token", "i4"), ("length", "i4")], align=True)

# The standing of a candidate, from the surest down. A PIECE occurs only inside a longer
# phrase. A DOUBTED one holds a number or a loose character, and occurs once. A FRAGMENT
# is cut out of a word, or strung together once by a word such as *of*. Only the corpus
# speaks for a STRING.
WHOLE, PIECE, DOUBTED, FRAGMENT, STRING = range(5)

#: One distinct span of one document that may become a keyword.
CANDIDATE = np.dtype(
    [
        ("key", "u8"),
        ("token", "i4"),  # its first occurrence
        ("length", "i4"),
        ("last", "i4"),
        ("count", "i4"),
        ("open_left", "i4"),  # occurrences where the phrase goes on to the left
        ("open_right", "i4"),
        ("whole", "i4"),  # occurrences where it goes on to neither side
        ("bound", "i4"),  # occurrences by which one neighbour outvotes all others
        ("asides", "i4"),  # occurrences that may be no prose
        ("standing", "u1"),
        ("work", "?"),  # the title of a work, in 《》
    ],
    align=True,
)

#: What holds for a whole document.
HEADER = np.dtype([("language", "i4"), ("title_length", "i4")], align=True)
