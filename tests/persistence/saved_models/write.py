"""Save a model of each kind in the current format, with what it holds and gives.

Run it when the format number rises, with the lowest dependency versions: NumPy opens
older files, not newer ones. Files of earlier formats are never changed.
It needs docs/examples on PYTHONPATH.
"""

import json
import re
from pathlib import Path

import articles
import joblib
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import sklearn_keywords as kw

FOLDER = Path(__file__).parent


TEXTS, KEYWORDS, LABELS = map(
    list, (articles.TEXTS, articles.KEYWORDS, articles.LABELS)
)
# Some weights act only on long documents: join the six of each class and language.
for _start in range(0, 48, 6):
    TEXTS.append("\n\n".join(TEXTS[_start : _start + 6]))
    KEYWORDS.append([keywords[0] for keywords in KEYWORDS[_start : _start + 6]])
    LABELS.append(LABELS[_start])
# The classifiers are scored on short texts, where a changed cell shows most.
SENTENCES, SENTENCE_LABELS = zip(
    *(
        (sentence, label)
        for text, label in zip(TEXTS[:48], LABELS, strict=False)
        for sentence in filter(None, re.split(r"\n|。|\. ", text))
    ),
    strict=True,
)


def models():
    """Return estimators whose state any later scikit-learn opens: plain arrays."""
    analyzer = kw.TextAnalyzer(
        user_dict=["青柚云盘", "Skerry Bank"], stop_words=["tenth"]
    )
    topics = kw.LDAKeywordExtractor(8, output="topics")
    features = {
        "textrank": kw.TextRankExtractor(),
        "tfidf": kw.TfidfKeywordExtractor(),
        "plsa": kw.PLSATransformer(8),
        "lda": kw.LDAKeywordExtractor(8),
        "union": make_union(kw.TfidfKeywordExtractor(sublinear_tf=True), topics),
    }
    # A linear model on scaled features leans on every one of them.
    linear = make_pipeline(StandardScaler(), LogisticRegression(C=0.1))
    return {
        "analyzer": analyzer,
        "summarizer": kw.TextRankSummarizer(1),
        "textrank": kw.TextRankExtractor(analyzer=analyzer, seed_words=["grid"]),
        "textbook": kw.TextRankExtractor(ranking="textbook", window_size=3),
        "tfidf": kw.TfidfKeywordExtractor(analyzer=analyzer, phrase_weight=2),
        "tags": kw.TfidfKeywordExtractor(
            allowed_keywords=[keywords[0] for keywords in KEYWORDS],
            vocabulary=["Heat pumps", "电网", "salt"],
        ),
        "plsa": kw.PLSATransformer(8),
        "lda": kw.LDAKeywordExtractor(8, min_df=2),
        "variational": kw.LDAKeywordExtractor(8, solver="variational"),
        "ranker": kw.KeywordRanker(classifier=linear),
        "topic_ranker": kw.KeywordRanker([("lda", topics)], classifier=linear),
        **{
            f"{name}_pipeline": make_pipeline(kw.TextAnalyzer(), step, LinearSVC())
            for name, step in features.items()
        },
        "matrix_pipeline": make_pipeline(
            kw.TfidfKeywordExtractor(), kw.PLSATransformer(8), LinearSVC()
        ),
    }


def fitted(model):
    return model.fit(TEXTS, LABELS if isinstance(model, Pipeline) else KEYWORDS)


def ranker_features(ranker):
    """Return the rows that a ranker hands to its classifier."""
    rows = []
    predict_proba = ranker.classifier_.predict_proba
    ranker.classifier_.predict_proba = lambda X: rows.append(X) or predict_proba(X)
    ranker.predict(TEXTS)
    del ranker.classifier_.predict_proba
    return np.vstack(rows).astype(float)


def outputs(model):
    """Describe a fitted model through its public interface, as JSON would."""
    if isinstance(model, kw.TextAnalyzer):
        return {
            "words": [document.words for (document,) in model.transform(TEXTS[:48])]
        }
    if isinstance(model, kw.TextRankSummarizer):
        return {"summaries": model.transform(TEXTS[:48]).tolist()}
    if isinstance(model, Pipeline):
        return {"accuracy": model.score(SENTENCES, SENTENCE_LABELS)}
    cells = sparse.csr_matrix(model.transform(TEXTS))
    found = {
        "f1": model.score(TEXTS, KEYWORDS),
        "keywords": model.predict(TEXTS).tolist(),
        "columns": model.get_feature_names_out().tolist(),
        "column_sums": np.ravel(cells.sum(axis=0)).round(4).tolist(),
    }
    if hasattr(model, "idf_"):
        found["idf"] = model.idf_.round(5).tolist()
    if hasattr(model, "components_"):
        found["topics"] = model.top_words()
    if hasattr(model, "classifier_"):
        features = ranker_features(model)
        found["feature_means"] = features.mean(axis=0).round(5).tolist()
        found["feature_spreads"] = features.std(axis=0).round(5).tolist()
    return found


if __name__ == "__main__":
    version = kw.TextAnalyzer().__getstate__()["_format_version"]
    folder = FOLDER / f"format_{version}"
    folder.mkdir()
    for name, model in models().items():
        joblib.dump(fitted(model), folder / f"{name}.joblib", compress=("xz", 6))
        expected = json.dumps(outputs(model), ensure_ascii=False)
        (folder / f"{name}.json").write_text(expected + "\n", encoding="utf-8")
