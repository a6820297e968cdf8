import numpy as np
import pandas as pd
import pytest
from helpers import match_topics
from numpy.testing import assert_allclose, assert_array_equal
from sample import TEXTS
from scipy import sparse
from sklearn.model_selection import GridSearchCV

from sklearn_keywords import LDAKeywordExtractor, PLSATransformer, TfidfKeywordExtractor
from sklearn_keywords._features import output
from sklearn_keywords._topics import blocks
from sklearn_keywords.datasets import make_topic_corpus

CORPUS = make_topic_corpus(300, 5, 200, mean_length=80)


def test_the_generator_returns_what_it_drew_from():
    corpus = make_topic_corpus(2000, 3, 30, mean_length=50, topic_word_prior=0.5)
    lengths = np.asarray(corpus.counts.sum(axis=1)).ravel()
    assert lengths.tolist() == [len(text.split()) for text in corpus.texts]
    assert [lengths.mean(), lengths.var()] == pytest.approx([50, 50], rel=0.1)
    expected = lengths @ corpus.doc_topics @ corpus.topics
    assert_allclose(
        np.asarray(corpus.counts.sum(axis=0)).ravel(), expected, rtol=0.1, atol=30
    )


def test_planted_topics_are_recovered(make_topics):
    model = make_topics(5, output="topics").fit(CORPUS.counts)
    order, distance = match_topics(CORPUS.topics, model.components_)
    assert distance < 0.08
    assert (
        np.abs(model.transform(CORPUS.counts)[:, order] - CORPUS.doc_topics).mean()
        < 0.04
    )
    assert_allclose(model.components_.sum(axis=1), 1)


@pytest.mark.parametrize(
    ("solver", "tolerance"), [("variational", 0.2), ("collapsed", 0.3)]
)
def test_a_planted_alpha_is_recovered(solver, tolerance):
    alpha = [0.05, 0.1, 0.2, 0.4]
    corpus = make_topic_corpus(1000, 4, 300, doc_topic_prior=alpha)
    model = LDAKeywordExtractor(4, solver=solver).fit(corpus.counts)
    order, _ = match_topics(corpus.topics, model.components_)
    assert_allclose(model.doc_topic_prior_[order], alpha, rtol=tolerance)
    assert model.topic_word_prior_ == pytest.approx(0.05, rel=0.5)


def test_a_number_fixes_a_prior():
    for solver in ("collapsed", "variational"):
        model = LDAKeywordExtractor(
            3, solver=solver, doc_topic_prior=0.7, topic_word_prior=0.2
        )
        model.fit(CORPUS.counts)
        assert (model.doc_topic_prior_.tolist(), model.topic_word_prior_) == (
            [0.7] * 3,
            0.2,
        )


@pytest.mark.parametrize("X", [CORPUS.counts, TEXTS], ids=["counts", "texts"])
@pytest.mark.parametrize("n_components", [1, 3, 12])
def test_objectives_never_fall(X, n_components):
    options = {"n_components": n_components, "tol": 0, "max_iter": 60}
    for history in (
        PLSATransformer(**options).fit(X).log_likelihood_history_,
        LDAKeywordExtractor(solver="variational", **options).fit(X).bound_history_,
    ):
        assert len(history) == 60
        assert np.diff(history).min() > 1e-7 * history[-1]  # float32 rounding
        assert n_components == 1 or history[-1] > history[0]


def test_fold_in_agrees_with_plain_em():
    model = PLSATransformer(5).fit(CORPUS.counts[50:])
    counts = CORPUS.counts[:50].toarray()
    topics = model.components_ + 1e-15
    mixtures = np.full((50, 5), 0.2)
    for _ in range(200):
        mixtures *= counts / (mixtures @ topics) @ topics.T
        mixtures /= mixtures.sum(axis=1, keepdims=True)
    assert_allclose(model.transform(counts), mixtures, atol=0.01)


def test_the_textbook_score_is_the_probability_of_the_word(make_topics):
    model = make_topics(5, output="topics", ranking="textbook", top_k=None).fit(
        CORPUS.texts
    )
    text = [CORPUS.texts[0] + " unseen1"]
    expected = dict(
        zip(
            model.topic_vocabulary_,
            model.transform(text)[0] @ model.components_,
            strict=True,
        )
    )
    found = {keyword.text: keyword.score for keyword in model.extract(text)[0]}
    assert found == pytest.approx(
        {word: expected.get(word, 0) for word in text[0].split()}, rel=1e-5
    )


