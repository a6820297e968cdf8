"""One analysed document, as `TextAnalyzer.transform` hands it to the user."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.spelling import as_written
from sklearn_keywords._text.candidates.tallying import find_candidates
from sklearn_keywords._text.reader import Reader, Settings
from sklearn_keywords._text.tokenizer import RawText
from sklearn_keywords._utils.ragged import Ragged


@dataclass(frozen=True, slots=True, repr=False)
class Document:
    """A text with its analysis. The records are bytes, which join and hash fast."""

    source: RawText
    prose: str  # the same text without its markup
    settings: Settings
    header: bytes
    tokens: bytes
    terms: bytes
    candidates: bytes

    @property
    def text(self) -> str:
        """The text that was analysed."""
        return self.source.text

    @property
    def words(self) -> list[str]:
        """The words that pass the filters, in order and as written."""
        kept = np.frombuffer(self.terms, r.TERM)["kept"].tolist()
        tokens = np.frombuffer(self.tokens, r.TOKEN)[["start", "end", "term"]].tolist()
        return as_written(
            "".join(
                self.prose[start:end].replace("\0", " ") + "\0"
                for start, end, term in tokens
                if term >= 0 and kept[term]
            )
        )

    def __repr__(self) -> str:
        return f"Document({self.text[:40] + '…' * (len(self.text) > 40)!r})"


def _split(records: Ragged) -> list[bytes]:
    as_bytes = Ragged(records.rows, records.ptr * records.rows.itemsize)
    return as_bytes.split(records.rows.view(np.uint8).tobytes())


def split_batch(
    batch: Batch, sources: Sequence[RawText], settings: Settings
) -> list[Document]:
    headers = Ragged(batch.headers, np.arange(len(batch) + 1))
    fields = map(_split, (headers, batch.tokens, batch.terms, find_candidates(batch)))
    return [
        Document(source, prose, settings, *records)
        for source, prose, *records in zip(sources, batch.texts, *fields, strict=True)
    ]


def _join(pieces: list[bytes], dtype: np.dtype) -> Ragged:
    ptr = np.fromiter(accumulate(map(len, pieces), initial=0), np.int64)
    return Ragged(np.frombuffer(bytearray().join(pieces), dtype), ptr // dtype.itemsize)


def join_documents(documents: Sequence[Document], reader: Reader) -> Batch:
    return Batch(
        reader,
        [document.prose for document in documents],
        np.array([document.source.cuts is not None for document in documents], bool),
        _join([document.header for document in documents], r.HEADER).rows,
        _join([document.tokens for document in documents], r.TOKEN),
        _join([document.terms for document in documents], r.TERM),
        _join([document.candidates for document in documents], r.CANDIDATE),
    )
