"""Chinese segmenters, each private to one set of user words."""

import warnings
from collections.abc import Callable
from functools import lru_cache

Segmenter = Callable[[str], list[str]]

# A user's word should also beat a common word that overlaps it.
_LEAST_FREQUENCY = 2000


def _rjieba(words: tuple[str, ...]) -> Segmenter:
    import rjieba

    # Never rjieba.cut: other code in the process may have added words to it.
    jieba = rjieba.Jieba()
    for word in words:
        jieba.add_word(word, max(jieba.suggest_freq(word), _LEAST_FREQUENCY), None)
    return jieba.cut


def _jieba(words: tuple[str, ...]) -> Segmenter:
    # Its source has escapes and imports that newer Pythons warn about.
    with warnings.catch_warnings(action="ignore"):
        import jieba

    tokenizer = jieba.Tokenizer()
    # Tokenizer.initialize would log, and write a cache to the temporary folder.
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    for word in words:
        tokenizer.add_word(word, max(tokenizer.suggest_freq(word), _LEAST_FREQUENCY))
    return tokenizer.lcut


SEGMENTERS = {"rjieba": _rjieba, "jieba": _jieba}


@lru_cache(maxsize=4)
def load_segmenter(name: str, words: tuple[str, ...]) -> Segmenter:
    return SEGMENTERS[name](words)
