import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import joblib
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw
from sklearn_keywords._cli import main
from sklearn_keywords._corpus.files import Layout, read_documents


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_bytes("\ufeffcopper and zinc\r\n\r\n冰川\r\n".encode())
    (tmp_path / "stop.txt").write_text("zinc\n")
    (tmp_path / "gbk.txt").write_text("冰川", encoding="gbk")
    (tmp_path / "empty.txt").touch()


def test_a_table_of_files(capsys):
    main(["a.txt", "stop.txt", "--stop-words", "stop.txt", "-k", "2"])
    assert capsys.readouterr() == ("a.txt     copper, 冰川\nstop.txt\n", "")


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
    assert "--column, out of: text" in capsys.readouterr().err


def documents(capsys, *arguments):
    main([*arguments, "-f", "jsonl"])
    return [
        tuple(json.loads(line).values())
        for line in capsys.readouterr().out.splitlines()
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", 'id,text\n007,"冰川,\n"\nb,tin\n'),
        ("t.csv", "\ufeffExport of May\r\n\r\n ID ;Text\r\n007;冰川\r\n;\r\nb;tin"),
        ("t.csv", "sep=;\rtext;id\r冰川;007\rtin;b\r"),
        ("t.tsv", "id\ttext\n007\t冰川,\nb\ttin\n"),
        (
            "t.txt",
            '{"id": "007", "text": "\\u51b0\\u5ddd"}\n\n{"text": "tin", "id": "b"}',
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_tables(capsys, tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    found = documents(
        capsys, name, "--column", "text", "--id", "id", "--encoding", encoding
    )
    assert found == [("007", ["冰川"]), ("b", ["tin"])]


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("id,text\n1,tin", "", "out of: id, text"),
        ("id,text\n1,tin", "--column body", "only: id, text"),
        ("id,text\n1,tin, zinc", "--column text", "Line 2 .* 3 cells"),
        ('id,text\n1,"tin\n2,zinc', "--column text", "no proper row"),
        ("id,text\n1,tin", "--column text --id url", "no column 'url'"),
        ('[{"text": "tin"}, 7]', "--column text", "Item 2 .* no JSON object"),
        ('[{"text": "tin"},\n{"text"]', "--column text", "not JSON.* line 2"),
        (
            'id\ttext\n1\t"tin\nlead\n2\tzinc',
            "--column text",
            "Line 2 .* no proper row",
        ),
        ("text,text\na,b", "--column text", "more than one"),
        ('{"text": "tin"}\n{"text"', "--column text", "Line 2 .* not JSON"),
        ("id,text\n1,tin", "--column text --encoding klingon", "klingon"),
        ("id,text\n1,tin", "--column text --model t.csv", "does not open"),
    ],
)
def test_bad_tables(capsys, tmp_path, content, arguments, message):
    (tmp_path / "t.csv").write_text(content)
    with pytest.raises(SystemExit, match="2"):
        main(["t.csv", *arguments.split()])
    assert re.search(message, capsys.readouterr().err)


def test_a_folder(capsys, tmp_path):
    for name, text in {
        "d/b.txt": "tin",
        "d/a/c.md": "zinc",
        "d/.git/x": "lead",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert documents(capsys, "d") == [
        (str(Path("d/a/c.md")), ["zinc"]),
        (str(Path("d/b.txt")), ["tin"]),
    ]


@pytest.mark.parametrize("wrap", [make_pipeline, FrozenEstimator])
def test_a_saved_model_and_its_scores(capsys, wrap):
    model = kw.TextRankExtractor(allowed_keywords=["zinc"]).fit(["tin"])
    joblib.dump(wrap(make_pipeline(kw.TextAnalyzer(), model)), "model")
    score = model.extract([Path("a.txt").read_text("utf-8")])[0][0].score
    ((_, keywords, scores),) = documents(
        capsys, "a.txt", "--model", "model", "--scores"
    )
    assert (keywords, scores) == (["zinc"], [round(score, 4)])


def test_a_saved_pipeline_gives_its_vectorizers_words(capsys):
    model = make_pipeline(CountVectorizer(), kw.LDAKeywordExtractor(2))
    joblib.dump(model.fit(["zinc tin", "tea rice"]), "model")
    assert documents(capsys, "stop.txt", "--model", "model") == [("stop.txt", ["zinc"])]


def test_a_csv_cell_never_becomes_a_formula(capsys, tmp_path):
    (tmp_path / "t.csv").write_text('id,text\n"=SUM(1,2)",tin\n@a,\n')
    main(["t.csv", "--column", "text", "--id", "id", "-f", "csv"])
    assert list(csv.reader(capsys.readouterr().out.splitlines())) == [
        ["document", "rank", "keyword"],
        ["'=SUM(1,2)", "1", "tin"],
        ["'@a", "", ""],
    ]


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("t.csv", "review\ntin\nPixel 8 | Review\n", ["tin", "Pixel 8 | Review"]),
        ("t.csv", "review\na;review\nreview\n", ["a;review", "review"]),
        ("t.csv", "id,review\n1,tin\nid,review\n2,zinc\n", ["tin", "zinc"]),
        ("t.csv", '"Sent\non",review\n1,tin\n', ["tin"]),
        ("t.tsv", "review\ntin, zinc\nlead\n", ["tin, zinc", "lead"]),
        ("t.tsv", "id,review\n1,tin\n", ["tin"]),
        (
            "t.tsv",
            'id\treview\n1\t"Good\n2\ttin\n3\tis 6"\n',
            ['"Good', "tin", 'is 6"'],
        ),
        ("t.txt", 'review\tid\n"Good" tin\t1\n"a ""b"""\t2\n', ['"Good" tin', 'a "b"']),
        ("t.tsv", 'review\n"Good\ntin\nis 6"\n', ['"Good', "tin", 'is 6"']),
        ("t.tsv", 'review\n"Good\n"a" b\nis 6"\n', ['"Good', '"a" b', 'is 6"']),
        ("t.json", '[\n {"review": "tin"},\n {"review": NaN}\n]', ["tin", ""]),
        ("t.txt", '[{"review": "tin"}, {"Review": null}]', ["tin", ""]),
        ("t.jsonl", '{"review": NaN}\n{"review": "NaN"}', ["", "NaN"]),
    ],
)
def test_every_row_is_read(name, content, texts):
    Path(name).write_bytes(content.encode())
    found = read_documents([name], Layout(False, ["review"], None, "utf-8"))
    assert [text for _, text in found] == texts


