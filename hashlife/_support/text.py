"""Text for a terminal, a table or a file's header."""

import unicodedata
from collections.abc import Iterable, Sequence

_LONGEST_WORD = 60


def one_line(text: str) -> str:
    """Text with no line break, terminal escape or other control character."""
    return "".join(
        " " if char.isspace() else "\ufffd" if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char
        for char in text
    )


def shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_WORD else word[: _LONGEST_WORD - 3] + "..."


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """The words as a list in prose, such as "a, b and c"."""
    return f" {conjunction} ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], right_aligned: int = 0) -> list[str]:
    """Plain columns, of which the first `right_aligned` are numbers."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if number < right_aligned else cell.ljust(width)
            for number, (cell, width) in enumerate(zip(line, widths, strict=True))
        ).rstrip()
        for line in lines
    ]


def csv_cell(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key}={count}" for key, count in value.items() if count is not None)
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], dict) else " ").join(map(csv_cell, value))
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return "" if value is None else str(value)
    # A spreadsheet would run text that starts like a formula.
    text = one_line(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def explain(error: BaseException) -> str:
    """An error's cause, in words for a user."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or ("out of memory" if isinstance(error, MemoryError) else type(error).__name__)
