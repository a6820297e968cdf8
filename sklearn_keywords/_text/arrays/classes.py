"""Word classes, as the small integers that tokens hold."""

# Function words. BANNED is a stop word of the user's; GENERIC is *new* or *various*.
STOP, BANNED, DETERMINER, POSSESSIVE, PREPOSITION, PRONOUN, MODAL, TO = range(8)
AUXILIARY, CONJUNCTION, RELATIVE, PARTICLE, NAME_LINK, OF, GENERIC = range(8, 15)
FIRST_CONTENT = 15

# Spaced languages. A LOOSE word may begin the phrase after it, or stand outside it.
NOUN, NAME, ACRONYM, VAGUE_NOUN, GERUND, ADJECTIVE, PARTICIPLE = range(15, 22)
LOOSE, FINAL_ADJECTIVE, VERB, ADVERB, NUMBER, MODEL_NUMBER, LETTER = range(22, 29)
EMPTY_NOUN = 29

# Chinese. A CHAR_ class is a word of one character; a HAN_GLUED word is one that
# the segmenter guessed, with a function word at one end.
HAN_NOUN, HAN_VAGUE, HAN_PERSON, HAN_PLACE, HAN_NAME, HAN_UNKNOWN = range(30, 36)
HAN_GLUED, HAN_SET_PHRASE, HAN_VERBAL_NOUN, HAN_VERB, HAN_ADJECTIVE = range(36, 41)
HAN_ATTRIBUTE, HAN_IDIOM, HAN_TIME, HAN_ADVERB, HAN_NUMBER, HAN_MODEL = range(41, 47)
CHAR_NOUN, CHAR_VERB, CHAR_ADJECTIVE, CHAR_PREFIX, CHAR_SUFFIX = range(47, 52)
CHAR_OTHER = 52

# An entry of the user's dictionary.
USER_WORD = 53

# English spellings that only their context can settle.
MOSTLY_NOUN, MOSTLY_VERB, ING_FORM, ED_FORM, LABEL, SHOUTED = range(54, 60)

# A title such as *president*, and a word that the lexicon lacks.
ROLE, UNKNOWN = range(60, 62)

# Saved rankers see these numbers, so they never change. Sets of them must fit 63 bits.
N_CLASSES = 62

# What a class may do, as bits.
KEPT = 1 << 0  # passes the word-class filter
ALONE = 1 << 1  # is a candidate by itself
FIRST = 1 << 2  # may begin a phrase
INNER = 1 << 3
LAST = 1 << 4
EXTENDS_LEFT = 1 << 5  # standing before a phrase, it shows that phrase to be a part
EXTENDS_RIGHT = 1 << 6
DOUBTFUL = 1 << 7  # a candidate that holds it must occur twice
FREE = 1 << 8  # is a candidate even where it is part of a phrase
