"""Decode a user's file."""


def decode_file(data: bytes, name: str) -> str:
    """Return UTF-8 `data` as text, or raise an error that says `name` is not."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"{name} is not UTF-8 ({error}). Save it as UTF-8.") from error
    if text.count("\0") > len(text) / 10:
        raise ValueError(
            f"{name} is not UTF-8: it is full of NULs, as UTF-16 is. Save it as UTF-8."
        )
    return text
