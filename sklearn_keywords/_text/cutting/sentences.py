"""Cut a text into sentences."""

import re

_HAN = "\u3400-\u9fff"
_CLOSERS = "\"'”’)）」』》】\\]"
_ABBREVIATION = re.compile(
    r"\b(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|Sr|Jr|St|Mt|Ft|Gen|Col|Lt|Sgt|Capt|Maj|Gov"
    r"|Sen|Rep|Rev|Inc|Co|Corp|Ltd|No|Figs?|Eq|vs|al|approx|Jan|Feb|Aug|Sept?|Oct|Nov"
    r"|Dec)\Z|(?:^|[:：;；。\n])\s?\d{1,2}\Z"  # or the number of a list's item
)
_END = re.compile(
    rf"[。！？]+[{_CLOSERS}]*|(?P<stop>[.!?…]{{1,10}})[{_CLOSERS}]{{0,3}}(?=[\s{_HAN}])"
    r"|(?P<line>\r?\n)(?P<blank>[ \t]*\r?\n)?"
)
_WRAP = re.compile(r"[a-z,][ \t]?\r?\n[a-z]")
_GOES_ON = re.compile(r"\s{1,3}[a-z]")
# In hard-wrapped text, only a line this short ends before a capital by choice.
_SHORT_LINE = 35


def sentence_ends(text: str) -> list[int]:
    """Return the offset at which each sentence ends; the last is `len(text)`."""
    wrapped = "." in text and bool(_WRAP.search(text))  # chat has no full stops
    line_start = 0
    ends = []
    for match in _END.finditer(text):
        start, end = match.span()
        if match["line"]:
            short = (
                start - line_start < _SHORT_LINE and not text[end : end + 1].islower()
            )
            is_end = bool(match["blank"]) or short or not wrapped
            line_start = end
        elif match["stop"] == ".":
            is_end = not _ABBREVIATION.search(text, max(start - 7, 0), start)
        else:  # "Why?" he asked.
            is_end = not (match[0][-1] in '"”’' and _GOES_ON.match(text, end))
        if is_end:
            ends.append(end)
    return [*ends, len(text)]


def join_sentences(sentences: list[str]) -> str:
    """Join with nothing after 。, a space after a full stop, and else a line break."""
    pieces = []
    for sentence in sentences:
        last = sentence.rstrip(_CLOSERS)[-1:]
        pieces += [
            sentence,
            "" if last in "。！？" else " " if last in ".!?…" else "\n",
        ]
    return "".join(pieces[:-1])
