"""From format 2, of release 0.2.0, to format 3."""

import numpy as np

from sklearn_keywords._utils.records import State, flat

# The languages of format 2, by their numbers.
_CODES = """en zh other af ar bg bn br ca cs da de el eo es et eu fa fi fr ga gl gu ha
    he hi hr hu hy id it ja ko ku la lt lv mr ms nl no pl pt ro ru sk sl so st sv sw th
    tl tr uk ur vi yo zu"""
_LEAST_SHARE = 0.08


def _corpus_languages(word_counts: State) -> tuple[str, ...]:
    """Return the languages that the corpus's words were read in, commonest first."""
    numbers = np.asarray(word_counts["glossary"]["languages"])
    numbers = np.where(numbers == 1, 0, numbers)  # Chinese counts as English
    counts = np.bincount(numbers, word_counts["occurrences"])
    codes = tuple(
        _CODES.split()[number]
        for number in np.argsort(-counts, kind="stable")
        if counts[number] >= _LEAST_SHARE * counts.sum()
    )
    return () if codes == ("en",) else codes


def _settings(old: State, word_counts: State | None = None) -> State:
    detects = old["language"] == "auto" and old["detects_languages"]
    languages = _corpus_languages(word_counts) if word_counts and detects else ()
    return old | {"markup": "auto", "corpus_languages": languages}


def _renamed(name: str) -> str:
    """Format 2 took a large share of the documents for boilerplate."""
    return name.replace("boilerplate", "common_share")


def _weights(old: State) -> State:
    """Give asides a weight: format 2 never saw them as candidates."""
    return {
        code: own
        | {
            "traits": own.get("traits", {}) | {"aside": -6.0},
            "evidence": {_renamed(k): v for k, v in own.get("evidence", {}).items()},
        }
        for code, own in old.items()
    }


def _scoring(old: State, is_ranker: bool) -> State:
    shortlist = None
    if is_ranker:
        shortlist = flat("Shortlist", fewest=40, most=150, for_each_keyword=1)
    elif old["shortlists"]:
        shortlist = flat("Shortlist", fewest=60, most=60, for_each_keyword=3)
    kept = "model_weight", "position_weight", "phrase_weight", "allowed_keywords"
    return flat(
        "Scoring",
        weights=flat(
            "RankingWeights", by_language=_weights(old["weights"]["by_language"])
        ),
        seeds=flat("Seeds", words=old["seed_words"], weight=old["seed_weight"]),
        shortlist=shortlist,
        # Rules chose the candidates: whole ones, and for a ranker all but fragments.
        worst_standing=2 if is_ranker else 0,
        **{name: old[name] for name in kept},
    )


def _ranking(old: State, state: State) -> State:
    if old["textbook"]:
        units = "words"
        if "walk_" in state:
            units = "runs"
        elif "encoder_" in state:
            units = "candidates"
        is_subclass = not state.keys() & {"walk_", "weighting_", "topics_"}
        return flat("TextbookRanking", units=units, adds_own_scores=is_subclass)
    if "settings" not in state["source_"]:
        return flat("MatrixRanking")
    return flat("WeightedRanking", overlap_penalty=old["overlap_penalty"])


def from_format_2(state: State) -> State:
    if "settings_" in state:  # a fitted TextAnalyzer
        state["settings_"] = _settings(state["settings_"])
    if isinstance(state.get("source_", {}).get("settings"), dict):
        source = state["source_"]
        settings = _settings(source["settings"], state["word_counts_"])
        state["source_"] = source | {"settings": settings}
    if "ranking_" in state:
        old = state["ranking_"]
        state["scoring_"] = _scoring(old, is_ranker="classifier_" in state)
        state["ranking_"] = _ranking(old, state)
    if state.get("phrase_counts_"):
        none = flat(
            "KeyCounts", keys=np.zeros(0, np.uint64), counts=np.zeros(0, np.int32)
        )
        state["phrase_counts_"] |= {
            "contexts": none,
            "strings": flat("StringCounts", documents=none),
        }
    if "classifier_features_" in state:
        state["classifier_features_"] = [
            name.replace("__boilerplate_", "__common_share_")
            for name in state["classifier_features_"]
        ]
    return state
