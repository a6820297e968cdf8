"""The estimator that turns texts into analysed documents."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sized
from functools import cache
from itertools import chain, islice
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._corpus.document import Document, split_batch
from sklearn_keywords._corpus.partitions import map_in_threads
from sklearn_keywords._corpus.rows import (
    NO_DOCUMENTS,
    Row,
    column_cells,
    read_chunks,
    sources_of,
)
from sklearn_keywords._features.output import object_column
from sklearn_keywords._interface.saved import default_parameters
from sklearn_keywords._interface.transformer import TextTransformer
from sklearn_keywords._text.cutting.segmenting import SEGMENTERS
from sklearn_keywords._text.languages.language import (
    LANGUAGES,
    language_code,
    pos_names,
)
from sklearn_keywords._text.lists.wordlists import (
    WordList,
    read_dictionary,
    read_word_list,
)
from sklearn_keywords._text.prose.ignore import Patterns, are_patterns, pattern_strings
from sklearn_keywords._text.reader import Settings, get_reader
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array

MAX_PHRASE_LENGTH = 20

_POS = p.Rule(
    f"a non-empty list out of {', '.join(pos_names())}",
    lambda value: (
        p.STRINGS.accepts(value) and len(value) > 0 and set(value) <= set(pos_names())
    ),
)


_LANGUAGE = p.one_of("auto") | p.Rule(
    f"one of {', '.join(LANGUAGES)}, with or without a region as in 'pt-BR'",
    lambda value: isinstance(value, str) and language_code(value),
)


_SYNONYMS = p.Rule(
    "a dict from each spelling to its term, such as {'SVM': 'support vector machine'}",
    lambda value: (
        isinstance(value, Mapping)
        and p.STRINGS.accepts([*value.keys(), *value.values()])
    ),
)


_PATTERNS = p.Rule("a valid regular expression, or a list of them", are_patterns)


@public
class TextAnalyzer(TextTransformer):
    """Cut Chinese, English and mixed text into words and candidate phrases.

    Pass it as an extractor's `analyzer`, or put it first in a pipeline so that
    all later steps share one analysis. Read more in :doc:`/text`.

    Parameters
    ----------
    language : str, default="auto"
        "auto" decides for each document, and gives a short one a language of the
        corpus. Else a code such as "zh", "en", "fr" or "pt-BR", or "other": there
        every word is a noun, and only `stop_words` part the phrases.
    stop_words : list of str or path, default=None
        Words and phrases that no keyword may hold. A file is UTF-8, one a line.
    builtin_stop_words : bool, default=True
        Also drop the built-in stop words, such as *various* and 进行.
    user_dict : list of str or path, default=None
        Words and phrases to keep whole. A file is UTF-8, in jieba's format.
    synonyms : dict of str to str, default=None
        Spellings, each with its term, as in ``{"SVM": "support vector machine"}``.
        A term and its spellings are one keyword and one column, named by the term.
    pos : list of str or "all", default=None
        The word classes to keep: "noun", "name", "verb", "adjective", "adverb",
        "idiom", or jieba's or Universal Dependencies' tags. None keeps nouns
        and adjectives, and in Chinese also verbs and idioms.
    max_phrase_length : int, default=5
        The most words in a keyword; 1 gives single words only.
    segmenter : {"rjieba", "jieba"}, default="rjieba"
        What cuts Chinese. Both use the same dictionary; rjieba is far faster.
    markup : "auto" or None, default="auto"
        "auto" reads a document as HTML, Markdown or LaTeX if it shows that it is one.
        None takes every text as plain prose. Lists of tokens are never cleaned.
    ignore : str, re.Pattern or a list of them, default=None
        Regular expressions whose matches are skipped, such as mail headers.
    learn_words : bool, default=False
        Let `fit` find the corpus's Chinese words that the dictionary lacks, such as
        names, and treat them as user words.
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
    learned_words_ : list of str
        With `learn_words`, the words that `fit` found, best first.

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
        "language": _LANGUAGE,
        "stop_words": p.WORD_LIST,
        "builtin_stop_words": p.BOOLEAN,
        "user_dict": p.WORD_LIST,
        "synonyms": p.NONE | _SYNONYMS,
        "pos": p.NONE | p.one_of("all") | _POS,
        "max_phrase_length": p.integer(1, MAX_PHRASE_LENGTH),
        "segmenter": p.one_of(*SEGMENTERS),
        "markup": p.NONE | p.one_of("auto"),
        "ignore": p.NONE | _PATTERNS,
        "learn_words": p.BOOLEAN,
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
        synonyms: Mapping[str, str] | None = None,
        pos: Collection[str] | str | None = None,
        max_phrase_length: int = 5,
        segmenter: str = "rjieba",
        markup: str | None = "auto",
        ignore: Patterns = None,
        learn_words: bool = False,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.language = language
        self.stop_words = stop_words
        self.builtin_stop_words = builtin_stop_words
        self.user_dict = user_dict
        self.synonyms = synonyms
        self.pos = pos
        self.max_phrase_length = max_phrase_length
        self.segmenter = segmenter
        self.markup = markup
        self.ignore = ignore
        self.learn_words = learn_words
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Read the lists, and learn the languages of `X` and maybe its new words."""
        chunks: Iterable[list[Row]] = ()
        if self.learn_words:
            chunks = read_chunks(X)
        elif X is not None:
            column_cells(X, "X", "documents")
            if not isinstance(X, Iterator):  # which must be left for `transform`
                chunks = islice(read_chunks(X), None if isinstance(X, Sized) else 1)
        return self.settle(choose_settings(self, list(chunks)))

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        """Fit, and return what `transform` would; `X` may be a generator."""
        chunks = list(read_chunks(X))
        return self.settle(choose_settings(self, chunks))._analyse(chunks, X)

    def settle(self, settings: Settings) -> Self:
        """Become fitted with these settings.

        :meta private:
        """
        self.stop_words_ = list(settings.stop_words)
        self.user_dict_ = list(settings.user_dict)
        self.learned_words_ = list(settings.learned_words or ())
        self.settings_ = settings
        return self

    def read_settings(self) -> Settings:
        """Check the parameters, and read their files.

        :meta private:
        """
        p.check_values("TextAnalyzer", self._rules, vars(self))
        pos = self.pos
        whole, split = read_dictionary(self.user_dict)
        synonyms = (self.synonyms or {}).items()
        settings = Settings(
            language=language_code(self.language) or "auto",
            stop_words=read_word_list("stop_words", self.stop_words),
            builtin_stop_words=bool(self.builtin_stop_words),
            user_dict=whole,
            pos=pos if pos is None or isinstance(pos, str) else tuple(sorted(set(pos))),
            max_phrase_length=int(self.max_phrase_length),
            segmenter=self.segmenter,
            split_words=split,
            ignore=pattern_strings(self.ignore),
            markup=self.markup,
            synonyms=tuple(sorted((a.strip(), b.strip()) for a, b in synonyms)),
        )
        if synonyms:
            get_reader(settings)  # which refuses those that contradict each other
        return settings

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
        return self._analyse(read_chunks(X), X)

    def _analyse(self, chunks: Iterable[list[Row]], X: Any) -> Array:
        settings = getattr(self, "settings_", None) or self.read_settings()
        if self.learn_words:
            check_is_fitted(self)
        reader = get_reader(settings)

        def analyse(rows: list[Row]) -> list[Document]:
            sources = sources_of(rows)
            return split_batch(reader.read(sources), sources, settings)

        label = "Reading" if self.verbose else ""
        parts = map_in_threads(analyse, chunks, self.n_jobs, label)
        return self._with_index(object_column(parts).reshape(-1, 1), X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the name of the one output column."""
        return np.array(["document"], dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = self.learn_words
        return tags


def choose_settings(given: TextAnalyzer | None, chunks: list[list[Row]]) -> Settings:
    """Return the settings of the analyzer given, or else those of analysed input.

    The corpus's languages are learnt from `chunks`, which may be its first alone.
    """
    rows = list(chain.from_iterable(chunks))
    theirs = next((row.settings for row in rows if isinstance(row, Document)), None)
    settings = given.read_settings() if given else theirs or _default_settings()
    if settings.is_automatic and rows:
        languages = theirs.corpus_languages if theirs else ()
        texts = [row.text for row in rows]
        languages = languages or get_reader(settings).find_languages(texts)
        settings = settings._replace(corpus_languages=languages)
    if given is None or not given.learn_words:
        return settings
    if theirs and theirs.learned_words is not None:
        return settings._replace(learned_words=theirs.learned_words)
    if not chunks:
        raise ValueError(NO_DOCUMENTS)
    learned = get_reader(settings).find_new_words(list(map(sources_of, chunks)))
    return settings._replace(learned_words=learned)


def settings_and_chunks(
    given: TextAnalyzer | None, X: Any
) -> tuple[Settings, Iterable[list[Row]]]:
    """Choose the settings for a corpus, and return its chunks, still to be analysed.

    Of a stream only the first chunk is taken ahead, unless new words are to be learnt.
    """
    chunks = read_chunks(X)
    sees_all = isinstance(X, Sized) or (given is not None and given.learn_words)
    ahead = list(islice(chunks, None if sees_all else 1))
    return choose_settings(given, ahead), ahead if sees_all else chain(ahead, chunks)


@cache
def _default_settings() -> Settings:
    return TextAnalyzer().read_settings()


def fitted_analyzer(settings: Settings) -> TextAnalyzer:
    """Return an analyzer whose parameters spell out `settings`."""
    parameters: dict[str, Any] = {
        name: list(value) or None if isinstance(value, tuple) else value
        for name, value in settings._asdict().items()
        if name in _PARAMETERS
    }
    parameters["synonyms"] = dict(settings.synonyms) or None
    learn_words = settings.learned_words is not None
    return TextAnalyzer(**parameters, learn_words=learn_words).settle(settings)


def with_default_analyzer(
    analyzer: TextAnalyzer | None, params: dict[str, Any]
) -> dict[str, Any]:
    """Add a default analyzer to `params` if `analyzer__*` needs one."""
    nested = any(name.startswith("analyzer__") for name in params)
    if nested and params.get("analyzer", analyzer) is None:
        return params | {"analyzer": TextAnalyzer()}
    return params


_PARAMETERS = default_parameters(TextAnalyzer)
ANALYZER = p.NONE | p.instance(TextAnalyzer, "a TextAnalyzer")
