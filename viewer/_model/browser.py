"""A prompt for a path, with a list of a folder's files."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from hashlife import PatternError
from hashlife._support.text import explain
from hashlife.viewer._model.prompt import Choice, Prompt
from hashlife.viewer._model.remembered import recall
from hashlife.viewer._model.session import Session

_MOST_ENTRIES = 20_000
_MOST_RECENT_SHOWN = 4


class Browser(Prompt):
    """What is typed filters the folder, or is a path from it. `use` is given the file that is chosen."""

    def __init__(
        self, session: Session, title: str, hint: str, use: Callable[[Path], None], name: str = ""
    ) -> None:
        """With a `name` to offer it is for saving, and so takes the text as typed."""
        self._session, self._use, self._name = session, use, name
        self._recent = [path for path in recall("recent") if os.path.isfile(path)]
        # Nothing is saved to an earlier window's folder unasked, as that may be a collection being browsed.
        last = self._recent[0].parent if self._recent and not name else Path(os.path.abspath(""))
        self.folder = session.folder or last
        self._listed: tuple[Path, list[tuple[str, bool]]] | None = None
        super().__init__(title, hint, self._accept, name, self._choices, not name, "Save" if name else "Open")

    def press(self, key: str) -> None:
        if key == "Backspace" and not self.text and self.picks_first:
            self._enter(self.folder.parent)
        else:
            super().press(key)

    def choose(self, choice: Choice) -> bool:
        """When saving, a click on a file only takes its name, so that a double click replaces nothing."""
        if self.picks_first or choice.source is None:
            return super().choose(choice)
        self.set_text(choice.answer)
        return False

    def _path_of(self, text: str) -> Path:
        return Path(os.path.normpath(self.folder / os.path.expanduser(text)))

    def _accept(self, answer: str) -> None:
        if "\0" in answer:
            raise PatternError("that cannot be the name of a file")
        if os.path.isdir(path := self._path_of(answer)):
            self._enter(path)
            self._session.prompt = self
        else:
            self._use(path)
            if os.path.isdir(path.parent):
                self._session.folder = path.parent

    def _enter(self, folder: Path) -> None:
        try:
            os.scandir(folder).close()
        except OSError as error:
            raise PatternError(explain(error)) from None
        self.folder, self._recent = folder, []
        if self._name and not os.path.isdir(self._path_of(self.text)):
            self._name = os.path.basename(self.text)
        self.set_text(self._name)
        self.all_selected = bool(self._name)

    def _choices(self, text: str) -> list[Choice]:
        if text == self._name:
            text = ""
        typed_folder, typed = os.path.split(text.strip())
        folder, wanted = self._path_of(typed_folder), typed.casefold()
        if typed in ("..", "~"):
            return [Choice(typed, os.path.join(typed_folder, typed, ""), icon="open")]
        entries = [
            (name, is_folder)
            for name, is_folder in self._entries(folder)
            if wanted in name.casefold() and (wanted.startswith(".") or not name.startswith("."))
        ]
        if wanted:
            entries.sort(key=lambda entry: (entry[0] != typed, not entry[0].casefold().startswith(wanted)))
        choices = [
            Choice(name, os.path.join(typed_folder, name, ""), icon="open")
            if is_folder
            else Choice(
                name,
                os.path.join(typed_folder or os.curdir * name.startswith("~"), name),
                "",
                "file",
                folder / name,
            )
            for name, is_folder in entries
        ]
        if typed_folder and not typed:
            return [Choice(os.curdir, text, "this folder", "open"), *choices]
        return choices if text else [*self._shortcuts(), *choices]

    def _shortcuts(self) -> list[Choice]:
        recent = self._recent[:_MOST_RECENT_SHOWN] if self.picks_first else []
        choices = [Choice(path.name, str(path), "recent", "recent", path) for path in recent]
        if self._recent and (working := Path(os.path.abspath(""))) != self.folder:
            choices.append(Choice(working.name or str(working), str(working), "working folder", "open"))
        if self.folder.parent != self.folder:
            choices.append(Choice("..", ".." + os.sep, "up", "open"))
        return choices

    def _entries(self, folder: Path) -> list[tuple[str, bool]]:
        """The names of folders and then of files. Pipes and devices, which may hang, are left out."""
        if self._listed is None or self._listed[0] != folder:
            found = []
            with suppress(OSError, ValueError), os.scandir(folder) as entries:
                for entry in islice(entries, _MOST_ENTRIES):
                    with suppress(OSError):
                        if entry.is_dir() or entry.is_file():
                            found.append((entry.name, entry.is_dir()))
            self._listed = folder, sorted(found, key=lambda entry: (not entry[1], entry[0].casefold()))
        return self._listed[1]
