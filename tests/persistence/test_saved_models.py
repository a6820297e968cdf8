import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import joblib
import numpy as np
import pytest
import skops.io
from numpy.testing import assert_allclose
from saved_models.write import FOLDER, TEXTS, fitted, models, outputs

import sklearn_keywords as kw
from sklearn_keywords._interface import saved as state
from sklearn_keywords._ranking.weights import RankingWeights
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._utils.records import map_records


@pytest.fixture(params=[*models(), "KeywordRanker", "KeywordTagger"])
def model(request):
    if request.param in models():
        return fitted(models()[request.param])
    return fitted(getattr(kw, request.param)())


VERSIONS = sorted(int(folder.name[-1]) for folder in FOLDER.glob("format_*"))
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def saved(version, name):
    path = FOLDER / f"format_{version}" / f"{name}.joblib"
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    return joblib.load(path), expected


def share_alike(lists, others):
    shares = [
        len(set(one) & set(other)) / len(set(one) | set(other))
        for one, other in zip(lists, others, strict=True)
        if one or other
    ]
    return sum(shares) / len(shares)


def leaves(model):
    """Return the parameters, less those that are estimators and their lists."""
    return {
        name: value
        for name, value in model.get_params().items()
        if isinstance(value, str | int | float | None) or name.endswith("_words")
    }


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("name", models())
@pytest.mark.parametrize("version", VERSIONS)
class TestReleasedFormats:
    def test_what_was_learnt_is_kept(self, version, name):
        model, expected = saved(version, name)
        found = outputs(pickle.loads(pickle.dumps(model)))
        for part in ("columns", "topics"):
            assert found.get(part) == expected.get(part)
        assert_allclose(found.get("idf", 0), expected.get("idf", 0), atol=1e-5)
        if "accuracy" not in found and "feature_means" not in found:
            parameters = leaves(models()[name])
            # A model keeps the defaults of its release.
            if version == 1 and "idf" in found:
                parameters["sublinear_tf"] = False
            for each, value in parameters.items():
                if version < 3 and each.endswith("ranking") and value == "keywords":
                    parameters[each] = "phrases"
            assert leaves(model) == parameters

    def test_it_does_as_well_as_it_did(self, version, name):
        """Reading text may improve, so single keywords and cells may change."""
        model, expected = saved(version, name)
        found = outputs(model)
        for score in {"f1", "accuracy"} & found.keys():
            assert found[score] >= expected[score] - 0.01
        for lists in {"words", "summaries", "keywords"} & found.keys():
            assert share_alike(found[lists], expected[lists]) > 0.85
        if "column_sums" in found:
            ratios = np.add(found["column_sums"], 1e-3) / np.add(
                expected["column_sums"], 1e-3
            )
            assert np.median(np.abs(ratios - 1)) < 0.02
        if "feature_means" in found:
            shifts = np.subtract(found["feature_means"], expected["feature_means"])
            assert (
                np.abs(shifts) <= 0.15 * np.add(expected["feature_spreads"], 0.1)
            ).all()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("name", ["textrank", "tfidf", "plsa", "lda", "variational"])
@pytest.mark.parametrize("version", VERSIONS)
def test_a_released_format_can_learn_on(version, name):
    model, expected = saved(version, name)
    model.partial_fit(["glacier, glacier", "glacier"])
    assert model.n_documents_ == len(TEXTS) + 2
    columns = model.get_feature_names_out().tolist()
    assert columns == expected["columns"] + ["glacier"] * (name != "plsa")


def test_a_new_process_gives_the_same_without_the_files(tmp_path, run_python):
    words = tmp_path / "words.txt"
    words.write_text("青柚云盘 10 nz\n", encoding="utf-8")
    saved = models() | {
        "file": kw.TextRankExtractor(analyzer=kw.TextAnalyzer(user_dict=words))
    }
    joblib.dump(list(map(fitted, saved.values())), tmp_path / "all")
    expected = list(map(outputs, saved.values()))
    words.unlink()
    printed = run_python(
        f"import sys; sys.path += {[str(FOLDER), str(EXAMPLES)]!r}\n"
        "import joblib, json, write\n"
        "for mode in (None, 'r'):\n"
        "    print(json.dumps([write.outputs(m) for m in joblib.load('all', mode)]))"
    )
    assert list(map(json.loads, printed.splitlines())) == [expected, expected]
    assert "青柚云盘" in expected[-1]["keywords"][37]


@pytest.mark.needs("partial_fit")
def test_a_memory_mapped_model_can_learn_on(make, tmp_path):
    model = make().fit(TEXTS[:6])
    joblib.dump(model, tmp_path / "model")
    mapped = joblib.load(tmp_path / "model", mmap_mode="r")
    assert outputs(mapped.partial_fit(TEXTS[6:])) == outputs(
        model.partial_fit(TEXTS[6:])
    )


def test_skops(model):
    data = skops.io.dumps(model)
    trusted = skops.io.get_untrusted_types(data=data)
    assert outputs(skops.io.loads(data, trusted=trusted)) == outputs(model)


def test_the_state_names_public_classes_only(model):
    outputs(model)
    assert not re.search(rb"sklearn_keywords\.|rjieba\.|numba", pickle.dumps(model))


def test_a_newer_format_is_refused(model, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(state, "FORMAT_VERSION", 99)
        data = pickle.dumps(model)
    with pytest.raises(ValueError, match=r"format 99.*Upgrade"):
        pickle.loads(data)


def test_a_missing_parameter_gets_its_default():
    saved_state = kw.TextRankExtractor(damping=0.5, window_size=3).__getstate__()
    del saved_state["damping"]
    model = kw.TextRankExtractor.__new__(kw.TextRankExtractor)
    model.__setstate__(saved_state)
    assert (model.damping, model.window_size) == (0.85, 3)


def test_a_saved_model_keeps_the_weights_that_it_was_fitted_with(monkeypatch):
    model = kw.TfidfKeywordExtractor().fit(TEXTS)
    expected = outputs(model)
    data = pickle.dumps(model)
    monkeypatch.setattr(
        kw.base, "default_weights", lambda *_: RankingWeights({"en": {}, "zh": {}})
    )
    assert outputs(kw.TfidfKeywordExtractor().fit(TEXTS)) != expected
    assert outputs(pickle.loads(data)) == expected


@pytest.mark.parametrize("name", ["textrank", "tfidf", "tags", "lda", "ranker"])
def test_keys_are_worked_out_again_from_the_strings(name, monkeypatch):
    """As if the release that saved had hashed every word in another way."""

    def scrambled(glossary):
        return replace(glossary, keys=glossary.keys * np.uint64(3))

    model = fitted(models()[name])
    expected = outputs(model)
    for part in (model, *dict(getattr(model, "extractors_", ())).values()):
        vars(part).update(
            {k: map_records(v, Glossary, scrambled) for k, v in vars(part).items()}
        )
    assert outputs(model) != expected
    with monkeypatch.context() as patch:
        patch.setattr(kw.base, "key_stamp", lambda: "another")
        data = pickle.dumps(model)
    assert outputs(pickle.loads(data)) == expected
