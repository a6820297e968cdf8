"""Settle each English word's class from its neighbours, and from its other uses.

A set of classes is an integer with one bit for each, and so is a neighbour's class.
"""

from functools import reduce

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text import records as r
from sklearn_keywords._text.class_sets import class_set
from sklearn_keywords._text.keys import BASE
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_BREAK = class_set(c.N_CLASSES)
_NAMES = class_set(c.NAME, c.ACRONYM)
_NOUNS = _NAMES | class_set(c.NOUN, c.VAGUE_NOUN, c.EMPTY_NOUN, c.GERUND)
_MAYBE_NOUNS = _NOUNS | class_set(c.MOSTLY_NOUN, c.LABEL, c.ROLE, c.UNKNOWN)
_MODIFIERS = class_set(c.ADJECTIVE, c.PARTICIPLE, c.LOOSE)
_DETERMINERS = class_set(c.DETERMINER, c.POSSESSIVE, c.GENERIC)
_PREPOSITIONS = class_set(c.PREPOSITION, c.OF)
_OBJECTS = class_set(c.DETERMINER, c.PRONOUN)
_IN_NOUN_PHRASE = _NOUNS | _MODIFIERS | _DETERMINERS
_BEFORE_NOUN = _MODIFIERS | _DETERMINERS | _PREPOSITIONS | class_set(c.NUMBER)
_BEFORE_VERB = class_set(c.MODAL, c.TO, c.PRONOUN, c.RELATIVE, c.ADVERB)
_BEFORE_VERB_ONLY = class_set(c.MODAL, c.PRONOUN)
_BEFORE_EITHER = class_set(c.TO, c.RELATIVE, c.ADVERB)
_AFTER_SUBJECT = class_set(c.AUXILIARY, c.MODAL, c.POSSESSIVE, c.OF)
_AFTER_HEAD = _AFTER_SUBJECT | _PREPOSITIONS | _BREAK | class_set(c.RELATIVE)
_AFTER_NOUN = _AFTER_HEAD | class_set(c.CONJUNCTION)
_PHRASE_GOES_ON = _MAYBE_NOUNS | _MODIFIERS | class_set(c.ING_FORM)
_OPENS_OBJECT = class_set(c.ADJECTIVE, c.GENERIC, c.LOOSE, c.NUMBER)
_BEFORE_LOOSE = class_set(c.VERB, c.CONJUNCTION, c.TO, c.ADVERB)
_CLAUSE_STARTS = _BREAK | class_set(c.CONJUNCTION)
_COUNTED = _MAYBE_NOUNS | class_set(c.HAN_NUMBER, c.NUMBER, c.CHAR_NOUN, c.HAN_TIME)
_NUMBERED = class_set(*range(c.HAN_NOUN, c.HAN_GLUED), c.CHAR_NOUN, c.CHAR_VERB)
_VERBS = class_set(c.VERB, c.ING_FORM, c.ED_FORM, c.MOSTLY_VERB)
_FINITE_VERBS = class_set(c.VERB, c.MOSTLY_VERB)
_NAMEABLE_IN_TITLE = class_set(
    c.NOUN, c.MOSTLY_NOUN, c.VAGUE_NOUN, c.EMPTY_NOUN, c.ROLE, c.UNKNOWN
)
_NAMEABLE = _NAMEABLE_IN_TITLE | _VERBS | class_set(c.ADJECTIVE, c.ADVERB, c.LOOSE)
_NOUNS_IN_CHINESE = _VERBS | class_set(c.MOSTLY_NOUN, c.ADJECTIVE)


_SHOWS_NOUN = _DETERMINERS | _PREPOSITIONS | class_set(c.ADJECTIVE)
_MAY_BE_NAMES = _NAMES | class_set(c.UNKNOWN)
_OPENS_PHRASE = _MAYBE_NOUNS | _OPENS_OBJECT | class_set(c.PARTICIPLE)
_BEFORE_PREDICATE = class_set(c.ADVERB, c.AUXILIARY, c.MODAL, c.PRONOUN)
_COMMON_NOUNS = class_set(c.NOUN, c.VAGUE_NOUN, c.EMPTY_NOUN)
# A letter is a text's subject if it stands alone twice, and once in so many words.
_WORDS_FOR_A_USE = 60

