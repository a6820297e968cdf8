"""Word classes, as the small integers that tokens hold."""

# Words that are never part of a keyword. BANNED is a stop word of the user's.
STOP, BANNED, DETERMINER, PREPOSITION, PRONOUN, MODAL, AUXILIARY = range(7)
CONJUNCTION, RELATIVE, PARTICLE, GENERIC = range(7, 11)
FIRST_CONTENT = 11

# Spaced languages.
NOUN, NAME, ACRONYM, VAGUE_NOUN, GERUND, ADJECTIVE, PARTICIPLE = range(11, 18)
VERB, ADVERB, NUMBER, MODEL_NUMBER, LETTER = range(18, 23)

# Chinese. A CHAR_ class is a word of one character.
HAN_NOUN, HAN_VAGUE, HAN_PERSON, HAN_PLACE, HAN_NAME, HAN_UNKNOWN = range(23, 29)
HAN_SET_PHRASE, HAN_VERBAL_NOUN, HAN_VERB, HAN_ADJECTIVE, HAN_ATTRIBUTE = range(29, 34)
HAN_IDIOM, HAN_TIME, HAN_ADVERB, HAN_NUMBER = range(34, 38)
CHAR_NOUN, CHAR_VERB, CHAR_ADJECTIVE, CHAR_PREFIX, CHAR_SUFFIX = range(38, 43)

# An entry of the user's dictionary.
USER_WORD = 43

# English spellings that only their context can settle.
MOSTLY_NOUN, MOSTLY_VERB, ING_FORM, ED_FORM, LABEL, SHOUTED = range(44, 50)

N_CLASSES = 50

# What a class may do, as bits.
KEPT = 1 << 0  # passes the word-class filter
ALONE = 1 << 1  # is a candidate by itself
FIRST = 1 << 2  # may begin a phrase
INNER = 1 << 3
LAST = 1 << 4
EXTENDS_LEFT = 1 << 5  # standing before a phrase, it shows that phrase to be a part
EXTENDS_RIGHT = 1 << 6
