"""The searchable list of built-in patterns and named objects, to open or to stamp."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from hashlife import Pattern
from hashlife._internal import apgcodes_by_name, builtin_names, load_named
from hashlife.viewer._model import clipboard, files
from hashlife.viewer._model.document import Document
from hashlife.viewer._model.prompt import Choice, Prompt
from hashlife.viewer._model.remembered import date_of, kept_drafts
from hashlife.viewer._model.session import Session
from hashlife.viewer._scene.wording import kind_of

_MOST_DRAFTS_FIRST = 3


def ask_to_open(session: Session) -> None:
    drafts = [
        Choice(f"Draft of {date_of(path)}", str(path), "your unsaved drawing", "file", path)
        for path in kept_drafts()
    ]

    def accept(answer: str) -> None:
        if pattern := _named(answer):
            session.open(Document(pattern))
        else:
            files.open_source(session, answer)

    offered = [*drafts[:_MOST_DRAFTS_FIRST], *_library(), *drafts[_MOST_DRAFTS_FIRST:]]
    _ask(session, "Patterns", "Open", offered, accept)


def ask_to_stamp(session: Session) -> None:
    def accept(answer: str) -> None:
        clipboard.take_in_hand(session, _named(answer) or Pattern.from_text(answer), stamping=True)

    _ask(session, "Stamp an object", "Stamp", _library(), accept)


def _ask(
    session: Session, title: str, verb: str, offered: list[Choice], accept: Callable[[str], None]
) -> None:
    hint = "Type a name, a kind such as spaceship or period 3, or an apgcode."
    session.prompt = Prompt(title, hint, accept, "", lambda text: _matches(offered, text), True, verb)


def _named(name: str) -> Pattern | None:
    return load_named(name) if name in builtin_names() or name in apgcodes_by_name() else None


@cache
def _library() -> list[Choice]:
    """The built-in patterns, and then the other objects, the commonest first. No file is taken for one."""
    choices = []
    for name in builtin_names():
        pattern = load_named(name)
        # Only the kind is given, since the comment may go on to claim that the pattern settles.
        kind = re.split("[:,.]| that ", pattern.comments[0])[0].lower() if pattern.comments else ""
        if code := apgcodes_by_name().get(name.replace("-", " ")):
            kind = kind_of(code)
        choices.append(Choice(pattern.name or name, name, kind, source=pattern.to_text()))
    taken = {_plain(text) for choice in choices for text in choice[:2]}
    named = (entry for entry in apgcodes_by_name().items() if _plain(entry[0]) not in taken)
    return choices + [
        Choice(name[0].upper() + name[1:], name, kind_of(code), source=code + "\n") for name, code in named
    ]


def _matches(offered: list[Choice], text: str) -> list[Choice]:
    """The choices that match, with an exact name first, so that "ship" does not pick a spaceship."""
    wanted = _plain(text)
    found = [
        each
        for each in offered
        if wanted in _plain(each.label + each.detail)
        or (wanted == _plain(each.answer) and not isinstance(each.source, Path))
    ]

    def rank(choice: Choice) -> tuple[bool, ...]:
        label = _plain(choice.label)
        exact = wanted in (label, _plain(choice.answer))
        if wanted == _plain(choice.detail):  # a whole kind keeps the library's order, the familiar first
            return not exact, False, False
        return not exact, not label.startswith(wanted), wanted not in label

    return sorted(found, key=rank)


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())