_BASED = np.uint64(
    reduce(lambda key, char: (key * int(BASE) + ord(char)) % 2**64, "based", 0)
)

#: How one document uses one spelling.
_USES = np.dtype([("document", "i4"), ("count", "i4"), ("as_noun", "i4")], align=True)


@helper
def _neighbour(tokens: Array, gap: int, i: int, stop: int) -> int:
    """Return the class of token `i` as a set, unless a pause is before token `gap`."""
    if gap >= stop or tokens[gap]["flags"] & r.PAUSE:
        return _BREAK
    return 1 << int(tokens[i]["word_class"])


@helper
def _is_finite_verb(tokens: Array, i: int, stop: int, is_noun_elsewhere: bool) -> bool:
    """Tell a word that can be a verb, and stands between a subject and an object."""
    before, after = (
        _neighbour(tokens, i, i - 1, stop),
        _neighbour(tokens, i + 1, i + 1, stop),
    )
    if is_noun_elsewhere or not (
        before & (_MAYBE_NOUNS | 1 << c.ING_FORM) and after & _OPENS_PHRASE
    ):
        return False
    previous, own, following = (
        tokens[i - 1]["flags"],
        tokens[i]["flags"],
        tokens[i + 1]["flags"],
    )
    if (previous ^ own) & r.PLURAL:  # they agree
        return (
            not before & 1 << c.ING_FORM
            or _neighbour(tokens, i - 1, i - 2, stop) == 1 << c.OF
        )
    # A team's name takes the plural: Chelsea sack Mutu.
    return bool(previous & following & ~own & r.CAPITAL and after & _MAY_BE_NAMES)


@helper
def _noun_or_verb(
    own: int, plural: bool, before: int, after: int, many: bool, as_noun: int
) -> int:
    """Settle a word such as *filter*; `many` says that a plural stands before."""
    mostly_noun = own == c.MOSTLY_NOUN
    if before & _BEFORE_NOUN or (
        after & _AFTER_SUBJECT and not before & _BEFORE_VERB_ONLY
    ):
        return c.NOUN
    if after & _OBJECTS:
        return c.VERB
    if before & _BEFORE_VERB:
        if plural and before == 1 << c.TO:
            return c.NOUN
        modifies = mostly_noun and as_noun and not plural and after & _MAYBE_NOUNS
        return c.LOOSE if modifies and before & _BEFORE_EITHER else c.VERB
    if before & _NOUNS:
        agrees = many != plural
        if agrees and (many or not mostly_noun or after & _OPENS_OBJECT):
            return c.VERB
        return c.NOUN
    if mostly_noun:
        return c.NOUN
    return c.LOOSE if as_noun and after & _MAYBE_NOUNS and not plural else c.VERB


@helper
def _ing_class(before: int, after: int, many: bool) -> int:
    if before & _IN_NOUN_PHRASE and not many:
        if after & (_AFTER_NOUN | _FINITE_VERBS):
            return c.GERUND
        if after & (_MAYBE_NOUNS | (1 << c.ING_FORM)):
            return c.GERUND if before & _NOUNS else c.PARTICIPLE
    if before & (_CLAUSE_STARTS | _PREPOSITIONS) and after & (
        _AFTER_NOUN | 1 << c.VERB
    ):
        return c.GERUND
    return c.LOOSE if after & _MAYBE_NOUNS and before != 1 << c.AUXILIARY else c.VERB


@helper
def _ed_class(before: int, after: int) -> int:
    if not after & _PHRASE_GOES_ON or (
        after == 1 << c.NAME and not before & _BEFORE_NOUN
    ):
        return c.VERB
    if before & (_BEFORE_NOUN | _BREAK):
        return c.PARTICIPLE
    return c.LOOSE if before & _BEFORE_LOOSE else c.VERB


