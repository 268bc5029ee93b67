"""Opening and saving, and the clipboard."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from hashlife import Pattern, PatternError, load
from hashlife._internal import builtin_names, load_builtin, without_grid
from hashlife._support.numbers import counted
from hashlife.viewer._model.actions import proof_of
from hashlife.viewer._model.clipping import Clipping
from hashlife.viewer._model.drafts import kept_drafts, suffix_for
from hashlife.viewer._model.prompt import Choice, Prompt
from hashlife.viewer._model.session import Session

_LONGEST_COPY = 8_000_000  # characters; X11 ends a program that sends 16 MB at once
_MOST_FILES_LISTED = 5000


def open_source(session: Session, source: str | Path) -> None:
    def read() -> Pattern:
        pattern = load(source)
        return pattern if pattern.name else pattern.replace(name=Path(source).name)

    session.start_file_task(f"Opening {Path(source).name}", read, session.open)


def ask_for_builtin(session: Session) -> None:
    offered = [_builtin_choice(name) for name in builtin_names()]
    offered += [Choice(path.stem, str(path), "your drawing") for path in kept_drafts()]

    def accept(answer: str) -> None:
        if answer in builtin_names():
            session.open(load_builtin(answer))
        else:
            open_source(session, answer)

    session.prompt = Prompt(
        "Patterns",
        "Type to search, or give an apgcode.",
        accept,
        suggest=lambda text: _matches(offered, text),
        picks_first=True,
    )


def ask_to_open(session: Session) -> None:
    hint = "Type a path; Tab completes it. A file can also be dropped on the window."
    _ask_for_path(session, "Open a file", hint, "", partial(open_source, session))


def ask_to_save(session: Session) -> None:
    session.pause()
    board = session.board
    hint = "The ending gives the format: .rle, .cells, .lif or .mc."
    name = _file_stem(board) + suffix_for(board)
    _ask_where(session, "Save the board", hint, name, board.save, partial(session.editor.mark_saved, board))


def ask_to_save_certificate(session: Session) -> None:
    proof = proof_of(session)
    name = f"{_file_stem(session.board)}.certificate.json"
    hint = "Anyone can check it with: hashlife verify FILE"
    _ask_where(session, "Save the certificate", hint, name, proof.settlement.save_certificate, lambda: None)


def copy(session: Session, cut: bool = False) -> None:
    run, selection, board = session.editor.run, session.editor.selection, session.board
    cells = session.editor.copy().cells
    if not cells:
        raise PatternError("there are no cells to copy")
    if cut:
        session.pause()

    def put_on_clipboard(text: str) -> None:
        if len(text) > _LONGEST_COPY:
            raise PatternError("that is too large for the clipboard: save it as a file")
        session.host.set_clipboard_text(text)
        editor = session.editor
        cutting = cut and (editor.run, editor.selection, editor.board) == (run, selection, board)
        if cutting:
            editor.clear()
        session.notify(f"{'Cut' if cutting else 'Copied'} {counted(cells.population, 'cell')} as RLE")

    session.start_file_task("Copying", cells.to_text, put_on_clipboard)


def paste(session: Session) -> None:
    text = session.host.get_clipboard_text()
    if not text.strip():
        raise PatternError("the clipboard has no text, or too much to hand over: open it as a file")

    def read() -> Pattern:
        try:
            return Pattern.from_text(text)
        except PatternError as error:
            raise PatternError(f"cannot paste: {error}") from None

    def start_pasting(pattern: Pattern) -> None:
        if (box := pattern.bounding_box) is None:
            raise PatternError("the pattern on the clipboard has no cells")
        session.pasting = Clipping.of(pattern, box)
        if session.pasting.cells.rule != without_grid(session.board.rule):
            session.show_error(f"These cells are for {pattern.rule}, and the board keeps its own rule")

    session.start_file_task("Pasting", read, start_pasting)


def _builtin_choice(name: str) -> Choice:
    """A choice that gives only the pattern's kind, since its comment may go on to claim that it settles."""
    pattern = load_builtin(name)
    kind = re.split("[:,.]| that ", pattern.comments[0])[0] if pattern.comments else ""
    return Choice(pattern.name or name, name, kind.lower())


def _matches(offered: list[Choice], text: str) -> list[Choice]:
    """The choices that match, with an exact name first, so that "ship" does not pick a spaceship."""
    wanted = _plain(text)
    found = [
        each
        for each in offered
        if wanted in _plain(each.label + each.detail) or wanted == _plain(each.answer)
    ]
    return sorted(found, key=lambda each: (wanted != _plain(each.answer), wanted not in _plain(each.label)))


def _ask_where(
    session: Session,
    title: str,
    hint: str,
    name: str,
    write: Callable[[Path], object],
    then: Callable[[], None],
) -> None:
    warned_of: set[Path] = set()

    def accept(path: Path) -> None:
        if os.path.isfile(path) and path not in warned_of:
            warned_of.add(path)
            raise PatternError("that file exists: press Enter again to replace it")

        def written(_: object) -> None:
            then()
            session.notify(f"Saved {os.path.abspath(path)}")

        session.start_file_task(f"Saving {path.name}", partial(write, path), written)

    _ask_for_path(session, title, hint, name, accept)


def _ask_for_path(session: Session, title: str, hint: str, name: str, use: Callable[[Path], None]) -> None:
    def accept(answer: str) -> None:
        path = os.path.expanduser(answer)
        if os.path.isdir(path):
            prompt.set_text(os.path.join(answer, ""))
            session.prompt = prompt
        else:
            use(Path(path))

    session.prompt = prompt = Prompt(title, hint, accept, name, _completions)


def _completions(text: str) -> list[Choice]:
    folder, start = os.path.split(text)
    found = []
    with suppress(OSError), os.scandir(os.path.expanduser(folder) or ".") as entries:
        for entry in islice(entries, _MOST_FILES_LISTED):
            if entry.name.startswith(start) and (start or not entry.name.startswith(".")):
                name = entry.name + os.sep * entry.is_dir()
                found.append(Choice(name, os.path.join(folder, name)))
    return sorted(found, key=lambda choice: choice.label.casefold())


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _file_stem(board: Pattern) -> str:
    name = re.sub(r"(\.(rle|cells|lif|mc|gz))+$", "", board.name.lower())
    return re.sub(r"\W+", "-", name).strip("-")[:60] or "pattern"
