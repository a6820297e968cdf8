"""Keywords from all four estimators, two searches, and a classifier."""

from sample import KEYWORDS, LABELS, TEXTS
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from sklearn_keywords import (
    LDAKeywordExtractor,
    PLSATransformer,
    TextAnalyzer,
    TextRankExtractor,
    TfidfKeywordExtractor,
)

print("Keywords (the first run compiles for some seconds)")
for extractor in (
    TextRankExtractor(top_k=4),
    TfidfKeywordExtractor(top_k=4),
    PLSATransformer(n_components=4, top_k=4),
    LDAKeywordExtractor(n_components=4, top_k=4),
):
    keywords = extractor.fit_predict(TEXTS)
    print(f"  {type(extractor).__name__}\n    {keywords[0]}\n    {keywords[6]}")

folds = KFold(3, shuffle=True, random_state=0)
grid = {"damping": [0.7, 0.85], "window_size": [2, 5, 10]}
search = GridSearchCV(TextRankExtractor(top_k=4), grid, cv=folds).fit(TEXTS, KEYWORDS)
print(f"\nSearch against gold keywords: {search.best_params_}")
print(f"  F1 at 4: {search.best_score_:.2f}")

search = GridSearchCV(PLSATransformer(), {"n_components": [2, 4, 8]}, cv=folds)
print(f"Search without labels: {search.fit(TEXTS).best_params_}")

features = make_union(
    TfidfKeywordExtractor(), LDAKeywordExtractor(n_components=4, output="topics")
)
classifier = make_pipeline(TextAnalyzer(), features, LinearSVC()).fit(TEXTS, LABELS)
new_texts = ["电网新建了一座储能电站", "Bake the dough with butter and salt."]
print("\nClassifier")
for text, label in zip(new_texts, classifier.predict(new_texts), strict=True):
    print(f"  {label}: {text}")
