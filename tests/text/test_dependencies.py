"""What this package assumes of files and behaviour that are not public API."""

import opencc
import rjieba

from sklearn_keywords._text.arrays import characters
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.strings import encode
from sklearn_keywords._text.languages.en import lexicon
from sklearn_keywords._text.languages.resources import read_installed


def test_textblobs_files():
    assert (lexicon._tags()["glacier"], lexicon._tags()["rose"]) == ("NN", "VBD")
    assert int(lexicon._frequencies()["water"]) > int(lexicon._frequencies()["copper"])


def test_jiebas_files():
    for name, n_fields in (("dict.txt", 3), ("analyse/idf.txt", 2)):
        lines = read_installed("jieba", name).splitlines()
        assert len(lines) > 250_000
        assert {len(line.split()) for line in lines} == {n_fields}


def test_rjieba_returns_every_character():
    text = "T恤  4S店 𠀀𠀁冰川〇々 É "
    assert "".join(rjieba.Jieba().cut(text)) == text


def test_opencc_keeps_lengths():
    """Offsets rely on it, for each character and for each word."""
    convert = opencc.OpenCC("t2s").convert
    han = "".join(
        map(
            chr,
            [*range(0x3400, 0x4DC0), *range(0x4E00, 0xA000), *range(0x20000, 0x2A6E0)],
        )
    )
    words = " ".join(read_installed("jieba", "dict.txt").split()[::3])
    for text in (han, opencc.OpenCC("s2t").convert(words)):
        assert len(convert(text)) == len(text)
    assert characters.fold(encode("電\0")).kinds[0] == r.TRADITIONAL_HANZI
