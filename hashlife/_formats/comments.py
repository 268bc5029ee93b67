"""Writes names and comments so that no reader can take any part of them for data."""

from hashlife._formats.document import Author, Document
from hashlife._support.text import one_line

_LONGEST_LINE = 2000  # characters; Golly reads what follows a line's 20,000th byte as a new line


def comment_lines(document: Document, name_mark: str, author_mark: str, comment_mark: str) -> bytes:
    name = one_line(document.name).strip()
    lines = [f"{name_mark} {name[:_LONGEST_LINE]}"] if name else []
    overflow = (name[_LONGEST_LINE:],) if len(name) > _LONGEST_LINE else ()
    for comment in overflow + document.comments:
        mark = comment_mark
        if isinstance(comment, Author):
            mark, comment = author_mark, comment.removeprefix("Author:").strip()
        for line in comment.splitlines() or [""]:
            for start in range(0, len(line) or 1, _LONGEST_LINE):
                lines.append(f"{mark} {one_line(line[start : start + _LONGEST_LINE])}")
    return "".join(f"{line.rstrip()}\n" for line in lines).encode()
