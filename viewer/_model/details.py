"""The dialog in which a document's name, author and comments are read and edited."""

from typing import Literal, NamedTuple

from hashlife._internal import Author
from hashlife._support.text import one_line
from hashlife.viewer._model.editor import Editor
from hashlife.viewer._model.prompt import TextLine, rows_moved_by

_ROWS_A_PAGE = 10
_LONGEST_PASTE = 100_000  # characters


class Row(NamedTuple):
    kind: Literal["Name", "Author", "Comments"]
    text: str


class Details(TextLine):
    """The line of text is the row with the caret. Each key changes the document at once, in one undo step."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self._changed = editor, False
        drawing = editor.document.drawing
        self.rows = [Row("Name", drawing.name), *map(_row_of, drawing.comments)]
        if all(row.kind != "Author" for row in self.rows):
            self.rows.insert(1, Row("Author", ""))
        if self.rows[-1].kind != "Comments":
            self.rows.append(Row("Comments", ""))
        self.first = 0  # the row at the top
        self.go_to(0)

    def go_to(self, row: int, caret: int | None = None) -> None:
        self.row = max(0, min(len(self.rows) - 1, row))
        super().set_text(self.rows[self.row].text, caret)
        self.follows_caret = True

    def scroll(self, rows: int) -> None:
        self.first, self.follows_caret = max(0, min(len(self.rows) - 1, self.first + rows)), False

    def set_text(self, text: str, caret: int | None = None) -> None:
        self._replace(self.row, self.row, [text])
        self.go_to(self.row, caret)

    def paste(self, text: str) -> None:
        """Types the text. Among the comments, each of its lines takes a row."""
        if self.rows[self.row].kind != "Comments":
            self.type(text.strip())
            return
        before, after = ("", "") if self.all_selected else (self.text[: self.caret], self.text[self.caret :])
        lines = [*map(one_line, (before + text[:_LONGEST_PASTE] + after + " ").splitlines())]
        lines[-1] = lines[-1][:-1]  # the space kept a last, empty line
        self._replace(self.row, self.row, lines)
        self.go_to(self.row + len(lines) - 1, len(lines[-1]) - len(after))

    def press(self, key: str) -> None:
        row = self.row
        if rows := rows_moved_by(key, _ROWS_A_PAGE):
            self.go_to(row + rows)
        elif key == "Enter" and self.rows[row].kind == "Comments":
            self.all_selected = False
            self.paste("\n")
        elif key in ("Enter", "Tab"):
            self.go_to((row + 1) % len(self.rows))
        elif key == "Backspace" and not self.caret and not self.all_selected:
            self._join(row - 1)
        elif key == "Delete" and self.caret == len(self.text) and not self.all_selected:
            self._join(row)
        else:
            super().press(key)

    def _join(self, row: int) -> None:
        """Joins a comment to the next."""
        pair = self.rows[max(0, row) : row + 2]
        if [each.kind for each in pair] == ["Comments", "Comments"]:
            self._replace(row, row + 1, [pair[0].text + pair[1].text])
            self.go_to(row, len(pair[0].text))

    def _replace(self, first: int, last: int, texts: list[str]) -> None:
        self.rows[first : last + 1] = [Row(self.rows[first].kind, text) for text in texts]
        name, *rest = self.rows
        comments = [Author(text) if kind == "Author" else text for kind, text in rest]
        comments = [each for each in comments if each.strip() or not isinstance(each, Author)]
        while comments and not comments[-1].strip():
            comments.pop()
        self._changed |= self._editor.describe(name.text.strip(), comments, amend=self._changed)


def _row_of(comment: str) -> Row:
    if isinstance(comment, Author):
        return Row("Author", comment.removeprefix("Author:").strip())
    return Row("Comments", comment)
