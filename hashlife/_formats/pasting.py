"""Undoes how a pattern was pasted: quoting, forum tags, Markdown, terminal colours and typography.

A line that holds only a tag or a fence becomes a bare fence, which ends the data in every format. Where a row
shares its line with the opening tag, a form feed takes the tag's place, so that the lines keep their numbers.
"""

import re

from hashlife._support.regex import regex

BLOCK_START = b"\f"
_MARKS = b"[<>`\xe2"  # the last begins an ellipsis or a dash
_MARKED_LINE = regex(rb"^[^\n\[<>`\xe2]*+[\[<>`\xe2].*", re.MULTILINE)
_COLOUR_CODE = regex(rb"\x1b\[[\d;]*[mK]")
_QUOTING = regex(rb"[ \t>]*> ?")
_OPENING = regex(rb"(?:[\[<](?:code|pre|tt)(?:[= ][^\]>]{0,200})?[\]>])+", re.IGNORECASE)
_CLOSING = regex(rb"[\[<]/(?:code|pre|tt)[\]>]", re.IGNORECASE)
_OTHER_TAG = regex(rb"\[/?(?:quote|spoiler|size|font|color|b|i)(?:[= ][^\]]{0,200})?\]", re.IGNORECASE)
_ROW = regex(rb"[-.*OoXx#\d][-.*OoXx#\d,; \t]*+(?:$|[\[<]/)")
_ROW_OF_HASHES = regex(r"\s*+(?:[#. ]|…)++(?:$|`|[\[<]/)".encode())
_FENCE = regex(rb"\s*```+ ?(?![\dboO]+\s*$|x[spq]\d)[\w-]*\s*")
_INLINE_PATTERN = regex(rb"`([^`]*[boA$]!|x[spq]\d+_\w+)`")
_TYPOGRAPHY = {"…": "...", "−": "-", "–": "-", "‑": "-"}


def has_wrapping(text: bytes) -> bool:
    start = 1 if text.startswith(b"[M2]") else 0  # a macrocell file's own bracket is no tag
    return any(text.find(mark, start) >= 0 for mark in _MARKS)


def unwrap(text: bytes) -> bytes:
    return _MARKED_LINE.sub(lambda line: _unwrap_line(line[0]), text) if has_wrapping(text) else text


def _unwrap_line(line: bytes) -> bytes:
    line = _COLOUR_CODE.sub(b"", line)
    if quoting := _QUOTING.match(line):
        line = line[quoting.end() :]
    if _is_comment(line) or not line.strip():
        return line
    if _FENCE.fullmatch(line):
        return b"```"
    if (opening := _OPENING.search(line)) and b"$" not in line[: opening.start()]:
        line = line[opening.end() :]
        line = BLOCK_START + line if _ROW.match(line) else line
    line = _OTHER_TAG.sub(b"", _CLOSING.split(line, maxsplit=1)[0])
    if _is_comment(line):
        return line
    if (inline := _INLINE_PATTERN.search(line)) and b"$" not in line[: inline.start()]:
        line = inline[1]
    for typeset, typed in _TYPOGRAPHY.items():
        line = line.replace(typeset.encode(), typed.encode())
    line = line.replace(b"`", b"")
    return line if line.strip() else b"```"


def _is_comment(line: bytes) -> bool:
    return line.lstrip().startswith((b"#", b"!")) and not _ROW_OF_HASHES.match(line)
