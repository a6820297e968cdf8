"""The estimator that turns texts into analysed documents."""

from collections.abc import Collection
from itertools import chain
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils import Tags, TransformerTags

from . import _params as p
from ._input import Row, column_cells, read_chunks, sources_of
from ._output import TableOutputTransformer, object_column
from ._partitions import map_in_threads
from ._saved import public
from .kernels.jit import Array
from .text.document import Document, split_batch
from .text.languages import LANGUAGES, pos_names
from .text.reader import Settings, get_reader
from .text.segmenters import SEGMENTERS
from .text.wordlists import WordList, read_word_list

MAX_PHRASE_LENGTH = 20

_POS = p.Rule(
    f"a non-empty list out of {', '.join(pos_names())}",
    lambda value: (
        p.STRINGS.accepts(value) and len(value) > 0 and set(value) <= set(pos_names())
    ),
)


@public
class TextAnalyzer(TableOutputTransformer):
    """Cut Chinese, English and mixed text into words and candidate phrases.

    Pass it as an extractor's `analyzer`, or put it first in a pipeline so that
    all later steps share one analysis. Read more in :doc:`/text`.

    Parameters
    ----------
    language : {"auto", "zh", "en", "other"}, default="auto"
        Whose constants score a document; "auto" decides for each document.
        "other" is any spaced language but English: every word is a noun, and
        `stop_words` part the phrases.
    stop_words : list of str or path, default=None
        Words and phrases that no keyword may hold. A file is UTF-8, one a line.
    builtin_stop_words : bool, default=True
        Also drop the built-in stop words, such as *various* and 进行.
    user_dict : list of str or path, default=None
        Words and phrases to keep whole. A file is UTF-8, in jieba's format.
    pos : list of str or "all", default=None
        The word classes to keep: "noun", "name", "verb", "adjective", "adverb",
        "idiom", or jieba's or Universal Dependencies' tags. None keeps nouns
        and adjectives, and in Chinese also verbs and idioms.
    max_phrase_length : int, default=5
        The most words in a keyword; 1 gives single words only.
    segmenter : {"rjieba", "jieba"}, default="rjieba"
        What cuts Chinese. Both use the same dictionary; rjieba is far faster.
    n_jobs : int, default=None
        Threads for `transform`; -1 uses all processors.
    verbose : bool, default=False
        Show a progress bar.

    Attributes
    ----------
    stop_words_ : list of str
        The user's stop words, as `fit` read them.
    user_dict_ : list of str
        The user's words, as `fit` read them.

    See Also
    --------
    TextRankExtractor : One of the extractors that take an analyzer.

    Examples
    --------
    >>> from sklearn_keywords import TextAnalyzer
    >>> analyzer = TextAnalyzer(user_dict=["Delta Lake"])
    >>> analyzer.fit_transform(["团队把日志迁到Delta Lake上"])[0, 0].words
    ['团队', '日志', 'Delta Lake']
    """

    _rules: ClassVar = {
        "language": p.one_of("auto", *LANGUAGES),
        "stop_words": p.WORD_LIST,
        "builtin_stop_words": p.BOOLEAN,
        "user_dict": p.WORD_LIST,
        "pos": p.NONE | p.one_of("all") | _POS,
        "max_phrase_length": p.integer(1, MAX_PHRASE_LENGTH),
        "segmenter": p.one_of(*SEGMENTERS),
        "n_jobs": p.N_JOBS,
        "verbose": p.BOOLEAN | p.integer(0),
    }

    def __init__(
        self,
        *,
        language: str = "auto",
        stop_words: WordList = None,
        builtin_stop_words: bool = True,
        user_dict: WordList = None,
        pos: Collection[str] | str | None = None,
        max_phrase_length: int = 5,
        segmenter: str = "rjieba",
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.language = language
        self.stop_words = stop_words
        self.builtin_stop_words = builtin_stop_words
        self.user_dict = user_dict
        self.pos = pos
        self.max_phrase_length = max_phrase_length
        self.segmenter = segmenter
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Check the parameters and read the word lists; `X` and `y` are not read."""
        if X is not None:
            column_cells(X, "X", "documents")
        settings = read_settings(self)
        self.stop_words_ = list(settings.stop_words)
        self.user_dict_ = list(settings.user_dict)
        self._settings = settings._asdict()
        return self

    def transform(self, X: Any) -> Array:
        """Analyse each document.

        Parameters
        ----------
        X : iterable of str, or of lists of tokens
            The documents.

        Returns
        -------
        ndarray of shape (n_documents, 1), dtype object
            Documents that every extractor accepts in place of strings.
        """
        settings = (
            fitted_settings(self) if hasattr(self, "_settings") else read_settings(self)
        )
        reader = get_reader(settings)

        def analyse(rows: list[Row]) -> list[Document]:
            sources = sources_of(rows)
            return split_batch(reader.read(sources), sources, settings)

        label = "Reading" if self.verbose else ""
        chunks = map_in_threads(analyse, read_chunks(X), self.n_jobs, label)
        return self._with_index(object_column(chunks).reshape(-1, 1), X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the name of the one output column."""
        return np.array(["document"], dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = text_tags(super().__sklearn_tags__())
        tags.requires_fit = False
        return tags


def text_tags(tags: Tags) -> Tags:
    """Declare that an estimator reads a column of strings."""
    tags.input_tags.string = True
    tags.input_tags.one_d_array = True
    tags.input_tags.two_d_array = False
    tags.transformer_tags = TransformerTags(preserves_dtype=[])
    return tags


def read_settings(analyzer: TextAnalyzer) -> Settings:
    """Check an analyzer's parameters, and read its files."""
    p.check_values("TextAnalyzer", analyzer._rules, vars(analyzer))
    pos = analyzer.pos
    return Settings(
        analyzer.language,
        read_word_list("stop_words", analyzer.stop_words),
        bool(analyzer.builtin_stop_words),
        read_word_list("user_dict", analyzer.user_dict),
        pos if pos is None or isinstance(pos, str) else tuple(sorted(set(pos))),
        int(analyzer.max_phrase_length),
        analyzer.segmenter,
    )


def fitted_settings(analyzer: TextAnalyzer) -> Settings:
    return Settings(**analyzer._settings)


def choose_analyzer(
    given: TextAnalyzer | None, chunks: list[list[Row]]
) -> TextAnalyzer:
    """Return a fitted analyzer: a copy of the one given, or that of analysed input."""
    if given is not None:
        settings = read_settings(given)
    else:
        analysed = (
            row for row in chain.from_iterable(chunks) if isinstance(row, Document)
        )
        if (first := next(analysed, None)) is None:
            return TextAnalyzer().fit()
        settings = first.settings
    values = settings._asdict()
    lists = {
        name: list(value) or None
        for name, value in values.items()
        if isinstance(value, tuple)
    }
    values.update(lists)
    return TextAnalyzer(**values).fit()


ANALYZER = p.NONE | p.instance(TextAnalyzer, "a TextAnalyzer")


class AnalyzerOwner(TableOutputTransformer):
    """A transformer with an `analyzer` parameter, which may be None."""

    analyzer: TextAnalyzer | None

    def set_params(self, **params: Any) -> Self:
        """Set parameters; `analyzer__*` makes a default analyzer if there is none."""
        nested = any(name.startswith("analyzer__") for name in params)
        if nested and params.get("analyzer", self.analyzer) is None:
            params["analyzer"] = TextAnalyzer()
        super().set_params(**params)
        return self

    def __sklearn_tags__(self) -> Tags:
        return text_tags(super().__sklearn_tags__())
