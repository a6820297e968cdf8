"""Documents from text files, folders, and tables in CSV, TSV or JSON."""

import codecs
import json
import re
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from sklearn_keywords._corpus.delimited import DelimitedTable, plain_name
from sklearn_keywords._text.lists.files import decode_file, lines_of

_DELIMITED = (".csv", ".tsv")
_JSON_LINES = (".jsonl", ".ndjson")
_ARRAY_OF_OBJECTS = re.compile(r"\s*\[\s*(?:\{|\]\s*\Z)")
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class _Record(NamedTuple):
    """A row of a table."""

    number: int  # of its line, or of its item in a JSON array
    where: str  # how an error names it
    cells: Mapping[str, Any]


class Layout(NamedTuple):
    """Where the documents are in a file."""

    by_line: bool
    columns: Sequence[str]  # of the text; several are joined as lines
    id_column: str | None
    encoding: str


def read_documents(paths: Sequence[str], layout: Layout) -> Iterator[tuple[Any, str]]:
    """Yield the name and the text of each document; the path "-" is standard input."""
    for name in chain.from_iterable(map(_files, paths)):
        shown = "Standard input" if name == "-" else name
        text = _read_text(name, shown, layout.encoding)
        if records := _records(text, shown, layout):
            yield from (_document(record, name, layout) for record in records)
        elif layout.by_line:
            yield from ((f"{name}:{number}", line) for number, line in _lines(text))
        else:
            yield name, text


def _files(path: str) -> list[str]:
    """Return a file itself, or all files under a folder that are not hidden."""
    if path == "-" or not Path(path).is_dir():
        return [path]
    return [
        str(file)
        for file in sorted(Path(path).rglob("*"))
        if file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]


def _read_text(name: str, shown: str, encoding: str) -> str:
    if name == "-" and sys.stdin is None:
        raise ValueError("Standard input is closed. Name a file.")
    data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    example = "utf-16" if data.startswith(_UTF_16_MARKS) or b"\0" in data else "gb18030"
    mend = f"Give its encoding, as with --encoding {example}."
    return decode_file(data, shown, encoding, mend)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate((line.rstrip("\r\n") for line in lines_of(text)), 1)


def _records(text: str, shown: str, layout: Layout) -> Iterator[_Record] | None:
    """Return the rows of a table, or None if the file is plain text."""
    is_json_lines = shown.lower().endswith(_JSON_LINES) or _starts_with_object(text)
    if not (is_json_lines or layout.columns or shown.lower().endswith(_DELIMITED)):
        return None
    if _ARRAY_OF_OBJECTS.match(text):
        return _json_array_records(text, shown)
    if is_json_lines or shown.lower().endswith(".json"):
        return _json_lines_records(text, shown)
    return _delimited_records(text, shown, layout)


def _starts_with_object(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        first_line = next(filter(str.strip, lines_of(text)), "")
        return isinstance(json.loads(first_line), dict)
    return False


def _parse_json(text: str, where: str) -> Any:
    try:
        # Python writes a missing number as NaN, where JSON has null.
        return json.loads(text, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{where} is not JSON: {error}.") from error


def _json_record(number: int, where: str, value: Any) -> _Record:
    if not isinstance(value, dict):
        raise ValueError(f"{where} is no JSON object.")
    return _Record(number, where, value)


def _json_array_records(text: str, shown: str) -> Iterator[_Record]:
    for number, item in enumerate(_parse_json(text, shown), 1):
        yield _json_record(number, f"Item {number} of {shown}", item)


def _json_lines_records(text: str, shown: str) -> Iterator[_Record]:
    for number, line in _lines(text):
        if line.strip():
            where = f"Line {number} of {shown}"
            yield _json_record(number, where, _parse_json(line, where))


def _delimited_records(text: str, shown: str, layout: Layout) -> Iterator[_Record]:
    table = DelimitedTable(text, shown, layout.columns)
    if table.header:  # an empty file has none
        _text_columns(table.header, shown, layout)
        if layout.id_column is not None:
            _column(table.header, shown, layout.id_column)
    for number, cells in table.records():
        yield _Record(number, f"Line {number} of {shown}", cells)


def _document(record: _Record, name: str, layout: Layout) -> tuple[Any, str]:
    """Return the name and the text of a row."""
    number, where, cells = record
    texts = [cells[column] for column in _text_columns(cells, where, layout)]
    if any(isinstance(text, list | dict) for text in texts):
        raise ValueError(f"{where} holds a list or an object, not text.")
    text = "\n".join(str(text) for text in texts if text is not None)
    if layout.id_column is None:
        return f"{name}:{number}", text
    return cells[_column(cells, where, layout.id_column)], text


def _text_columns(names: Collection[str], where: str, layout: Layout) -> list[str]:
    if not layout.columns:
        raise ValueError(
            f"{where} has columns. Choose the text with --column, out of: "
            f"{', '.join(names)}."
        )
    return [_column(names, where, column) for column in layout.columns]


def _column(names: Collection[str], where: str, wanted: str) -> str:
    """Return the name that is `wanted`, or else differs only in case and spaces."""
    found = [name for name in names if name == wanted] or [
        name for name in names if plain_name(name) == plain_name(wanted)
    ]
    if not found:
        raise ValueError(f"{where} has no column {wanted!r}, only: {', '.join(names)}.")
    if len(found) > 1:
        raise ValueError(f"{where} has more than one column named {wanted!r}.")
    return found[0]
