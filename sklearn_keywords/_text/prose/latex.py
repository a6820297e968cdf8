"""LaTeX documents, and formulas in any document."""

import re

from sklearn_keywords._text.prose.page import Draft

_STYLED = re.compile(r"\\(?:emph|text[a-z]{2}|underline|mbox)\{([^{}]*+)\}")
# An environment that holds no prose, a command whose argument is none, or any command.
_COMMAND = re.compile(
    r"""\\ (?:
    begin\{ (?P<name> equation|align|eqnarray|gather|verbatim|lstlisting ) \*?\}
        (?: [^\\]++ | \\(?!begin\{(?P=name)|end\{(?P=name)) )*+ \\end\{ (?P=name) \*?\}
    | (?: cite[a-z]* | [a-zC]*ref | label | begin | end | url | input | usepackage
          | documentclass | includegraphics | bibliography[a-z]* )
        \*? (?:\[[^\]\n]{0,100}\]){0,2} \{ [^{}]{0,300} \}
    | [A-Za-z]+ )""",
    re.VERBOSE,
)
# Of two prices, as in "$5 or $6", the second $ comes before a digit.
_DELIMITED = re.compile(
    r"""\$\$ [^$]{1,1000} \$\$ | \$ [^$\s] [^$\n]{0,300} (?<!\s) \$ (?![A-Za-z0-9])
    | \\\[ (?: [^\\]++ | \\[^\[\]] )*+ \\\] | \\\( (?: [^\\]++ | \\[^()] )*+ \\\)""",
    re.VERBOSE,
)
_is_mathematical = re.compile(r"\\[A-Za-z]|[\^_=]|^\W+[A-Za-z]\W+$").search
_COMMAND_OR_WORD = re.compile(r"\\[A-Za-z]+(?:\{\w*\})?|([^\W\d_]{3,}|[\u3400-\u9fff])")


def read_latex(draft: Draft) -> None:
    """Remove the commands, and keep the prose in their arguments."""
    remove_formulas(draft)
    for styled in _STYLED.finditer(draft.text):
        draft.skip(styled.start(), styled.start(1))
        draft.skip(styled.end(1), styled.end())
    for command in _COMMAND.finditer(draft.text):
        draft.blank(*command.span())


def remove_formulas(draft: Draft) -> None:
    """Remove delimited mathematics, unless it holds a word and so may be prose."""
    for formula in _DELIMITED.finditer(draft.text):
        if not _is_mathematical(formula[0]):
            continue
        if not any(_COMMAND_OR_WORD.findall(formula[0])):
            draft.blank(*formula.span())
        elif "{" in formula[0]:
            draft.set_aside(*formula.span())
