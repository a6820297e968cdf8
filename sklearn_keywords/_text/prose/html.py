"""HTML, cut into tags and text by the standard's rules."""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any, NamedTuple

from sklearn_keywords._text.prose.page import (
    BREAK,
    ENTITY_REST,
    PARAGRAPH,
    SKIP,
    Draft,
)


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_RUBY = _names("ruby rb rt rp")
# These stand inside a word or a phrase. Any other element ends one.
_INLINE = _RUBY | _names(
    """a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr q s samp small
    span strike strong sub time tt u var wbr"""
)
_PAUSES = _names("img sup input button label")
# Inside these a line break in the source is white space.
_FLOWING = _names("p h1 h2 h3 h4 h5 h6 li td th title body html")
# Real pages often lack the end tags of these.
_OFTEN_UNCLOSED = (
    _INLINE
    | _PAUSES
    | _FLOWING
    | _names("br hr dd dt div ul ol tr tbody thead head option center article section")
)
_NOT_PROSE = _names("script style math")
_ASIDES = _names("pre nav noscript svg template")
_FLAGS = _names(
    """allowfullscreen async autofocus autoplay checked controls crossorigin defer
    disabled hidden itemscope loop multiple muted nomodule noshade novalidate nowrap
    open playsinline readonly required selected"""
)

# A "<" that begins no complete tag, comment or declaration.
_STRAY_BRACKET = re.compile(
    r"""< (?! /[A-Za-z][^\s<>]*+ \s*+ > | !-- | [!?] [A-Za-z\[] [^<>]*+ >
    | [A-Za-z] (?: [^<>=]++ | = \s*+ (?: "[^"]*+" | '[^']*+' )?+ ){0,200}+ > )""",
    re.VERBOSE,
)
_CDATA_MARK = re.compile(r"<!\[CDATA\[|\]\]>")
_SCRIPT_TAG = re.compile(r"<(/?)(script|style)(?=[\s/>])(?:[^<>]*(/)>)?", re.I)
# The standard reads all inside these as text, but pages put tags there.
_RAW_TEXT_TAG = re.compile(
    r"<(?=(?:textarea|iframe|xmp|noembed|noframes|noscript|plaintext|title)[\s/>]).",
    re.I,
)
_ENTITY = re.compile(
    r"&(?:nbsp;?|#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z]\w{1,31};|(?:quot|amp|lt|gt)\b)"
)


class _Tag(NamedTuple):
    name: str  # empty for a comment or a declaration
    start: int
    end: int
    opens: bool
    closes: bool


def _for_the_parser(text: str) -> str:
    """Return a copy, of the same length, in which nothing can swallow the rest.

    A browser lets an open comment or script run to the end. Here it is text.
    """
    # On one line, a token's column is its offset.
    source = text.replace("\n", " ").replace("\r", " ")
    source = _STRAY_BRACKET.sub(" ", source)
    closed, mark, rest = source.rpartition("-->")
    source = closed + mark + rest.replace("<!--", " !--")
    last_end_tags = {
        tag[2].lower(): tag.start() for tag in _SCRIPT_TAG.finditer(source) if tag[1]
    }

    def disarm(tag: re.Match[str]) -> str:
        if tag[3]:  # <script/> of XHTML
            return "<x" + tag[0][2:]
        is_unclosed = tag.start() > last_end_tags.get(tag[2].lower(), -1)
        return " " + tag[0][1:] if is_unclosed else tag[0]

    # Under another first letter, the parser takes these for ordinary elements.
    return _RAW_TEXT_TAG.sub("<y", _SCRIPT_TAG.sub(disarm, source))


def _is_comparison(token: Any) -> bool:
    """Tell the "<y and z>" of a sentence from a tag, whose attributes have values."""
    n_words = sum(
        not value and name not in _FLAGS and "-" not in name
        for name, value in token.attrs
    )
    return bool(n_words > max(1, 2 * token.source.count("=")))


def _tags(text: str) -> Iterator[_Tag]:
    """Yield the tags, comments and declarations of a document."""
    from turbohtml import TokenType, tokenize

    tokens = [
        token
        for token in tokenize(_for_the_parser(text), capture_source=True)
        if token.type != TokenType.TEXT and token.source is not None
    ]
    ended = {token.tag for token in tokens if token.type == TokenType.END_TAG}
    for token in tokens:
        start = token.col
        end = start + len(token.source or "")
        name = token.tag or ""
        opens = token.type == TokenType.START_TAG
        if opens:
            name = text[start + 1].lower() + name[1:]
            if token.attrs and _is_comparison(token):
                continue
            is_bare = "=" not in text[start:end] and not token.self_closing
            if is_bare and name not in ended and name not in _OFTEN_UNCLOSED:
                continue  # such as the <int> of vector<int>
        closes = token.type == TokenType.END_TAG
        yield _Tag(name, start, end, opens and not token.self_closing, closes)


def _end_element(draft: Draft, tag: _Tag, open_at: dict[str, int]) -> None:
    """Remove or set aside the content of the element that `tag` ends."""
    start = open_at.pop(tag.name)
    if tag.name in _NOT_PROSE or (tag.name == "code" and "pre" in open_at):
        draft.fill(start, tag.start, PARAGRAPH)
    elif tag.name in _ASIDES:
        draft.set_aside(start, tag.start)


def read_html(draft: Draft) -> None:
    """Remove the tags, comments, scripts and code blocks of one document."""
    for mark in _CDATA_MARK.finditer(draft.text):
        draft.fill(*mark.span(), PARAGRAPH)
    text = draft.text
    open_at: dict[str, int] = {}
    n_flowing = 0
    previous = _Tag("", 0, 0, False, False)
    for tag in _tags(text):
        if n_flowing and text.find("\n", previous.end, tag.start) >= 0:
            for line_break in re.finditer("[\r\n]", text[previous.end : tag.start]):
                draft.put(previous.end + line_break.start(), " ")
        if tag.name in _FLOWING:
            n_flowing = max(n_flowing + tag.opens - tag.closes, 0)
        # A pronunciation needs no end tag: the next tag of its ruby ends it.
        is_pronunciation = previous.opens and previous.name in ("rt", "rp")
        if is_pronunciation and tag.name in _RUBY and "ruby" in open_at:
            draft.skip(previous.end, tag.start)
        if tag.opens:
            open_at[tag.name] = tag.end
        elif tag.closes and tag.name in open_at:
            _end_element(draft, tag, open_at)

        is_next_link = tag.name == previous.name == "a" and tag.start == previous.end
        if tag.name in _PAUSES or is_next_link:
            draft.fill(tag.start, tag.end, BREAK)
        else:
            is_inline = not tag.name or tag.name in _INLINE
            draft.fill(tag.start, tag.end, SKIP if is_inline else PARAGRAPH)
        previous = tag


def decode_entities(draft: Draft) -> None:
    """Write &eacute; as é. Text that was scraped holds these without any tag."""
    for entity in _ENTITY.finditer(draft.text):
        name = entity[0][1:]
        if name[0] != "#" and name not in html5:  # the &Dev; of R&Dev;
            continue
        chars = " " if name.startswith("nbsp") else html.unescape(entity[0])
        draft.fill(*entity.span(), ENTITY_REST if chars.isalpha() else SKIP)
        for place, char in enumerate(chars, entity.start()):
            draft.put(place, char)