@helper
def _number_class(flags: int, size: int, before: int, after: int) -> int:
    """Tell the 15 of *iPhone 15* and the 20 of 歼20 from a quantity."""
    if size > 4 or after & _COUNTED:
        return c.NUMBER
    if size == 1 and after == 1 << c.CHAR_SUFFIX:  # 2型
        return c.HAN_MODEL
    if before & _NAMES:
        return c.MODEL_NUMBER
    return c.HAN_MODEL if before & _NUMBERED and not flags & r.SPACE else c.NUMBER


@helper
def _in_context(
    tokens: Array, i: int, stop: int, can_be_verb: bool, use: np.void
) -> int:
    own, plural = int(tokens[i]["word_class"]), tokens[i]["flags"] & r.PLURAL != 0
    before, after = (
        _neighbour(tokens, i, i - 1, stop),
        _neighbour(tokens, i + 1, i + 1, stop),
    )
    many = before != _BREAK and tokens[i - 1]["flags"] & r.PLURAL != 0
    is_rare = use["count"] == 1
    earlier = _BREAK if before == _BREAK else _neighbour(tokens, i - 1, i - 2, stop)
    if (
        can_be_verb
        and is_rare
        and (
            (
                own == c.MOSTLY_VERB
                and before & _NOUNS
                and not after
                & (_AFTER_SUBJECT | (0 if before & _NAMES else _MAYBE_NOUNS))
            )
            or (
                before == 1 << c.CONJUNCTION
                and earlier & (1 << c.VERB | 1 << c.ADJECTIVE)
                and not plural
                and not after & _MAYBE_NOUNS
            )
            or (
                plural and before & _NAMES and after & (1 << c.RELATIVE | 1 << c.TO)
            )  # Xinhua reports that
        )
    ):
        return c.VERB
    if own in (c.MOSTLY_NOUN, c.MOSTLY_VERB):
        return _noun_or_verb(own, plural, before, after, many, use["as_noun"])
    if own in (c.VAGUE_NOUN, c.EMPTY_NOUN) and (
        before & _BEFORE_VERB_ONLY
        or (after == 1 << c.DETERMINER and not before & _BEFORE_NOUN)
        or (
            can_be_verb
            and before == 1 << c.TO
            and not plural
            and not after & (_MAYBE_NOUNS | 1 << c.OF)
        )
    ):
        return c.VERB
    if own == c.ING_FORM:
        has_article = before & _NOUNS and earlier & (
            1 << c.DETERMINER | 1 << c.POSSESSIVE
        )
        if is_rare and before == 1 << c.PREPOSITION and not after & _PHRASE_GOES_ON:
            return c.VERB  # before applying
        if is_rare and has_article and after == 1 << c.PREPOSITION:  # a bird sitting on
            return c.VERB
        return _ing_class(before, after, many)
    if own == c.ED_FORM:
        if tokens[i]["key"] == _BASED and before & _NOUNS and after & _OPENS_PHRASE:
            return c.PARTICIPLE  # a rule based system
        is_past = before == 1 << c.ADVERB and earlier & (
            _NOUNS | 1 << c.PRONOUN
        )  # he just laid eggs
        return c.VERB if is_past else _ed_class(before, after)
    if (
        own == c.ADJECTIVE
        and before & _IN_NOUN_PHRASE
        and after & _AFTER_HEAD
        and not many
    ):
        return c.ADJECTIVE if is_rare else c.FINAL_ADJECTIVE  # a time constant
    if own == c.LABEL:  # Figure 3
        return c.STOP if after == 1 << c.NUMBER else c.NOUN
    if (
        own == c.UNKNOWN
        and is_rare
        and before & _BEFORE_PREDICATE
        and not (plural or after & _MAYBE_NOUNS)
    ):
        return c.VERB  # where no noun stands, it is a slip of the pen
    return c.NOUN if own in (c.ROLE, c.UNKNOWN) else own


