"""Imports of optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Name the extra to install if an import inside this block fails."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"sklearn_keywords.{extra} needs the optional extra "
            f"sklearn-keywords[{extra}]. "
            f'In a clone of the project, run: pip install ".[{extra}]"'
        ) from error