@pytest.mark.parametrize("n_columns", [1, 2])
@pytest.mark.parametrize("dialect", ["excel", "excel-tab"])
def test_a_spreadsheets_quoted_cells(dialect, n_columns):
    texts = ["two\nlines", 'a 6" screen', "a\ttab, and\na line", '"Good']
    name = "t.csv" if dialect == "excel" else "t.tsv"
    with open(name, "w", newline="") as file:
        rows = [[text, "x"][:n_columns] for text in ["review", *texts]]
        csv.writer(file, dialect).writerows(rows)
    found = read_documents([name], Layout(False, ["review"], None, "utf-8"))
    assert [text for _, text in found] == texts


@pytest.mark.parametrize(
    ("encoding", "hint"),
    [("utf-16", "utf-16"), ("utf-16-le", "utf-16"), ("gbk", "gb18030")],
)
def test_the_hint_fits_the_encoding(capsys, encoding, hint):
    Path("t.txt").write_text("tin 冰川", encoding=encoding)
    with pytest.raises(SystemExit, match="2"):
        main(["t.txt"])
    assert capsys.readouterr().err.endswith(f"--encoding {hint}.\n")


@pytest.mark.parametrize("name", ["张\u3000三", "a\xa0b", "two\nlines", "a\tb"])
def test_csv_holds_the_data_as_it_was(capsys, name):
    word = "کتاب\u200cخانه"
    Path("t.jsonl").write_text(json.dumps({"id": name, "text": word}))
    main(["t.jsonl", "--column", "text", "--id", "id", "-f", "csv"])
    assert list(csv.reader(io.StringIO(capsys.readouterr().out)))[1:] == [
        [name, "1", word]
    ]


def test_a_table_escapes_only_what_upsets_a_terminal(capsys):
    record = {"id": "张\u3000三\x1b\n\u202e", "text": "tin"}
    Path("t.jsonl").write_text(json.dumps(record))
    main(["t.jsonl", "--column", "text", "--id", "id"])
    assert capsys.readouterr().out == "张\u3000三\\x1b\\n\\u202e  tin\n"
