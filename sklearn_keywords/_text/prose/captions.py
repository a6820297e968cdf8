"""The marks that WebVTT puts inside the line of a caption."""

import re

from sklearn_keywords._text.prose.page import Draft

_TIME_STAMP = re.compile(r"<(?:\d{2,}:)?\d\d:\d\d\.\d{3}>")
_CLASS_TAG = re.compile(r"</c>|<c(?:\.[\w-]+)*>")


def remove_caption_marks(draft: Draft) -> None:
    text = draft.text
    marks = list(_TIME_STAMP.finditer(text))
    if marks or "</c>" in text:  # a lone <c> may be a type, as in vector<c>
        marks += _CLASS_TAG.finditer(text)
    for mark in marks:
        draft.skip(*mark.span())
