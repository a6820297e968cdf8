import io
import json
import subprocess
import sys

import pytest

import sklearn_keywords as kw
from sklearn_keywords._cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_bytes("\ufeffcopper and zinc\r\n\r\n冰川\r\n".encode())
    (tmp_path / "stop.txt").write_text("zinc\n")
    (tmp_path / "gbk.txt").write_text("冰川", encoding="gbk")
    (tmp_path / "empty.txt").touch()


def test_a_table_of_files(capsys):
    main(["a.txt", "stop.txt", "--stop-words", "stop.txt", "-k", "2"])
    assert capsys.readouterr() == ("a.txt     冰川, copper\nstop.txt\n", "")


@pytest.mark.parametrize("method", ["textrank", "tfidf", "plsa", "lda"])
def test_json_lines(capsys, method):
    main(["a.txt", "--lines", "--method", method, "--format", "jsonl"])
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        {"document": "a.txt:1", "keywords": ["copper", "zinc"]},
        {"document": "a.txt:2", "keywords": []},
        {"document": "a.txt:3", "keywords": ["冰川"]},
    ]


def test_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("冰川".encode())))
    main([])
    assert capsys.readouterr().out == "-  冰川\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.txt", "absent.txt"),
        ("gbk.txt", "gbk.txt is not UTF-8"),
        ("empty.txt -m lda", "no word"),
        ("empty.txt --lines", "empty"),
        ("a.txt -k 0", "top_k"),
        ("a.txt --topics 3", "--method"),
        ("a.txt --method yake", "yake"),
    ],
)
def test_errors_are_one_line(capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), message in err) == ("", 1, True)


def test_version():
    printed = subprocess.check_output(
        [sys.executable, "-m", "sklearn_keywords", "--version"], text=True
    )
    assert printed == f"sklearn-keywords {kw.__version__}\n"


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_closed_stream_is_one_line(capsys, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        with pytest.raises(SystemExit, match="2"):
            main([])
    assert "put is closed" in capsys.readouterr().err


def test_a_text_without_keywords(capsys):
    main(["empty.txt"])
    assert capsys.readouterr() == ("empty.txt\n", "")


def test_json_lines_are_not_read_as_text(capsys, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "冰川，山谷"}) + "\n")
    with pytest.raises(SystemExit, match="2"):
        main(["-l", "a.jsonl"])
    assert "JSON Lines" in capsys.readouterr().err
