"""What `KeywordRanker` sees of a candidate, beyond the default ranking's traits."""

import numpy as np

from ._keyword import keyword_texts
from .kernels import records as r
from .kernels.jit import Array
from .text.batch import Batch, Ragged

# Searching a whole book for each candidate would not be linear.
_SEARCHED_LENGTH = 20_000


def surroundings(batch: Batch, candidates: Ragged) -> list[Array]:
    """Describe where candidates stand, how they are written, and their neighbours."""
    rows, docs, tokens = candidates.rows, candidates.owners(), batch.tokens.rows
    n_tokens = batch.tokens.sizes()[docs]
    first = batch.tokens.ptr[docs] + rows["token"]
    last = first + rows["length"] - 1
    following = (last + 1) % max(len(tokens), 1)
    word_class, flags = tokens["word_class"], tokens["flags"]
    joined = flags & r.PAUSE == 0
    terms, owners = batch.terms_in(candidates)
    extremes = []
    for field in ("count", "rarity"):
        for extreme, start in ((np.minimum, 1e9), (np.maximum, 0)):
            extremes.append(np.full(len(rows), start, np.float32))
            extreme.at(extremes[-1], owners, batch.terms.rows[field][terms])
    return [
        n_tokens,
        rows["length"],
        rows["whole"],
        rows["token"] < batch.headers["title_length"][docs],
        rows["token"] / n_tokens,
        rows["last"] / n_tokens,
        (rows["last"] - rows["token"]) / n_tokens,
        rows["count"] / np.maximum(extremes[0], 1),
        flags[first] & (r.CAPITAL | r.ALL_CAPS),
        flags[last] & (r.CAPITAL | r.ALL_CAPS | r.PLURAL),
        flags[first] & (r.PAUSE | r.SENTENCE | r.ENCLOSURE),
        word_class[first],
        word_class[last],
        (word_class[first - 1] + 1) * joined[first],
        (word_class[following] + 1) * joined[following],
        *extremes,
    ]


def as_substring(batch: Batch, candidates: Ragged) -> list[Array]:
    """Describe candidates as plain strings, which sees past a segmenter's mistakes."""
    docs = candidates.owners()
    openings = [text[:_SEARCHED_LENGTH] for text in batch.texts]
    keywords = keyword_texts(batch, candidates)
    texts = [openings[doc] for doc in docs.tolist()]
    count, first = (
        np.fromiter(map(search, texts, keywords), int)
        for search in (str.count, str.find)
    )
    most = np.ones(len(batch))
    np.maximum.at(most, docs, count)
    sizes = np.fromiter(map(len, keywords), int)
    return [count, count - candidates.rows["count"], count / most[docs], first, sizes]
