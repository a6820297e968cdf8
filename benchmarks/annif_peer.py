"""Annif's ensemble of MLLM and Omikuji, through its `annif` command.

Annif pins its dependencies, so install `annif[omikuji]` in an environment of its own.
"""

import subprocess
import time
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

SHARED = "language=en\nvocab=tags\nanalyzer=snowball(english)\nlimit=100\n"
PROJECTS = f"""
[mllm]
backend=mllm
{SHARED}
[omikuji]
backend=omikuji
{SHARED}
[both]
backend=ensemble
sources=mllm,omikuji
{SHARED}
"""


def annif_tags(
    texts: list[str], gold: list[list[str]], new_texts: list[str], k: int
) -> tuple[list[list[str]], float]:
    """Train, and return the new texts' tags and the seconds, less those of starting."""

    def run(command: str) -> float:
        start = time.perf_counter()
        arguments = ["annif", *command.split()]
        subprocess.run(arguments, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - start

    def write(name: str, lines: list[str]) -> None:
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")

    tags = list(dict.fromkeys(chain(*gold)))
    uris = {tag: f"<tag:{number}>" for number, tag in enumerate(tags)}
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "new").mkdir()
        write("projects.cfg", [PROJECTS])
        write("tags.tsv", [f"{uris[tag]}\t{' '.join(tag.split())}" for tag in tags])
        rows = [
            f"{' '.join(text.split())}\t{' '.join(map(uris.get, own))}"
            for text, own in zip(texts, gold, strict=True)
        ]
        write("train.tsv", rows)
        for number, text in enumerate(new_texts):
            write(f"new/{number}.txt", [text])
        commands = (
            "load-vocab --language en tags tags.tsv",
            "train --jobs 1 mllm train.tsv",
            "train --jobs 1 omikuji train.tsv",
            f"index --limit {k} both new",
        )
        seconds = sum(map(run, commands)) - len(commands) * run("list-projects")
        files = [folder / f"new/{number}.annif" for number in range(len(new_texts))]
        lines = [file.read_text(encoding="utf-8").splitlines() for file in files]
    return [[line.split("\t")[1] for line in own] for own in lines], seconds
