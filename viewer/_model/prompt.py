"""A question with one line of text for an answer, and perhaps a list to choose from."""

from collections.abc import Callable
from typing import NamedTuple

from hashlife._support.text import one_line

_LONGEST_ANSWER = 4096


class Choice(NamedTuple):
    label: str
    answer: str
    detail: str = ""


class Prompt:
    def __init__(
        self,
        title: str,
        hint: str,
        accept: Callable[[str], None],
        text: str = "",
        suggest: Callable[[str], list[Choice]] = lambda _: [],
        picks_first: bool = False,
    ) -> None:
        self.title, self.hint, self.accept = title, hint, accept
        self._suggest, self._picks_first = suggest, picks_first
        self.set_text(text)
        self.all_selected = bool(text)  # so that typing replaces the offered answer

    @property
    def answer(self) -> str:
        return self.text.strip() if self.chosen is None else self.choices[self.chosen].answer

    def set_text(self, text: str, caret: int | None = None) -> None:
        self.text = text[:_LONGEST_ANSWER]
        self.caret = len(self.text) if caret is None else min(caret, len(self.text))
        self.all_selected, self.error = False, ""
        self.choices = self._suggest(self.text)
        self.chosen: int | None = 0 if self.choices and self._picks_first else None

    def type(self, typed: str) -> None:
        self._splice(self.caret, self.caret, one_line(typed[:_LONGEST_ANSWER]))

    def move_choice(self, rows: int) -> None:
        if self.choices:
            row = (-1 if self.chosen is None else self.chosen) + rows
            self.chosen = max(0, min(len(self.choices) - 1, row))

    def press(self, key: str) -> None:
        carets = {"Left": self.caret - 1, "Right": self.caret + 1, "Home": 0, "End": len(self.text)}
        if key in carets:
            self.caret, self.all_selected = max(0, min(len(self.text), carets[key])), False
        elif key in ("Up", "Down"):
            self.move_choice(1 if key == "Down" else -1)
        elif key == "Backspace":
            self._splice(max(0, self.caret - 1), self.caret, "")
        elif key == "Delete":
            self._splice(self.caret, self.caret + 1, "")
        elif key == "Ctrl+A":
            self.all_selected = True
        elif key == "Tab" and self.choices:
            self.set_text(self.choices[self.chosen or 0].answer)
        elif key == "Space" or len(key) == 1:
            self.type(" " if key == "Space" else key)

    def _splice(self, start: int, end: int, typed: str) -> None:
        if self.all_selected:
            start, end = 0, len(self.text)
        self.set_text(self.text[:start] + typed + self.text[end:], start + len(typed))
