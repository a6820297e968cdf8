"""Every example in the manual, the READMEs and the docstrings."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import sklearn_keywords as kw

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
EXAMPLES = {
    name: text
    for name, text in [
        *((page.name, page.read_text(encoding="utf-8")) for page in PAGES),
        *(
            (name, getattr(module, name).__doc__)
            for module in (kw, kw.metrics, kw.datasets)
            for name in module.__all__
        ),
    ]
    if ">>>" in text
}
COMMANDS = re.findall(
    r'\$ echo "(.*)" \| sklearn-keywords(.*)\n(.*\n)',
    (ROOT / "docs" / "command.md").read_text(encoding="utf-8"),
)


@pytest.mark.filterwarnings("ignore:No font with Chinese")
@pytest.mark.parametrize("name", EXAMPLES)
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    text = EXAMPLES[name].replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(test)
    plt.close("all")
    assert (failed, attempted) == (0, text.count(">>> "))


@pytest.mark.parametrize(("text", "options", "expected"), COMMANDS)
def test_commands(text, options, expected):
    command = [sys.executable, "-m", "sklearn_keywords", *shlex.split(options)]
    assert subprocess.check_output(command, input=text, encoding="utf-8") == expected


def test_the_quickstart(run_python):
    examples = ROOT / "docs" / "examples"
    printed = run_python("import quickstart", PYTHONPATH=str(examples))
    assert "energy: 电网" in printed
    assert "cooking: Bake" in printed
