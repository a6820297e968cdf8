"""48 short articles in four sections, half in each language, with gold keywords.

They were written for this project, and are model-labelled. The saved models of the
tests were fitted on them, so they must not change.
"""

from pathlib import Path

_FILE = Path(__file__).with_suffix(".txt")
_BLOCKS = _FILE.read_text(encoding="utf-8").strip().split("\n\n")
_HEADS, TEXTS = map(
    list, zip(*(block.split("\n", 1) for block in _BLOCKS), strict=True)
)
LABELS = [head.split(" | ")[0] for head in _HEADS]
KEYWORDS = [head.split(" | ")[1].split("; ") for head in _HEADS]
