"""Read the data files of this package and of its dependencies."""

from importlib.util import find_spec
from pathlib import Path


def read_installed(package: str, name: str) -> str:
    """Read a package's file without importing it: textblob takes a second."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"sklearn-keywords needs {package}: install it.")
    return (Path(spec.origin).parent / name).read_text(encoding="utf-8")
