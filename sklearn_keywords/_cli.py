"""The `sklearn-keywords` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

import joblib

from sklearn_keywords import __version__
from sklearn_keywords._corpus.files import Layout, read_documents
from sklearn_keywords._estimators.lda import LDAKeywordExtractor
from sklearn_keywords._estimators.plsa import PLSATransformer
from sklearn_keywords._estimators.textrank import TextRankExtractor
from sklearn_keywords._estimators.tfidf import TfidfKeywordExtractor
from sklearn_keywords._estimators.topic_model import TopicModel
from sklearn_keywords._interface.analyzer import TextAnalyzer
from sklearn_keywords._reports.formats import FORMATS, Results, printable
from sklearn_keywords._reports.table import fitted_extractor
from sklearn_keywords._utils.pipelines import input_names

_METHODS = {
    "textrank": TextRankExtractor,
    "tfidf": TfidfKeywordExtractor,
    "plsa": PLSATransformer,
    "lda": LDAKeywordExtractor,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {printable(message)}\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        "sklearn-keywords",
        description="Print the keywords of Chinese and English texts.",
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {__version__}"
    )
    add = parser.add_argument_group("input").add_argument
    add(
        "files",
        nargs="*",
        metavar="FILE",
        help="a text, a table or a folder; - or none is standard input",
    )
    add("-l", "--lines", action="store_true", help="each line is a document")
    add(
        "--column",
        action="append",
        metavar="NAME",
        help="the text in CSV, TSV or JSON; repeat it for a title and a body",
    )
    add("--id", metavar="NAME", help="the column that names each document")
    add("--encoding", default="UTF-8", help="such as gb18030; default: UTF-8")

    add = parser.add_argument_group("keywords").add_argument
    add("-m", "--method", choices=_METHODS, help="default: textrank")
    add("-k", "--top-k", type=int, metavar="N", help="for a document; default: 10")
    add("--topics", type=int, metavar="N", help="topics for plsa and lda; default: 10")
    add("--stop-words", metavar="FILE", help="words to leave out, one a line")
    add("--user-dict", metavar="FILE", help="words to keep whole, one a line")
    add(
        "--model",
        metavar="FILE",
        help="apply a model saved with joblib; this runs any code in the file",
    )

    add = parser.add_argument_group("output").add_argument
    add("-f", "--format", choices=FORMATS, default="table", help="default: table")
    add("--scores", action="store_true", help="write each keyword's score too")
    return parser


def _new_extractor(options: argparse.Namespace) -> Any:
    analyzer = TextAnalyzer(stop_words=options.stop_words, user_dict=options.user_dict)
    extractor: Any = _METHODS[options.method or "textrank"](analyzer=analyzer)
    if options.topics is not None:
        if not hasattr(extractor, "n_components"):
            raise ValueError("--topics needs --method plsa or --method lda.")
        extractor.set_params(n_components=options.topics)
    return extractor


def _saved_model(options: argparse.Namespace) -> Any:
    for name in ("method", "topics", "stop_words", "user_dict"):
        if getattr(options, name) is not None:
            raise ValueError(
                f"--{name.replace('_', '-')} cannot change a saved --model."
            )
    try:
        return joblib.load(options.model)
    except Exception as error:  # unpickling can raise anything
        raise ValueError(
            f"{options.model} does not open as a model: {error}"
        ) from error


def _results(options: argparse.Namespace) -> Results:
    if options.id and not options.column:
        raise ValueError("--id needs --column.")
    layout = Layout(options.lines, options.column or (), options.id, options.encoding)
    extractor = _saved_model(options) if options.model else _new_extractor(options)
    if not (documents := list(read_documents(options.files or ["-"], layout))):
        raise ValueError("The input is empty.")
    names, texts = zip(*documents, strict=True)
    words: dict[str, str] = {}
    if options.model:
        column_names = input_names(extractor)
        extractor, texts = fitted_extractor(extractor, texts)
        if isinstance(extractor, TopicModel):
            # After a vectorizer, the model knows its words only as x0, x1 and so on.
            named = extractor.word_names(column_names)
            words = dict(zip(extractor.word_names(), named, strict=True))
    if options.top_k is not None:
        extractor.set_params(top_k=options.top_k)
    if not options.scores:
        predict = extractor.predict if options.model else extractor.fit_predict
        return [
            (name, [words.get(each, each) for each in keywords], None)
            for name, keywords in zip(names, predict(texts), strict=True)
        ]
    found = (extractor if options.model else extractor.fit(texts)).extract(texts)
    return [
        (name, [each.text for each in keywords], [each.score for each in keywords])
        for name, keywords in zip(names, found, strict=True)
    ]


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command."""
    parser = _parser()
    options = parser.parse_args(arguments)
    if sys.stdout is None:
        parser.error("Standard output is closed.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        for line in FORMATS[options.format](_results(options)):
            print(line)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, ValueError, LookupError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130)
