"""Check what users pass as documents, and cut it into batches."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from sklearn_keywords._corpus.document import Document, join_documents
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.reader import Reader
from sklearn_keywords._text.tokenizer import RawText
from sklearn_keywords._text.words.forms import MAX_WORD_LENGTH
from sklearn_keywords._text.words.user_tags import is_tag, join_compounds
from sklearn_keywords._utils.errors import InputError

MAX_DOCUMENT_LENGTH = 50_000_000
#: Characters in a batch: enough to hide the calls, few enough to stay in cache.
BATCH_SIZE = 250_000
_COST_OF_A_ROW = 20
_SENTENCE = re.compile(
    r"(?:\S\s+\S*){8}|\w[，。！？；]\w|\w{4}[。！？]$| \S+ \S*[a-z]{4}[.!?]$"
)
_MISSING_TYPES = "NAType", "NaTType", "MaskedConstant"
NO_DOCUMENTS = "X holds no documents. If it is a generator, it may be exhausted."

Row: TypeAlias = RawText | Document


def is_missing(cell: Any) -> bool:
    """Tell None, NaN and pandas' NA and NaT from values."""
    if isinstance(cell, float | np.floating):
        return bool(np.isnan(cell))
    return cell is None or type(cell).__name__ in _MISSING_TYPES


def column_cells(X: Any, name: str, holding: str) -> Iterable[Any]:
    """Return the cells of a sequence, or of a table with one column."""
    if isinstance(X, str | bytes | os.PathLike | Mapping | Set) or not (
        isinstance(X, Iterable) or hasattr(X, "__array__")
    ):
        mend = f" For a single one, pass [{name}]." if isinstance(X, str) else ""
        raise InputError(
            f"{name} must be a sequence of {holding}, not a {type(X).__name__}.{mend}"
        )
    shape = getattr(X, "shape", (0,))
    if len(shape) != 1 and (shape[1:] != (1,) or sparse.issparse(X)):
        raise InputError(
            f"{name} must be a sequence or a single column of {holding}, but its "
            f"shape is {shape}. Select one column, or use a ColumnTransformer."
        )
    if hasattr(X, "to_pylist") and len(shape) == 1:
        return list(X.to_pylist())
    if len(shape) == 2 or not isinstance(X, Iterable):
        return list(np.asarray(X, dtype=object).reshape(-1))
    return X


def _is_running_text(token: str) -> bool:
    """Tell a sentence from a token, which may be a name such as *New York*."""
    if len(token) < 5 or (token.isalnum() and len(token) <= MAX_WORD_LENGTH):
        return False
    if token.isspace():
        return False
    is_long = len(token) > MAX_WORD_LENGTH and (" " in token or max(token) >= "\u2e80")
    return is_long or bool(_SENTENCE.search(token))


def _is_pair(item: Any) -> bool:
    if isinstance(item, str | bytes) or not isinstance(item, Iterable):
        return False
    return len(tuple(item)) == 2  # jieba's pairs have no length


def _is_spaced(before: str, token: str) -> bool:
    """Tell whether a space parts two tokens: not in Chinese, nor before *'s*."""
    return max(before[-1], token[0]) < "\u2e80" and token not in ("'s", "’s")


