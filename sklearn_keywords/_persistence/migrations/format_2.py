"""From format 2, of release 0.2.0, to format 3."""

from sklearn_keywords._persistence.records import State


def _settings(old: State) -> State:
    return old | {"markup": "auto"}


def from_format_2(state: State) -> State:
    if "settings_" in state:  # a fitted TextAnalyzer
        state["settings_"] = _settings(state["settings_"])
    if isinstance(state.get("source_", {}).get("settings"), dict):
        source = state["source_"]
        state["source_"] = source | {"settings": _settings(source["settings"])}
    return state
