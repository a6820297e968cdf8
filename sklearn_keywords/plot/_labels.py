"""Draw users' words as plain text, in a font that has their characters."""

import warnings
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager

_FIRST_CJK = "\u2e80"


@cache
def _chinese_font() -> str | None:
    """Search the files themselves: matplotlib's list misses fonts installed later."""
    paths = sorted(
        font_manager.findSystemFonts(), key=lambda p: ("SansCJK-Regular" not in p, p)
    )
    for path in paths:
        try:
            font = font_manager.get_font(path)
        except (OSError, RuntimeError):
            continue
        if (
            all(font.get_char_index(ord(char)) for char in "a词詞")
            and "Last" not in path
        ):
            return path
    return None


class Labels:
    """How to draw a set of labels: pass `style` to matplotlib with `shown(label)`."""

    def __init__(self, labels: Iterable[str]) -> None:
        self.style: dict[str, Any] = {"parse_math": False, "usetex": False}
        self._lacks_font = False
        if max("".join(labels), default="") < _FIRST_CJK:
            return
        if path := _chinese_font():
            self.style["fontproperties"] = font_manager.FontProperties(fname=Path(path))
            return
        self._lacks_font = True
        warnings.warn(
            "No font with Chinese characters is installed, so they show as boxes. "
            "Install Noto Sans CJK; on Debian and Ubuntu: apt-get install "
            "fonts-noto-cjk",
            stacklevel=3,
        )

    def shown(self, label: str) -> str:
        """Put in the boxes here, or matplotlib warns once for each character."""
        if not self._lacks_font:
            return label
        return "".join(char if char < _FIRST_CJK else "□" for char in label)
