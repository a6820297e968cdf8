"""Markdown, as a CommonMark parser reads it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from sklearn_keywords._text.prose.page import BREAK, PARAGRAPH, Draft

# Longer rows of backticks, and most rows of tildes, underline a heading in plain text.
_OPENING_FENCE = re.compile(r"(`{3,4}(?!`)|~{3,4}(?= ?[a-z{]))[^\r\n]*")
# MyST puts prose in these fences.
_is_admonition = re.compile(
    r"\{(?:admonition|attention|caution|danger|hint|important|note|tip|warning)\}"
).search
# In "[a](b)", b may also be a remark in brackets.
_is_address = re.compile(r"^$|^#|/|^\w+:\S|\.[A-Za-z]\w{0,7}(?:$|[#?])", re.A).search
_LINK_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^\]^\n]+\]: *[^\s/#]*+[/#]\S*$")
_is_special_name = re.compile(r"__[a-z0-9_]+__").fullmatch  # Python's __init__
_STARTS_OF_HTML = re.compile("[<&]")
_ESCAPED_UNDERSCORE = re.compile(r"\\(?=_)")
_DELIMITER_SIZES = {"Emphasis": 1, "Strong": 2}


class _Element(NamedTuple):
    """A part of a document, in characters."""

    kind: str
    details: Any
    start: int
    end: int
    content_end: int  # of the last thing inside it


def _elements(text: str) -> Iterator[_Element]:
    """Yield code spans, and each element that has content after that content."""
    from pyromark import Options, events_with_range

    # The parser counts bytes, and takes no lone surrogate.
    data = text.encode(errors="replace")
    places: Any = range(len(data) + 1)
    if len(data) > len(text):
        starts_character = np.frombuffer(data, np.uint8) & 0xC0 != 0x80
        places = np.append(0, starts_character.cumsum())
    events: Any = events_with_range(data.decode(), options=Options.ENABLE_TABLES)
    open_tags = []
    content_end = 0
    for event, extent in events:
        kind, value = _name_and_value(event)
        start = int(places[extent["start"]])
        end = int(places[extent["end"]])
        if kind == "Start":
            open_tags.append(_name_and_value(value))
            content_end = start
            continue
        if kind == "End":
            yield _Element(*open_tags.pop(), start, end, content_end)
        elif kind == "Code":
            yield _Element(kind, value, start, end, end)
        content_end = end


def _name_and_value(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _unwrap(draft: Draft, text: str, start: int, end: int, size: int) -> None:
    """Drop the delimiters at both ends, unless they are inside a word, as in 2*x*y."""
    outside = text[start - 1 : start] + text[end : end + 1]
    if not any(char.isascii() and char.isalnum() for char in outside):
        draft.skip(start, start + size)
        draft.skip(end - size, end)


def _read_code_span(draft: Draft, text: str, span: _Element) -> None:
    source = text[span.start : span.end]
    _unwrap(draft, text, span.start, span.end, len(source) - len(source.lstrip("`")))
    for sign in _STARTS_OF_HTML.finditer(text, span.start, span.end):
        draft.fill(*sign.span(), BREAK)


def _read_code_block(draft: Draft, text: str, block: _Element) -> None:
    if block.details == "Indented":  # plain text indents quotations in the same way
        draft.set_aside(block.start, block.end)
        return
    opening = _OPENING_FENCE.match(text, block.start)
    if (
        not opening
        or opening[1] not in text[max(block.content_end, opening.end()) : block.end]
    ):
        return
    end = opening.end() if _is_admonition(opening[0]) else block.end
    draft.fill(block.start, end, PARAGRAPH)


def _read_link(draft: Draft, text: str, link: _Element) -> None:
    if link.details["link_type"] in ("Autolink", "Email"):
        draft.blank(link.start, link.end)
    elif link.kind == "Image" and _is_address(link.details["dest_url"]):
        draft.blank(link.content_end, link.end)
        draft.set_aside(link.start, link.end)
    elif _is_address(link.details["dest_url"]):
        draft.skip(link.content_end, link.end)
        # The bracket stays where it parts this link from a word or from another link.
        if not re.match(r"[A-Za-z0-9)\]]", text[link.start - 1 : link.start]):
            draft.skip(link.start, link.start + 1)


def read_markdown(draft: Draft) -> None:
    """Remove fenced code, the addresses of links, and the marks of emphasis."""
    text = draft.text
    for element in _elements(text):
        kind, _, start, end, _ = element
        if kind in _DELIMITER_SIZES and not _is_special_name(text, start, end):
            _unwrap(draft, text, start, end, _DELIMITER_SIZES[kind])
        elif kind == "Code":
            _read_code_span(draft, text, element)
        elif kind == "CodeBlock":
            _read_code_block(draft, text, element)
        elif kind in ("Link", "Image"):
            _read_link(draft, text, element)
        elif kind == "Heading" and text[end - 1 : end] == "\n":
            draft.fill(end - 1, end, PARAGRAPH)
    # The parser has no events for these two.
    for definition in _LINK_DEFINITION.finditer(text):
        draft.blank(*definition.span())
    for escape in _ESCAPED_UNDERSCORE.finditer(text):
        draft.skip(*escape.span())