@helper
def _among_capitals(tokens: Array, i: int, start: int, stop: int) -> bool:
    """Tell whether the words around token `i` are written in capitals too."""
    lead = 0
    for j in range(i - 2, i + 3):
        if start <= j < stop and j != i and tokens[j]["size"] > 1:
            lead += 1 if tokens[j]["flags"] & r.ALL_CAPS else -1
    return lead > 0


@helper
def _is_prose(tokens: Array, first: int, stop: int) -> bool:
    """Tell a sentence from a heading, where capitals do not mark names."""
    for i in range(first, stop):
        flags = tokens[i]["flags"]
        if i > first and flags & (r.SENTENCE | r.LINE_END):
            break
        plain = not flags & (r.CAPITAL | r.NUMERIC)
        if plain and (
            tokens[i]["word_class"] >= c.FIRST_CONTENT or tokens[i]["size"] > 4
        ):
            return True
    return False


@helper
def _is_name(own: int, flags: int, following: int, after: int, in_prose: bool) -> bool:
    """Tell whether a capitalised word is part of a name, whatever else it can be."""
    inside_sentence = not flags & (r.SENTENCE | r.LINE_END | r.ENCLOSURE)
    if own == c.GENERIC:  # New York
        named = after == 1 << c.NAME or (inside_sentence and in_prose)
        return named and following & (r.CAPITAL | r.PAUSE) == r.CAPITAL
    if own == c.ADVERB or (
        after == 1 << c.PRONOUN and 1 << own & (_VERBS | 1 << c.MOSTLY_NOUN)
    ):
        return (
            inside_sentence
            and in_prose
            and following & r.CAPITAL != 0
            and not after & _OBJECTS
        )
    return (
        inside_sentence
        and (1 << own) & (_NAMEABLE if in_prose else _NAMEABLE_IN_TITLE) != 0
    )


@helper
def _is_stray(own: int, neighbours: int, use: np.void) -> bool:
    """Tell a verb or an adjective that is capitalised once, and alone."""
    return bool(
        1 << own & (_VERBS | _MODIFIERS)
        and use["count"] == 1
        and not neighbours & r.CAPITAL
    )


@helper
def _count_uses(tokens: Array, start: int, stop: int, doc: int, uses: Array) -> None:
    for i in range(start, stop):
        use, own = uses[tokens[i]["term"]], tokens[i]["word_class"]
        if own < c.FIRST_CONTENT or tokens[i]["flags"] & r.HAN:
            continue
        if use["document"] != doc:
            use["document"], use["count"], use["as_noun"] = doc, 0, 0
        use["count"] += 1
        before = _neighbour(tokens, i, i - 1, stop)
        if own == c.LETTER:  # the R of "R is", not that of "vitamin C" or "R. Smith"
            after = _neighbour(tokens, i + 1, i + 1, stop)
            is_initial = (
                after == _BREAK
                and i + 1 < stop
                and tokens[i + 1]["word_class"] == c.NAME
            )
            use["as_noun"] += not (
                is_initial or (before | after) & (_MAYBE_NOUNS | _MODIFIERS)
            )
        else:
            use["as_noun"] += before & _SHOWS_NOUN != 0


@helper
def _follows_role(tokens: Array, i: int, stop: int, forms: Array) -> bool:
    """Tell whether a name starts at token `i`, after a title or a common noun."""
    if not tokens[i]["flags"] & r.CAPITAL or tokens[i]["flags"] & (
        r.ALL_CAPS | r.PAUSE
    ):
        return False
    own, previous = forms[tokens[i]["term"]]["word_class"], tokens[i - 1]
    if not 1 << int(own) & _MAY_BE_NAMES:
        return False
    if forms[previous["term"]]["word_class"] == c.ROLE:
        return True
    is_full_name = (
        _neighbour(tokens, i + 1, i + 1, stop) != _BREAK
        and tokens[i + 1]["flags"] & r.CAPITAL
    )
    return bool(
        is_full_name
        and 1 << int(previous["word_class"]) & _COMMON_NOUNS
        and not previous["flags"] & r.CAPITAL
    )


