"""Draw the pictures of the manual's study of topics."""

from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from sklearn.model_selection import GridSearchCV
from tickets import DATES, TICKETS

from sklearn_keywords import LDAKeywordExtractor, topic_table
from sklearn_keywords.metrics import stability_scorer

FOLDER = Path(__file__).parents[1]
grid = {"n_components": [3, 4, 5, 7, 10, 15]}
search = GridSearchCV(LDAKeywordExtractor(), grid, scoring=stability_scorer, cv=2)
scores = search.fit(TICKETS).cv_results_["mean_test_score"]
figure, ax = plt.subplots(figsize=(5, 2.5), layout="constrained")
ax.plot(grid["n_components"], scores, marker="o")
ax.set(xlabel="topics", ylabel="stability_scorer")
figure.savefig(FOLDER / "topic_count.png", dpi=90)

model = search.best_estimator_
names = pd.DataFrame(topic_table(model, TICKETS)).set_index("topic")["name"]
shares = pd.DataFrame(model.transform_topics(TICKETS)).rename(columns=names)
dates = pd.DatetimeIndex(DATES)
figure, ax = plt.subplots(figsize=(8, 3), layout="constrained")
shares.groupby(dates.to_period("M")).mean().plot.area(ax=ax, ylabel="share")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
figure.savefig(FOLDER / "topics_over_time.png", dpi=90)
