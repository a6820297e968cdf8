"""Save a model of each kind in the current format, with what it gives.

Run it when the format number rises, with the lowest dependency versions: NumPy opens
older files, not newer ones. Folders of earlier formats are never changed.
"""

import json
import sys
from pathlib import Path

import joblib
from scipy import sparse
from sklearn.naive_bayes import GaussianNB

import sklearn_keywords as kw
from sklearn_keywords._saved import FORMAT_VERSION

NEW_TEXTS = [
    "青柚云盘记录储能电站的电池寿命。电网很稳。",
    "Solar panels need no salt. The grid needs power.",
]


def outputs(model):
    if isinstance(model, kw.TextAnalyzer):
        return {"text": [document.words for (document,) in model.transform(NEW_TEXTS)]}
    if isinstance(model, kw.TextRankSummarizer):
        return {"text": model.transform(NEW_TEXTS).tolist()}
    return {
        "text": [
            model.predict(NEW_TEXTS).tolist(),
            model.get_feature_names_out().tolist(),
        ],
        "features": sparse.csr_matrix(model.transform(NEW_TEXTS)).toarray().tolist(),
    }


def models():
    analyzer = kw.TextAnalyzer(user_dict=["青柚云盘"], stop_words=["salt"])
    return {
        "analyzer": analyzer,
        "textrank": kw.TextRankExtractor(analyzer=analyzer, seed_words=["grid"]),
        "tfidf": kw.TfidfKeywordExtractor(analyzer=analyzer),
        "plsa": kw.PLSATransformer(3),
        "lda": kw.LDAKeywordExtractor(3),
        "variational": kw.LDAKeywordExtractor(3, solver="variational"),
        # Its state is two plain arrays, which any scikit-learn version opens.
        "ranker": kw.KeywordRanker(classifier=GaussianNB(), top_k=3),
        "summarizer": kw.TextRankSummarizer(1),
    }


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[2] / "docs" / "examples"))
    from sample import KEYWORDS, TEXTS

    folder = Path(__file__).with_name(f"format_{FORMAT_VERSION}")
    folder.mkdir()
    for name, model in models().items():
        joblib.dump(model.fit(TEXTS, KEYWORDS), folder / f"{name}.joblib", compress=3)
        expected = json.dumps(outputs(model), ensure_ascii=False)
        (folder / f"{name}.json").write_text(expected + "\n", encoding="utf-8")
