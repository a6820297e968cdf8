"""Keywords as lines for a terminal, as JSON Lines, and as CSV."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

#: Each document's name, keywords and, if they are wanted, scores.
Results: TypeAlias = Sequence[tuple[Any, list[str], list[float] | None]]

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def printable(text: str) -> str:
    """Escape what could move a terminal's cursor."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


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
    text = printable("" if value is None else str(value))
    text = "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text
    # A spreadsheet may split at a semicolon, and take what follows for a formula.
    return '"' + text.replace('"', '""') + '"' if re.search('[",;]', text) else text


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