def test_a_search_finds_the_number_of_topics(make_topics):
    chosen = [
        GridSearchCV(
            make_topics(output="topics"),
            {"n_components": [2, 5, 10, 20]},
            cv=2,
            refit=False,
        )
        .fit(make_topic_corpus(200, 5, 200, mean_length=60, random_state=seed).counts)
        .best_params_["n_components"]
        for seed in range(10)
    ]
    assert chosen.count(5) >= 9


def test_a_search_does_not_favour_a_small_vocabulary(make_topics):
    search = GridSearchCV(make_topics(5), {"max_features": [10, 50, 200]}, cv=2)
    assert search.fit(CORPUS.texts).best_params_ == {"max_features": 200}


def test_perplexity_is_per_word(make_topics):
    model = make_topics(5).fit(CORPUS.texts[50:])
    held_out = CORPUS.texts[:50]
    assert model.perplexity(held_out * 5) == pytest.approx(
        model.perplexity(held_out), rel=1e-12
    )
    assert model.perplexity(held_out) == pytest.approx(np.exp(-model.score(held_out)))
    weights = [1] * 10 + [0] * 40
    assert model.score(held_out, sample_weight=weights) == pytest.approx(
        model.score(held_out[:10])
    )
    with pytest.raises(ValueError, match="too few words"):
        model.score([""])


def test_uniform_words_have_the_perplexity_of_their_number():
    counts = np.random.default_rng(0).multinomial(100, [1 / 40] * 40, 400)
    assert PLSATransformer(1).fit(counts[:300]).perplexity(
        counts[300:]
    ) == pytest.approx(40 / 0.99, rel=0.01)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "X",
    [
        ["rice, tea, rice", "tea, rice", "coal, steel, coal", "steel, coal"],
        ["The cat saw a mouse.", "A dog and a cat.", "Stocks fell.", "Bonds, stocks."],
        [[2, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 2], [0, 0, 1, 1]],
    ],
)
def test_a_few_short_texts_part_into_topics(make_topics, X, seed):
    mixtures = make_topics(2, output="topics", random_state=seed).fit_transform(X)
    assert mixtures.argmax(axis=1).tolist() in ([0, 0, 1, 1], [1, 1, 0, 0])
    assert mixtures.max(axis=1).min() > 0.8


def test_one_word_gets_its_own_topic(make_topics):
    corpus = make_topic_corpus(300, 5, 200, doc_topic_prior=0.02)
    model = make_topics(5, output="topics").fit(corpus.texts)
    mixtures = model.transform(model.top_words(1))
    assert mixtures.argmax(axis=1).tolist() == [0, 1, 2, 3, 4]


def test_topics_are_found_in_queries_of_three_words():
    corpus = make_topic_corpus(6000, 5, 300, mean_length=3, doc_topic_prior=0.05)
    model = LDAKeywordExtractor(5, output="topics").fit(corpus.counts)
    assert match_topics(corpus.topics, model.components_)[1] < 0.15


def test_a_later_theme_gets_a_topic_and_earlier_ones_keep_theirs(make_topics):
    corpus = make_topic_corpus(400, 4, 200, doc_topic_prior=0.001)
    is_late = corpus.doc_topics.argmax(axis=1) >= 2
    model = make_topics(4, output="topics").partial_fit(corpus.counts[~is_late])
    before = model.components_
    model.partial_fit(corpus.counts[is_late])
    places, distance = match_topics(corpus.topics, model.components_)
    assert distance < 0.1
    assert match_topics(corpus.topics[:2], before[places[:2]])[0].tolist() == [0, 1]


def test_a_burst_of_one_rare_word_heads_no_topic(make_topics):
    model = make_topics(5).fit([*CORPUS.texts, CORPUS.texts[0] + " zork" * 2000])
    assert "zork" in model.topic_vocabulary_
    assert all("zork" not in words for words in model.top_words(10))


def test_threads_over_many_blocks_change_nothing(make_topics, monkeypatch):
    monkeypatch.setattr(blocks, "_LEAST_CELLS", 100)
    one, two = (make_topics(5, n_jobs=n_jobs).fit(CORPUS.counts) for n_jobs in (1, 2))
    assert_array_equal(one.components_, two.components_)
    assert match_topics(CORPUS.topics, one.components_)[1] < 0.08


