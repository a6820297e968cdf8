"""The `sklearn-keywords` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

from sklearn_keywords import __version__
from sklearn_keywords._estimators.analyzer import TextAnalyzer
from sklearn_keywords._estimators.lda import LDAKeywordExtractor
from sklearn_keywords._estimators.plsa import PLSATransformer
from sklearn_keywords._estimators.textrank import TextRankExtractor
from sklearn_keywords._estimators.tfidf import TfidfKeywordExtractor
from sklearn_keywords._text.files import decode_file

_METHODS = {
    "textrank": TextRankExtractor,
    "tfidf": TfidfKeywordExtractor,
    "plsa": PLSATransformer,
    "lda": LDAKeywordExtractor,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {_printable(message)}\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        "sklearn-keywords",
        description="Print the keywords of Chinese and English texts.",
    )
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        metavar="FILE",
        help="UTF-8 text; - or none is standard input",
    )
    add(
        "-l",
        "--lines",
        action="store_true",
        help="each line is a document, not each file",
    )
    add(
        "-m", "--method", choices=_METHODS, default="textrank", help="default: textrank"
    )
    add(
        "-k",
        "--top-k",
        type=int,
        default=10,
        metavar="N",
        help="keywords a document; default: 10",
    )
    add("--topics", type=int, metavar="N", help="topics for plsa and lda; default: 10")
    add("--stop-words", metavar="FILE", help="words to leave out, one a line")
    add("--user-dict", metavar="FILE", help="words to keep whole, one a line")
    add(
        "-f",
        "--format",
        choices=["table", "jsonl"],
        default="table",
        help="default: table",
    )
    add("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _printable(text: str) -> str:
    """Escape what could move a terminal's cursor."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _documents(files: Sequence[str], by_line: bool) -> Iterator[tuple[str, str]]:
    """Yield the name and the text of each document."""
    for name in files or ["-"]:
        if name == "-" and sys.stdin is None:
            raise ValueError("Standard input is closed. Name a file.")
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        text = decode_file(data, "Standard input" if name == "-" else name)
        if text.lstrip().startswith('{"') and text.partition("\n")[0].rstrip().endswith(
            "}"
        ):
            raise ValueError(
                f"{name} is JSON Lines. Pass its texts alone, as with jq -r."
            )
        if by_line:
            lines = enumerate(io.StringIO(text, newline=None), 1)
            yield from (
                (f"{name}:{number}", line.rstrip("\n")) for number, line in lines
            )
        else:
            yield name, text


def _report(options: argparse.Namespace) -> Iterator[str]:
    analyzer = TextAnalyzer(stop_words=options.stop_words, user_dict=options.user_dict)
    extractor: Any = _METHODS[options.method](analyzer=analyzer, top_k=options.top_k)
    if options.topics is not None:
        if not hasattr(extractor, "n_components"):
            raise ValueError("--topics needs --method plsa or --method lda.")
        extractor.set_params(n_components=options.topics)
    documents = list(_documents(options.files, options.lines))
    if not documents:
        raise ValueError("The input is empty.")
    names, texts = zip(*documents, strict=True)
    width = max(map(len, names))
    for name, keywords in zip(names, extractor.fit_predict(texts), strict=True):
        if options.format == "jsonl":
            yield json.dumps(
                {"document": name, "keywords": keywords}, ensure_ascii=False
            )
        else:
            yield _printable(f"{name:{width}}  {', '.join(keywords)}".rstrip())


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command."""
    parser = _parser()
    options = parser.parse_args(arguments)
    if sys.stdout is None:
        parser.error("Standard output is closed.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        for line in _report(options):
            print(line)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, ValueError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130)
