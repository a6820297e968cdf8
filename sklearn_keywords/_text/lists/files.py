"""Decode a user's file, and cut it into lines."""

import re
from collections.abc import Iterator


def decode_file(
    data: bytes, name: str, encoding: str = "UTF-8", mend: str = "Save it as UTF-8."
) -> str:
    """Return `data` as text, or raise an error that names the file and the `mend`."""
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise ValueError(f"{name} is not {encoding} ({error}). {mend}") from error
    if text.count("\0") > len(text) / 10:
        raise ValueError(
            f"{name} is not {encoding}: it is full of NULs, as UTF-16 is. {mend}"
        )
    return text


def lines_of(text: str) -> Iterator[str]:
    """Yield each line with its end. `str.splitlines` would cut at a form feed too."""
    return (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