def _from_tokens(tokens: list[Any], index: int) -> RawText:
    tags = None
    if tokens and all(map(_is_pair, tokens)):
        tokens, tags = map(list, zip(*tokens, strict=True))
        if wrong := [tag for tag in tags if not (isinstance(tag, str) and is_tag(tag))]:
            raise InputError(
                f"Row {index} of X is read as (word, tag) pairs, but {wrong[0]!r:.50} "
                "is no tag of jieba, the English or Chinese Penn Treebank, or "
                "Universal Dependencies."
            )
    for token in tokens:
        if not isinstance(token, str):
            raise InputError(
                f"Row {index} of X holds the {type(token).__name__} {token!r:.50} "
                "among its tokens. Every token must be a string."
            )
    if (
        len(tokens) == 1
        and not tags
        and not (tokens[0].isalnum() and len(tokens[0]) <= 12)
    ):
        return RawText(str(tokens[0]))  # a row of a one-column table
    if text := next(filter(_is_running_text, tokens), None):
        raise InputError(
            f"Row {index} of X is read as a list of tokens, but holds the text "
            f"{text!r:.50}. To read a title and a body as one document, join them: "
            'title + "\\n" + body.'
        )
    pairs = zip(tokens, tags or [""] * len(tokens), strict=True)
    words = [(token, tag) for token, tag in pairs if token]
    pieces: list[str] = []
    piece_tags: list[str] = []
    for token, tag in join_compounds(words):
        if pieces and _is_spaced(pieces[-1], token):
            pieces.append(" ")
            piece_tags.append("")
        pieces.append(token)
        piece_tags.append(tag)
    cuts = tuple(map(len, pieces))
    return RawText("".join(pieces), cuts, tuple(piece_tags) if tags else None)


def _read_row(cell: Any, index: int) -> Row:
    if isinstance(cell, str):
        return RawText(str(cell))
    if isinstance(cell, Document):
        return cell
    if is_missing(cell):
        return RawText("")
    if isinstance(cell, bytes | bytearray):
        raise InputError(
            f"Row {index} of X is bytes. Decode it first, as with .decode('utf-8')."
        )
    if (
        isinstance(cell, Iterable)
        and not isinstance(cell, Mapping | Set)
        and getattr(cell, "shape", None) != ()
    ):
        items = list(cell)
        if len(items) == 1 and (isinstance(items[0], Document) or is_missing(items[0])):
            return _read_row(items[0], index)
        return _from_tokens(items, index)
    raise InputError(
        f"Row {index} of X is the {type(cell).__name__} {cell!r:.50}. Each row must "
        "be a string or a list of tokens: convert it with str(), or use None if it "
        "is missing."
    )


def read_chunks(X: Any) -> Iterator[list[Row]]:
    """Read `X` once, lazily, in lists of about `BATCH_SIZE` characters."""
    chunk: list[Row] = []
    size = 0
    for index, cell in enumerate(column_cells(X, "X", "documents")):
        row = RawText(cell) if type(cell) is str else _read_row(cell, index)
        if len(row.text) > MAX_DOCUMENT_LENGTH:
            raise InputError(
                f"Row {index} of X has {len(row.text):,} characters, and the limit "
                f"for one document is {MAX_DOCUMENT_LENGTH:,}. Split it into several."
            )
        chunk.append(row)
        size += len(row.text) + _COST_OF_A_ROW
        if size >= BATCH_SIZE:
            yield chunk
            chunk = []
            size = 0
    if chunk:
        yield chunk


def sources_of(rows: list[Row]) -> list[RawText]:
    return [row.source if isinstance(row, Document) else row for row in rows]


def make_batch(reader: Reader, rows: list[Row]) -> Batch:
    """Analyse the rows, or just join them if they are analysed already."""
    documents = [row for row in rows if isinstance(row, Document)]
    ours = reader.settings
    theirs = {id(each.settings): each.settings for each in documents}.values()
    for settings in theirs:
        # The user chose neither of these, so a difference only costs a second reading.
        chosen = settings._replace(
            detects_languages=ours.detects_languages,
            corpus_languages=ours.corpus_languages,
        )
        if chosen != ours:
            pairs = zip(chosen._fields, chosen, ours, strict=True)
            names = ", ".join(name for name, one, other in pairs if one != other)
            raise ValueError(
                "X was analysed with settings that conflict with this estimator's "
                f"analyzer: {names}. Pass strings, or use one TextAnalyzer and leave "
                "analyzer=None."
            )
    if len(documents) == len(rows) and all(each == ours for each in theirs):
        return join_documents(documents, reader)
    return reader.read(sources_of(rows))
