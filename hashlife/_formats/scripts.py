"""Finds the commands by which a file asks another program to add cells. None of them is carried out."""

import re

from hashlife._formats.source import Source, excerpt
from hashlife._support.regex import regex

_XLIFE_INCLUDE = regex(rb"^[ \t]*+#I[ \t]++\S++(?:(?:[ \t]++[-+]?\d++){2}|[-+\d \t]*+$).*", re.MULTILINE)
_VIEWER_SCRIPT = regex(rb"\[\[(?=[\sA-Z])(.*?)(?:\]\]|\Z)", re.DOTALL)
_CAPTION = regex(rb'"[^"]*"')
_PLACING_COMMAND = regex(rb"(?<!\S)(?:PASTE|RANDOMIZE2?|RANDCELLS)(?!\S)")


def refuse_includes(source: Source) -> None:
    """Refuses an Xlife file with `#I` lines, since the pattern is built of the parts that they include."""
    if include := source.find(_XLIFE_INCLUDE, b"#"):
        raise source.error(
            include.start(),
            f"{excerpt(include[0].strip())} includes another pattern, and Xlife's #I is not supported: "
            "save the whole pattern as RLE",
        )


def viewer_script_warning(source: Source) -> tuple[int, str] | None:
    """The place and the words of a warning, if a LifeViewer script would change the cells."""
    for script in source.find_all(_VIEWER_SCRIPT, b"[]"):
        if commands := sorted(set(_PLACING_COMMAND.findall(_CAPTION.sub(b"", script[1])))):
            names = b" and ".join(commands).decode()
            return script.start(), f"the cells that the LifeViewer script sets with {names} were not placed"
    return None
