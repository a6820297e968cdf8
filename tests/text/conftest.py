import pytest

import sklearn_keywords as kw


@pytest.fixture
def extract(make):
    """Return the spans of each keyword of one text, for each extractor."""

    def run(text, **settings):
        extractor = make(top_k=200, analyzer=kw.TextAnalyzer(**settings)).fit(
            [text, "tin"]
        )
        return {each.text: each.spans for each in extractor.extract([text])[0]}

    return run
