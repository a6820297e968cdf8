"""Keywords as lines for a terminal, as JSON Lines, and as CSV."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

#: Each document's name, keywords and, if they are wanted, scores.
Results: TypeAlias = Sequence[tuple[Any, list[str], list[float] | None]]

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# Control characters, which could move a terminal's cursor, but for tabs and line ends.
_CONTROLS = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
# What would break a line, or change the direction of the rest of it.
_LAYOUT_MARKS = re.compile(r"[\t\n\r\u2028-\u202e\u2066-\u2069]")


def _escape(match: re.Match[str]) -> str:
    return ascii(match[0])[1:-1]


def printable(text: str) -> str:
    """Return text that a terminal shows as one line."""
    return _LAYOUT_MARKS.sub(_escape, _CONTROLS.sub(_escape, text))


def as_table(results: Results) -> Iterator[str]:
    width = max(len(str(name)) for name, *_ in results)
    for name, keywords, scores in results:
        if scores is not None:
            keywords = [
                f"{text} ({score:.2f})"
                for text, score in zip(keywords, scores, strict=True)
            ]
        yield printable(f"{name!s:{width}}  {', '.join(keywords)}".rstrip())


def as_json_lines(results: Results) -> Iterator[str]:
    for name, keywords, scores in results:
        record = {"document": name, "keywords": keywords}
        if scores is not None:
            record["scores"] = [round(score, 4) for score in scores]
        yield json.dumps(record, ensure_ascii=False)


def _cell(value: Any) -> str:
    """Quote a CSV cell. A spreadsheet shows one that starts with ' as text."""
    text = _CONTROLS.sub(_escape, "" if value is None else str(value))
    text = "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text
    # A spreadsheet may split at a semicolon or a tab, and find a formula after it.
    needs_quotes = re.search('[",;\t\r\n]', text)
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def as_csv(results: Results) -> Iterator[str]:
    """Yield a row for each keyword. A document that has none gets an empty one."""
    has_scores = results[0][2] is not None
    yield "document,rank,keyword" + ",score" * has_scores
    for name, keywords, scores in results:
        document = _cell(name)
        for place, keyword in enumerate(keywords):
            score = "" if scores is None else f",{scores[place]:.4f}"
            yield f"{document},{place + 1},{_cell(keyword)}{score}"
        if not keywords:
            yield document + "," * (2 + has_scores)


FORMATS = {"table": as_table, "jsonl": as_json_lines, "csv": as_csv}
