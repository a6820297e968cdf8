"""Documents from text files, folders, and tables in CSV, TSV or JSON Lines."""

import csv
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from sklearn_keywords._corpus.rows import MAX_DOCUMENT_LENGTH
from sklearn_keywords._text.files import decode_file

_DELIMITERS = ",\t;|"
_TABLES, _JSON_LINES = (".csv", ".tsv"), (".jsonl", ".ndjson")
_ROWS_ABOVE_THE_HEADER = 20

#: A row of a table, after its line's number.
Record: TypeAlias = tuple[int, Mapping[str, Any]]


class Layout(NamedTuple):
    """Where the documents are in a file."""

    by_line: bool
    columns: Sequence[str]  # of the text; several are joined as lines
    id_column: str | None
    encoding: str


def read_documents(paths: Sequence[str], layout: Layout) -> Iterator[tuple[Any, str]]:
    """Yield the name and the text of each document; the path "-" is standard input."""
    for name in chain.from_iterable(map(_files, paths)):
        if name == "-" and sys.stdin is None:
            raise ValueError("Standard input is closed. Name a file.")
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        shown = "Standard input" if name == "-" else name
        text = decode_file(
            data,
            shown,
            layout.encoding,
            "Give its encoding, as with --encoding gb18030.",
        )
        del data
        is_json = name.lower().endswith(_JSON_LINES) or _starts_with_object(text)
        if is_json or layout.columns or name.lower().endswith(_TABLES):
            records = (
                _json_records(text, shown)
                if is_json
                else _csv_records(text, shown, layout)
            )
            yield from _from_records(records, name, shown, layout)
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


def _raw_lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate((line.rstrip("\r\n") for line in _raw_lines(text)), 1)


def _starts_with_object(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return isinstance(
            json.loads(next((line for _, line in _lines(text) if line.strip()), "")),
            dict,
        )
    return False


def _json_records(text: str, shown: str) -> Iterator[Record]:
    for number, line in _lines(text):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise ValueError(
                    f"Line {number} of {shown} is not JSON: {error}."
                ) from error
            if not isinstance(record, dict):
                raise ValueError(f"Line {number} of {shown} is no JSON object.")
            yield number, record


def _plain(name: str) -> str:
    return name.strip().casefold()


def _find_header(text: str, layout: Layout) -> tuple[str, int]:
    """Return the delimiter and the row of the header: the first that has the column."""
    opening, options = list(islice(_raw_lines(text), _ROWS_ABOVE_THE_HEADER)), []
    wanted = set(map(_plain, layout.columns[:1]))
    for order, delimiter in enumerate(_DELIMITERS):
        for place, row in enumerate(
            csv.reader(opening, delimiter=delimiter, skipinitialspace=True)
        ):
            names = set(map(_plain, row)) - {""}
            if names:
                options.append(
                    (not wanted & names, len(names) < 2, place, -len(names), order)
                )
    *_, place, _, order = min(options, default=(0, 0, 0, 0, 0))
    return _DELIMITERS[order], place


def _csv_records(text: str, shown: str, layout: Layout) -> Iterator[Record]:
    csv.field_size_limit(MAX_DOCUMENT_LENGTH)
    delimiter, place = _find_header(text, layout)
    rows = csv.reader(
        _raw_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        header = next(islice(rows, place, None), [])
        for name in layout.columns:
            if header.count(name) > 1:
                raise ValueError(f"{shown} has more than one column named {name!r}.")
        end = rows.line_num
        for row in rows:
            number, end = end + 1, rows.line_num
            if any(map(str.strip, row[len(header) :])):
                raise csv.Error(f"it has {len(row)} cells for {len(header)} columns")
            if any(map(str.strip, row)) and row != header:
                yield (
                    number,
                    dict(zip_longest(header, row[: len(header)], fillvalue="")),
                )
    except csv.Error as error:
        raise ValueError(
            f"Line {rows.line_num} of {shown} is no proper row: {error}. Put text "
            f"that holds {delimiter!r} in quotes, and double any quotes inside it."
        ) from error


def _from_records(
    records: Iterator[Record], name: str, shown: str, layout: Layout
) -> Iterator[tuple[Any, str]]:
    for number, record in records:
        if not layout.columns:
            raise ValueError(
                f"{shown} is a table. Choose its text with --column, out of: "
                f"{', '.join(record)}."
            )
        cell = partial(_cell, record, f"Line {number} of {shown}")
        texts = [cell(column) for column in layout.columns]
        if any(isinstance(text, list | dict) for text in texts):
            raise ValueError(
                f"Line {number} of {shown} holds a list or an object, not text."
            )
        label = (
            f"{name}:{number}" if layout.id_column is None else cell(layout.id_column)
        )
        yield label, "\n".join(str(text) for text in texts if text is not None)


def _cell(record: Mapping[str, Any], where: str, column: str) -> Any:
    if column in record:
        return record[column]
    for name, value in record.items():
        if _plain(name) == _plain(column):
            return value
    raise ValueError(f"{where} has no column {column!r}, only: {', '.join(record)}.")
