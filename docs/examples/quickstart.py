"""Keywords from all four estimators, two searches, topics, and a classifier."""

import articles
from sample import KEYWORDS, LABELS, TEXTS
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from tickets import TICKETS

from sklearn_keywords import (
    LDAKeywordExtractor,
    PLSATransformer,
    TextAnalyzer,
    TextRankExtractor,
    TfidfKeywordExtractor,
    topic_table,
)
from sklearn_keywords.metrics import stability_scorer

print("Keywords (the first run compiles for some seconds)")
extractors = {
    "TextRank, by the text alone": TextRankExtractor(top_k=5),
    "TextRank, for phrases": TextRankExtractor(top_k=5, ranking="phrases"),
    "TextRank, for tags": TextRankExtractor(top_k=5, ranking="tags"),
    "TF-IDF, by the corpus": TfidfKeywordExtractor(top_k=5),
    "PLSA, by its topics": PLSATransformer(n_components=8, top_k=5),
    "LDA, by its topics": LDAKeywordExtractor(n_components=8, top_k=5),
}
lists = {name: each.fit_predict(articles.TEXTS) for name, each in extractors.items()}


def disagreement(row):
    return len({tuple(keywords[row]) for keywords in lists.values()})


# They agree on the plain cases, so show the article of each language that parts them
# most.
for rows in range(24), range(24, 48):
    row = max(rows, key=disagreement)
    print(f"\n  {articles.TEXTS[row].splitlines()[0]}")
    for name, keywords in lists.items():
        print(f"    {name:28} {', '.join(keywords[row])}")

folds = KFold(3, shuffle=True, random_state=0)
grid = {"ranking": ["keywords", "phrases", "tags"], "damping": [0.3, 0.85]}
search = GridSearchCV(TextRankExtractor(top_k=4), grid, cv=folds).fit(TEXTS, KEYWORDS)
print(f"\nSearch against gold keywords: {search.best_params_}")
print(f"  F1 at 4: {search.best_score_:.2f}")

grid = {"n_components": [3, 5, 10]}
search = GridSearchCV(PLSATransformer(), grid, scoring=stability_scorer, cv=2)
print(f"Search without labels: {search.fit(TICKETS).best_params_}")

topics = LDAKeywordExtractor(n_components="auto").fit(TICKETS)
print(f"\n{topics.n_components_} topics in support tickets, chosen by the model")
for name in topic_table(topics, TICKETS)["name"]:
    print(f"  {name}")

features = make_union(
    TfidfKeywordExtractor(), LDAKeywordExtractor(n_components=4, output="topics")
)
classifier = make_pipeline(TextAnalyzer(), features, LinearSVC()).fit(TEXTS, LABELS)
new_texts = ["电网新建了一座储能电站", "Bake the dough with butter and salt."]
print("\nClassifier")
for text, label in zip(new_texts, classifier.predict(new_texts), strict=True):
    print(f"  {label}: {text}")
