"""Imports run one way, those for types included."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import sklearn_keywords

ROOT = Path(sklearn_keywords.__file__).parent
#: Each imports only from those before it.
LAYERS = [
    *("_utils", "_text", "_persistence", "_corpus", "_ranking", "_graph", "_features"),
    *("_topics", "_evaluation", "_supervised", "_interface", "base", "_estimators"),
    "_reports",
]


def module_name(path):
    return ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{each.name}" for each in node.names)


IMPORTS = {
    module_name(path): {
        name for name in imported_by(path) if name.startswith("sklearn_keywords.")
    }
    for path in ROOT.rglob("*.py")
}


def layer(module):
    top = module.split(".")[1]
    return LAYERS.index(top) if top in LAYERS else len(LAYERS)


def test_no_modules_form_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= IMPORTS.keys()


def test_no_layer_knows_a_later_one():
    upward = [
        (module, name)
        for module, names in IMPORTS.items()
        for name in names
        if layer(name) > layer(module)
    ]
    assert not upward