def test_the_words_of_a_matrix_are_its_column_names(make_topics):
    table = pd.DataFrame(
        [[9, 1, 0, 0], [0, 0, 1, 9]], columns=["Tea", "of", "coal", "Steel"]
    )
    model = make_topics(2, top_k=1, output="keywords")
    assert model.fit_predict(table).tolist() == [["Tea"], ["Steel"]]
    assert list(model.get_feature_names_out()) == list(table)
    assert model.fit_predict(table.to_numpy()).tolist() == [["x0"], ["x3"]]
    with pytest.raises(ValueError, match="no spans"):
        model.extract(table.to_numpy())
    with pytest.raises(ValueError, match="fitted on a matrix"):
        model.predict(["tea"])
    with pytest.raises(ValueError, match="fitted on text"):
        model.fit(["tea"]).predict(table.to_numpy())


def test_fractional_weights_are_scaled(make_topics):
    weights = TfidfKeywordExtractor().fit_transform(CORPUS.texts)
    small, smaller = (
        make_topics(5, output="topics").fit_transform(weights * s) for s in (1, 2**-20)
    )
    assert_allclose(small, smaller, atol=1e-6)
    assert small.max(axis=1).mean() > 0.55


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([[1, 2], [3, -1]], "Negative.*row 1, column 1"),
        (np.array([[1, np.nan], [3, 1]]), "NaN.*row 0, column 1"),
        (np.zeros((3, 3)), "no word"),
        (np.full((2, 2), 1e300), "limit"),
        (sparse.csr_matrix(([1.0], [7], [0, 1, 1]), (2, 2)), "malformed"),
        (sparse.csc_matrix(([1.0], [-3], [0, 1, 1]), (2, 2)), "malformed"),
    ],
)
def test_bad_matrices(make_topics, X, message):
    with pytest.raises(ValueError, match=message):
        make_topics().fit(X)


def test_repeated_and_unsorted_cells_are_added_up_in_a_copy():
    messy = sparse.csr_matrix(([1, 2, 0, 3, 4], [2, 0, 1, 2, 1], [0, 4, 5]), (2, 3))
    clean = PLSATransformer(2).fit([[2, 0, 4], [0, 4, 0]])
    assert_array_equal(PLSATransformer(2).fit(messy).components_, clean.components_)
    assert messy.indices.tolist() == [2, 0, 1, 2, 1]


def test_too_large_a_model_is_refused(make_topics):
    with pytest.raises(ValueError, match="2,000 topics × 200,000 words"):
        make_topics(2000).fit(sparse.eye(2, 200_000))


def test_a_shuffled_stream_keeps_each_columns_meaning(make_topics):
    """There are more themes than topics, so each batch tempts a topic away."""
    counts = make_topic_corpus(
        700, 25, 3000, mean_length=40, doc_topic_prior=0.03
    ).counts
    model = make_topics(8, output="topics")
    before = None
    for start in range(200, 700, 100):
        now = model.partial_fit(counts[start : start + 100]).transform(counts[:200])
        if before is not None:
            assert np.corrcoef(now.T, before.T)[:8, 8:].diagonal().min() > 0.5
        before = now


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.DataFrame])
@pytest.mark.parametrize("labels", [[0, 1], ["a", "b"], [[0, 1], [1, 1]]])
def test_class_labels_are_ignored(container, labels):
    model = LDAKeywordExtractor(2).fit(TEXTS)
    assert model.score(TEXTS, container(labels * 6)) == model.score(TEXTS)


def test_a_search_with_class_labels_finds_the_number_of_topics():
    search = GridSearchCV(LDAKeywordExtractor(), {"n_components": [2, 5]}, cv=2)
    search.fit(CORPUS.texts, CORPUS.doc_topics.argmax(axis=1))
    assert search.best_params_ == {"n_components": 5}


def test_too_many_rows_of_topics_are_refused(monkeypatch):
    model = PLSATransformer(4).fit(TEXTS)
    monkeypatch.setattr(output, "MAX_DENSE_CELLS", 40)
    with pytest.raises(ValueError, match="12 rows and 4 columns"):
        model.transform(TEXTS)
