"""Decode a user's file."""


def decode_file(
    data: bytes, name: str, encoding: str = "UTF-8", mend: str = "Save it as UTF-8."
) -> str:
    """Return `data` as text, or raise an error that names the file and the `mend`."""
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise ValueError(f"{name} is not {encoding} ({error}). {mend}") from error
    if text.count("\0") > len(text) / 10:
        raise ValueError(
            f"{name} is not {encoding}: it is full of NULs, as UTF-16 is. {mend}"
        )
    return text
