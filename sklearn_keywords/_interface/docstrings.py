"""The descriptions of parameters that several extractors share."""

from typing import TypeVar

T = TypeVar("T")

_SHARED = {
    "shared_parameters": """analyzer : TextAnalyzer, default=None
        How text is cut into words. None is a default analyzer, or the one that
        analysed `X`.
    top_k : int or None, default=10
        The most keywords for a document; None sets no limit.
    min_score : float, default=None
        Drop keywords that score less. With the default ranking a score lies
        between 0 and 1, and means the same in every document.
    allowed_keywords : list of str or path, default=None
        If given, the only possible keywords.
    overlap_penalty : float, default=1.0
        How much a candidate loses for repeating words of better keywords. With
        ``float("inf")``, no keyword lies inside or across another.
    min_df, max_df : int or float, default=1 and 1.0
        Drop columns and topic words found in fewer or more documents than
        this; a float is a share. They never remove a keyword.
    max_features : int, default=None
        Keep only this many columns and topic words, the commonest.
    vocabulary : list of str or mapping, default=None
        Fixed columns.
    norm : {"l2", "l1"} or None, default="l2"
        How the rows of keyword features are scaled.
    sparse_output : bool, default=True
        Whether keyword features are a sparse matrix.
    n_jobs : int, default=None
        Threads; -1 uses all processors. Results do not depend on it.
    verbose : bool, default=False
        Show progress bars.""",
    "ranking_parameters": """ranking : str, default="keywords"
        What kind of keyword is wanted. "keywords" are a few central terms, as authors
        give them. "phrases" are all specific phrases, as indexers mark them. "tags"
        are short, general terms. "textbook" ranks by the model's word scores alone.
    model_weight : float, default=1.0
        How much the model counts beside a candidate's count, shape and position.
    position_weight : float, default=1.0
        How much the title and an early position count; 0 ignores them.
    phrase_weight : float, default=1.0
        A factor on the score of every keyword of two or more words.
    seed_words : list of str or path, default=None
        Words and phrases to steer towards.
    seed_weight : float, default=5.0
        A factor on the score of every candidate that holds a seed word.""",
    "shared_attributes": """analyzer_ : TextAnalyzer
        The analyzer in use, with its word lists read in.
    n_documents_ : int
        The documents seen so far that hold a word.""",
    "topic_parameters": """max_iter : int, default=100
        The most passes over the corpus, after the start. Later calls to
        `partial_fit` make a fixed number.
    tol : float, default=3e-4
        Stop when the last 3 passes (30 for collapsed LDA) have together changed
        the objective by less than this share.
    random_state : int, RandomState or None, default=0
        Decides the starting topics.""",
    "ranker_parameters": """extractors : list of (str, extractor), default=None
        Whose scores the classifier sees; ``<name>__<parameter>`` sets their
        parameters. None is "tfidf" and "textrank" with their defaults.
    classifier : classifier with predict_proba, default=None
        None is a small ``HistGradientBoostingClassifier``.""",
    "ranker_attributes": """extractors_ : list of (str, extractor)
        The fitted extractors. The first has weights that were fitted to the labels.
    classifier_ : classifier
        The fitted classifier. A tagger has None if no text holds its own tags.""",
    "topic_attributes": """n_components_ : int
        The number of topics, as given or chosen.
    components_ : ndarray of shape (n_components, n_words)
        P(word | topic); each row sums to 1.
    topic_vocabulary_ : ndarray of shape (n_words,)
        The word of each column of `components_`.
    topic_sizes_ : ndarray of shape (n_components,)
        The expected number of training tokens in each topic.
    n_iter_ : int
        The passes that the last fit made.""",
}


def with_shared_docs(cls: type[T]) -> type[T]:
    """Fill the ``%(name)s`` places in a class's docstring."""
    if cls.__doc__:
        # Python 3.13 strips a docstring's indentation; earlier versions keep it.
        indented = "\n    Parameters" in cls.__doc__
        cls.__doc__ %= {
            name: text if indented else text.replace("\n    ", "\n")
            for name, text in _SHARED.items()
        }
    return cls
