"""The dialogs: a line of text with perhaps a list to choose from, a row of answers, and a page to read."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hashlife._support.text import one_line

_LONGEST_ANSWER = 4096


class Choice(NamedTuple):
    label: str
    answer: str
    detail: str = ""
    icon: str = ""
    source: str | Path | None = None  # of the pattern that it stands for, as `load` takes it


@dataclass
class Page:
    title: str
    rows: list[tuple[str, str]]  # a label, which may be empty, and a text
    first: int = 0  # the row at the top

    def scroll(self, rows: int) -> None:
        self.first = max(0, min(len(self.rows) - 1, self.first + rows))


@dataclass
class Question:
    title: str
    text: str
    answers: dict[str, Callable[[], None]]  # by label
    chosen: int = 0

    def scroll(self, rows: int) -> None:
        self.chosen = max(0, min(len(self.answers) - 1, self.chosen + rows))


class TextLine:
    def set_text(self, text: str, caret: int | None = None) -> None:
        self.text, self.all_selected = text, False
        self.caret = len(text) if caret is None else min(caret, len(text))

    def type(self, typed: str) -> None:
        self._splice(self.caret, self.caret, one_line(typed[:_LONGEST_ANSWER]))

    def press(self, key: str) -> None:
        carets = {"Left": self.caret - 1, "Right": self.caret + 1, "Home": 0, "End": len(self.text)}
        if key in carets:
            self.caret, self.all_selected = max(0, min(len(self.text), carets[key])), False
        elif key == "Backspace":
            self._splice(max(0, self.caret - 1), self.caret, "")
        elif key == "Delete":
            self._splice(self.caret, self.caret + 1, "")
        elif key == "Ctrl+A":
            self.all_selected = True
        elif key == "Space" or len(key) == 1:
            self.type(" " if key == "Space" else key)

    def _splice(self, start: int, end: int, typed: str) -> None:
        if self.all_selected:
            start, end = 0, len(self.text)
        self.set_text(self.text[:start] + typed + self.text[end:], start + len(typed))


class Prompt(TextLine):
    def __init__(
        self,
        title: str,
        hint: str,
        accept: Callable[[str], None],
        text: str = "",
        suggest: Callable[[str], list[Choice]] = lambda _: [],
        picks_first: bool = False,
        verb: str = "OK",
    ) -> None:
        self.title, self.hint, self.accept, self.verb = title, hint, accept, verb
        self._suggest, self.picks_first = suggest, picks_first
        self.rows = 1  # how many choices are on show
        self.set_text(text)
        self.all_selected = bool(text)  # so that typing replaces the offered answer

    @property
    def answer(self) -> str:
        return self.text.strip() if self.chosen is None else self.choices[self.chosen].answer

    @property
    def source(self) -> str | Path | None:
        return None if self.chosen is None else self.choices[self.chosen].source

    def set_text(self, text: str, caret: int | None = None) -> None:
        super().set_text(text[:_LONGEST_ANSWER], caret)
        self.error = ""
        self.choices = self._suggest(self.text)
        self.chosen: int | None = 0 if self.choices and self.picks_first else None
        self.first = 0  # the choice at the top of the list

    def choose(self, choice: Choice) -> bool:
        """Picks a choice, unless the list has changed since it was shown."""
        if found := choice in self.choices:
            self.chosen = self.choices.index(choice)
        return found

    def scroll(self, rows: int) -> None:
        self.first = max(0, min(len(self.choices) - self.rows, self.first + rows))

    def move_choice(self, rows: int) -> None:
        if self.choices:
            row = (-1 if self.chosen is None else self.chosen) + rows
            self.chosen = max(0, min(len(self.choices) - 1, row))
            self.first = max(self.chosen - self.rows + 1, min(self.first, self.chosen))

    def press(self, key: str) -> None:
        if rows := rows_moved_by(key, self.rows):
            self.move_choice(rows)
        elif key == "Tab" and self.choices:
            self.set_text(self.choices[self.chosen or 0].answer)
        else:
            super().press(key)


def rows_moved_by(key: str, page: int) -> int:
    return {"Up": -1, "Down": 1, "PageUp": -page, "PageDown": page}.get(key, 0)
