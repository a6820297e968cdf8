import json
import pickle
import re

import joblib
import numpy as np
import pytest
import skops.io
from numpy.testing import assert_allclose
from saved_models.write import FOLDER, TEXTS, fitted, models, outputs

import sklearn_keywords as kw
from sklearn_keywords import _saved


@pytest.fixture(params=[*models(), "default ranker"])
def model(request):
    return fitted(models().get(request.param, kw.KeywordRanker()))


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
@pytest.mark.parametrize("version", range(1, _saved.FORMAT_VERSION + 1))
class TestReleasedFormats:
    def test_what_was_learnt_is_kept(self, version, name):
        model, expected = saved(version, name)
        found = outputs(pickle.loads(pickle.dumps(model)))
        for part in ("columns", "topics"):
            assert found.get(part) == expected.get(part)
        assert_allclose(found.get("idf", 0), expected.get("idf", 0), atol=1e-5)
        if "accuracy" not in found and "feature_means" not in found:
            assert leaves(model) == leaves(models()[name])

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
@pytest.mark.parametrize("version", range(1, _saved.FORMAT_VERSION + 1))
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
        f"import sys; sys.path.append({str(FOLDER)!r})\n"
        "import joblib, json, write\n"
        "for mode in (None, 'r'):\n"
        "    print(json.dumps([write.outputs(m) for m in joblib.load('all', mode)]))"
    )
    assert list(map(json.loads, printed.splitlines())) == [expected, expected]
    assert "青柚云盘" in expected[-1]["keywords"][37]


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
        patch.setattr(_saved, "FORMAT_VERSION", 99)
        data = pickle.dumps(model)
    with pytest.raises(ValueError, match=r"format 99.*Upgrade"):
        pickle.loads(data)