@kernel
def _tag_tokens(
    tokens: Array, token_ptr: Array, form_ids: Array, forms: Array, uses: Array
) -> None:
    """Give each token the key of its form, and a class that suits its context.

    `form_ids` is (n_tokens,): each token's row in `forms`, and in `uses`.
    """
    for doc in range(len(token_ptr) - 1):
        start, stop, in_prose = token_ptr[doc], token_ptr[doc + 1], False
        for i in range(start, stop):
            token, form = tokens[i], forms[form_ids[i]]
            token["key"], token["term"] = form["key"], form_ids[i]
            token["word_class"], token["size"] = form["word_class"], form["size"]
            token["flags"] |= form["flags"] & r.PLURAL
        _count_uses(tokens, start, stop, doc, uses)
        for i in range(start, stop):
            flags = forms[form_ids[i]]["flags"]
            is_name = (
                tokens[i]["flags"] & r.CAPITAL and not tokens[i]["flags"] & r.PLURAL
            )
            if (
                flags & r.CAN_BE_VERB
                and not is_name
                and _is_finite_verb(tokens, i, stop, uses[form_ids[i]]["as_noun"] > 0)
            ):
                tokens[i]["word_class"] = c.VERB
        for i in range(start, stop):
            own, flags = int(tokens[i]["word_class"]), int(tokens[i]["flags"])
            if flags & (r.SENTENCE | r.LINE_END):
                in_prose = _is_prose(tokens, i, stop)
            if (
                own == c.HAN_NUMBER
                and i > start
                and tokens[i - 1]["word_class"] == c.NUMBER
            ):
                tokens[i]["word_class"] = c.NUMBER  # the 年 of 2031年
            if flags & r.HAN or own < c.OF:
                continue
            if _follows_role(tokens, i, stop, forms):
                tokens[i]["flags"] |= r.PAUSE
            before, after = (
                _neighbour(tokens, i, i - 1, stop),
                _neighbour(tokens, i + 1, i + 1, stop),
            )
            previous = 0 if before == _BREAK else int(tokens[i - 1]["flags"])
            following = r.PAUSE if after == _BREAK else int(tokens[i + 1]["flags"])
            use = uses[form_ids[i]]

            if own == c.NUMBER:
                own = _number_class(flags, tokens[i]["size"], before, after)
            elif own == c.OF:  # Bank of England
                links = in_prose and before == 1 << c.NAME and following & r.CAPITAL
                own = c.NAME_LINK if links else c.OF
            elif own == c.SHOUTED and not flags & r.ALL_CAPS:  # die Zeit
                own = c.NAME if in_prose and not flags & r.PAUSE else c.STOP
            elif own == c.SHOUTED:  # WHO is a name, unless all is in capitals
                own = c.STOP if _among_capitals(tokens, i, start, stop) else c.ACRONYM
            elif own == c.LETTER and use["as_noun"] > max(
                1, (stop - start) // _WORDS_FOR_A_USE
            ):
                own = c.ACRONYM
            elif (
                flags & (r.CAPITAL | r.ALL_CAPS) == r.CAPITAL
                and _is_name(own, flags, following, after, in_prose)
                and not _is_stray(own, previous | following, use)
            ):
                own = c.NAME
            elif (1 << own) & _NOUNS_IN_CHINESE and (previous | following) & r.HAN:
                own = c.NOUN
            else:
                own = _in_context(
                    tokens,
                    i,
                    stop,
                    forms[form_ids[i]]["flags"] & r.CAN_BE_VERB != 0,
                    use,
                )
            tokens[i]["word_class"] = own


def tag_tokens(tokens: Ragged, form_ids: Array, forms: Array) -> None:
    _tag_tokens(*tokens, form_ids, forms, np.full(len(forms), -1, _USES))
