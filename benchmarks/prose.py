"""How much of the prose of real Markdown and HTML files reaches the analysis.

markdown-it and html5lib say what the prose is. The package uses neither.
"""

import argparse
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import html5lib
import numpy as np
from common import header, row
from markdown_it import MarkdownIt

import sklearn_keywords as kw
from sklearn_keywords._text.arrays.records import TOKEN

NOT_PROSE = {"script", "style", "pre", "code", "math", "rt", "rp", "iframe"}
ADDRESS = re.compile(r"\S*(?:://|www\.|\w@\w|\.(?:com|org|edu|gov|cn)\b)\S*")
INLINE = {"a", "b", "em", "i", "span", "strong", "sub", "u", "wbr", "font", "tt", "var"}


def words(text: str) -> Counter[str]:
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return Counter(re.findall(r"[a-z]{2,80}|[\u4e00-\u9fff]", visible.lower()))


def visible_text(element: Any) -> Iterator[str]:
    name = element.tag.rpartition("}")[2] if isinstance(element.tag, str) else None
    # A link may be a part of a word, or an item of a menu.
    gap = "" if name in INLINE or name is None else " "
    yield gap
    if name and name not in NOT_PROSE:
        yield element.text or ""
        for child in element:
            yield from visible_text(child)
    yield gap + (element.tail or "")


def share_read(path: Path) -> float | None:
    """Return the share of a file's prose words that lie in a token of the analysis."""
    text = path.read_text(encoding="utf-8", errors="replace")
    if "\0" in text:  # it is not UTF-8
        return None
    page = MarkdownIt("js-default", {"html": True}).render(text)
    tree = html5lib.parse(page if path.suffix == ".md" else text)
    wanted = words(ADDRESS.sub(" ", "".join(visible_text(tree))))
    if wanted.total() < 50:
        return None
    document = kw.TextAnalyzer().transform([text])[0, 0]
    spans = np.frombuffer(document.tokens, TOKEN)[["start", "end"]].tolist()
    found = words(" ".join(document.prose[start:end] for start, end in spans))
    return (wanted & found).total() / wanted.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--most", type=int, default=300, help="of a kind in a folder")
    options = parser.parse_args()
    header("files", "number", "mean", "below 99%", "worst")
    for suffix in (".md", ".html"):
        paths = []
        for folder in options.folders:
            found = sorted(
                each for each in folder.rglob(f"*{suffix}") if each.is_file()
            )
            paths += random.Random(0).sample(found, min(len(found), options.most))
        shares = {
            path: share for path in paths if (share := share_read(path)) is not None
        }
        low = sorted((path for path in shares if shares[path] < 0.99), key=shares.get)
        mean = np.mean(list(shares.values()))
        row(suffix, len(shares), f"{mean:.2%}", len(low), f"{min(shares.values()):.2%}")
        for path in low:
            print(f"{shares[path]:.2%} {path}")


if __name__ == "__main__":
    main()
