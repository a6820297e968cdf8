"""The rows of a CSV or TSV file."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from sklearn_keywords._corpus.rows import MAX_DOCUMENT_LENGTH
from sklearn_keywords._text.lists.files import lines_of

_DELIMITERS = ",\t;|"
_LINES_ABOVE_THE_HEADER = 20
_QUOTED_CELL = re.compile(r'"(?:[^"]++|"")*+"')
_QUOTED_COLUMN = re.compile(rf'(?:(?:{_QUOTED_CELL.pattern}|[^"\r\n]*+)[\r\n])*+')


def plain_name(column: str) -> str:
    """Return a column's name in the form in which names are compared."""
    return column.strip().casefold()


def _cells(lines: Iterable[str], delimiter: str) -> list[str]:
    """Return the cells of the row that starts on the first line."""
    return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [])


def _find_header(text: str, columns: Sequence[str], is_tsv: bool) -> tuple[int, str]:
    """Return the number of lines above the header, and the delimiter.

    The header is the first row that has the first of `columns`. If none has, it is the
    first row of the file, whose names an error can then list.
    """
    opening = list(islice(lines_of(text), _LINES_ABOVE_THE_HEADER))
    # A header of one column fits every delimiter, so that of the file's name leads.
    delimiters = "\t" + _DELIMITERS if is_tsv else _DELIMITERS
    wanted = set(map(plain_name, columns[:1]))
    for start in range(len(opening)):
        for delimiter in delimiters:
            if wanted.intersection(map(plain_name, _cells(opening[start:], delimiter))):
                return start, delimiter
    start = next((place for place, line in enumerate(opening) if line.strip()), 0)
    return start, max(delimiters, key=lambda each: len(_cells(opening[start:], each)))


def _rows_are_lines(text: str, n_columns: int) -> bool:
    """Tell whether no cell of a TSV file runs over the end of a line.

    A spreadsheet puts such a cell in quotes. Other programs write quotes as they come,
    and a stray one must not swallow the rows up to the next.
    """
    if n_columns > 1:
        lines = filter(str.strip, lines_of(text))
        return all(line.count("\t") == n_columns - 1 for line in lines)
    # Every line fits one column, so the quotes must tell. Two may pair up by chance.
    return text.count('"') <= 2 or not _QUOTED_COLUMN.fullmatch(text + "\n")


def _requoted(line: str) -> str:
    """Return a line of TSV with every cell quoted as a spreadsheet would."""
    cells = (cell.lstrip(" ") for cell in line.rstrip("\r\n").split("\t"))
    return "\t".join(
        cell if _QUOTED_CELL.fullmatch(cell) else '"' + cell.replace('"', '""') + '"'
        for cell in cells
    )


class DelimitedTable:
    """A table's `header` and `records`. Its header is found by the wanted `columns`."""

    def __init__(self, text: str, name: str, columns: Sequence[str]) -> None:
        csv.field_size_limit(MAX_DOCUMENT_LENGTH)
        is_tsv = name.lower().endswith(".tsv")
        self._name = name
        self._lines_above, self._delimiter = _find_header(text, columns, is_tsv)
        above = islice(lines_of(text), self._lines_above)
        self._text = text[sum(map(len, above)) :]
        self.header = _cells(lines_of(self._text), self._delimiter)

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield the line on which each row starts, and its cells by their names."""
        width = len(self.header)
        lines = lines_of(self._text)
        if self._delimiter == "\t" and _rows_are_lines(self._text, width):
            lines = map(_requoted, lines)
        rows = csv.reader(
            lines, delimiter=self._delimiter, skipinitialspace=True, strict=True
        )
        number = first = self._lines_above + 1
        try:
            for row in rows:
                if any(map(str.strip, row[width:])):
                    raise csv.Error(f"it has {len(row)} cells for {width} columns")
                # Files that were joined repeat their header. A lone cell may be text.
                is_header = number == first or (width > 1 and row == self.header)
                if any(map(str.strip, row)) and not is_header:
                    cells = zip_longest(self.header, row[:width], fillvalue="")
                    yield number, dict(cells)
                number = first + rows.line_num
        except csv.Error as error:
            raise ValueError(
                f"Line {number} of {self._name} is no proper row: {error}. Put text "
                f"that holds {self._delimiter!r} in quotes, and double any quotes "
                "inside it."
            ) from error
