import json
import pickle
import re
from pathlib import Path

import joblib
import pytest
import skops.io
from numpy.testing import assert_allclose
from sample import KEYWORDS, TEXTS
from saved_models.write import models, outputs

import sklearn_keywords as kw
from sklearn_keywords import _saved

FOLDER = Path(__file__).with_name("saved_models")


@pytest.fixture(params=[*models(), "default ranker"])
def model(request):
    return models().get(request.param, kw.KeywordRanker()).fit(TEXTS, KEYWORDS)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("name", models())
@pytest.mark.parametrize("version", range(1, _saved.FORMAT_VERSION + 1))
def test_every_released_format_opens(version, name):
    path = FOLDER / f"format_{version}" / f"{name}.joblib"
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    model = joblib.load(path)
    found = outputs(model)
    assert found["text"] == expected["text"]
    assert_allclose(found.get("features", 0), expected.get("features", 0), atol=1e-4)
    if hasattr(model, "partial_fit"):
        assert model.partial_fit(["glacier"]).n_documents_ == len(TEXTS) + 1


def test_a_new_process_gives_the_same_without_the_files(tmp_path, run_python):
    words = tmp_path / "words.txt"
    words.write_text("青柚云盘 10 nz\n", encoding="utf-8")
    saved = models() | {
        "file": kw.TextRankExtractor(analyzer=kw.TextAnalyzer(user_dict=words))
    }
    joblib.dump(
        [model.fit(TEXTS, KEYWORDS) for model in saved.values()], tmp_path / "all"
    )
    expected = list(map(outputs, saved.values()))
    words.unlink()
    printed = run_python(
        f"import sys; sys.path.append({str(FOLDER)!r})\n"
        "import joblib, json, write\n"
        "for mode in (None, 'r'):\n"
        "    print(json.dumps([write.outputs(m) for m in joblib.load('all', mode)]))"
    )
    assert list(map(json.loads, printed.splitlines())) == [expected, expected]
    assert "青柚云盘" in expected[-1]["text"][0][0]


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
