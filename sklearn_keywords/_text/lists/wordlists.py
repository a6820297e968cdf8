"""Read the lists of words that users give, as a collection or as a file."""

import operator
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias, cast

from sklearn_keywords._text.languages.language import pos_names
from sklearn_keywords._text.lists.files import decode_file
from sklearn_keywords._utils.params import InvalidParameterError

WordList: TypeAlias = Collection[str] | str | os.PathLike[str] | None


_LINE = re.compile(
    r"(?P<word>.+?)(?:\s+(?P<frequency>[0-9]{1,18}))?(?:\s+(?P<tag>[a-z]+))?"
)


def _read_lines(name: str, path: str | os.PathLike[str]) -> list[str]:
    try:
        data = Path(path).read_bytes()
    except FileNotFoundError as error:
        raise FileNotFoundError(
            f"{name}={os.fspath(path)!r} is read as a path, and there is no such file. "
            "To give words, pass a list."
        ) from error
    text = decode_file(data, f"The {name} file {os.fspath(path)!r}")
    return [line.strip() for line in text.splitlines() if line.strip()]


def _dictionary_entries(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Yield each word of a dictionary file, and whether its frequency is 0.

    A line in jieba's format is "word [frequency] [tag]". After a Chinese word or a
    tab that is plain, but "type 2 diabetes" and "vitamin d" are terms. So such an
    ending is dropped only if the file as a whole shows that it has these columns.
    """
    parsed = [cast(re.Match[str], _LINE.fullmatch(line)) for line in lines]
    plain = [each for each in parsed if _is_plain(each)]
    tags = {*pos_names(), *(each["tag"] for each in plain)} - {None}
    tagged = [each["tag"] in tags for each in parsed]
    counted = [
        bool(each["frequency"]) and (has_tag or not each["tag"])
        for each, has_tag in zip(parsed, tagged, strict=True)
    ]
    has_frequencies = all(counted) or any(each["frequency"] for each in plain)
    has_frequencies |= 2 * sum(map(operator.and_, counted, tagged)) >= len(lines)
    # "vitamin a" and "vitamin d" alone are no column of tags.
    has_tags = all(tagged) and any(
        _is_plain(each) or each["frequency"] or each["tag"][0] == "n" for each in parsed
    )
    for each, has_count in zip(parsed, counted, strict=True):
        if _is_plain(each) or has_tags or (has_count and has_frequencies):
            yield each["word"], not int(each["frequency"] or 1)
            if each["tag"] or _is_plain(each) or not int(each["frequency"]):
                continue
        # The 15 of "iPhone 15" may be either. In a text the longer reading wins.
        yield each[0], False


def _is_plain(line: re.Match[str]) -> bool:
    """Tell whether what follows a line's word cannot be a part of it."""
    rest = line[0][line.end("word") :]
    return bool(rest) and (line["word"][-1] >= "\u2e80" or rest[0] == "\t")


def _distinct(entries: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({str(entry).strip() for entry in entries} - {""}))


def _refuse_synonyms(name: str, words: Mapping[str, object]) -> None:
    """Refuse a mapping to other words. One to counts, as a Counter is, may pass."""
    for word, value in words.items():
        if isinstance(value, Collection):
            raise InvalidParameterError(
                f"{name} maps {word!r} to {value!r:.50}, but only its keys would be "
                "read. Pass a list of words. To make several spellings one keyword, "
                "use TextAnalyzer(synonyms={spelling: keyword})."
            )


def read_word_list(name: str, words: WordList) -> tuple[str, ...]:
    """Return the distinct entries of the parameter `name`, sorted."""
    if isinstance(words, str | os.PathLike):
        words = _read_lines(name, words)
    elif isinstance(words, Mapping):
        _refuse_synonyms(name, words)
    return _distinct(() if words is None else words)


def read_dictionary(words: WordList) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the words of `user_dict` to keep whole, and those to split."""
    if not isinstance(words, str | os.PathLike):
        return read_word_list("user_dict", words), ()
    splits = dict(_dictionary_entries(_read_lines("user_dict", words)))
    return (
        _distinct(word for word, split in splits.items() if not split),
        _distinct(word for word, split in splits.items() if split),
    )
