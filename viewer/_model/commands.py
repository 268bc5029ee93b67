"""Every command, with its keys. The buttons, their tips and the list of keys all come from here."""

from collections.abc import Callable
from typing import NamedTuple

from hashlife import PatternError
from hashlife._support.text import explain
from hashlife.viewer._model import actions, files
from hashlife.viewer._model.prompt import Prompt
from hashlife.viewer._model.session import Session, Tool


class Command(NamedTuple):
    name: str
    keys: tuple[str, ...]  # the first is the one that is shown
    summary: str
    act: Callable[[Session], object]


def _command(name: str, keys: str, summary: str, act: Callable[[Session], object]) -> Command:
    return Command(name, tuple(keys.split()), summary, act)


GROUPS = {
    "Time": [
        _command("play", "Enter", "Play or pause", actions.play_or_pause),
        _command("step", "Space Tab", "Step", lambda s: actions.step(s, 1)),
        _command("back", "Backspace", "Step back", lambda s: actions.step(s, -1)),
        _command("faster", "+ =", "Faster", lambda s: s.playback.change_speed(1)),
        _command("slower", "- _", "Slower", lambda s: s.playback.change_speed(-1)),
        _command("doubling", "H", "Doubling steps", lambda s: s.playback.toggle_doubling()),
        _command("reset", "Ctrl+R", "Reset", lambda s: s.go_to(s.timeline.origin.generation)),
        _command("go", "G", "Go to a generation", actions.ask_for_generation),
        _command("next", "N", "Show the next generation", actions.toggle_next_generation),
        _command("escape", "Esc", "Stop or cancel", actions.escape),
    ],
    "Proof": [
        _command("settled", "S", "Go to the settle generation", actions.go_to_settled),
        _command("ash", "A", "Fit the ash, without ships", actions.fit_ash),
        _command("parts", "O", "Outline the parts", actions.toggle_parts),
        _command("certificate", "C", "Save the certificate", files.ask_to_save_certificate),
        _command("harder", "L", "Look further for a proof", lambda s: s.editor.run.prover.try_harder()),
    ],
    "View": [
        _command("zoom in", "]", "Zoom in", lambda s: s.camera.zoom(1)),
        _command("zoom out", "[", "Zoom out", lambda s: s.camera.zoom(-1)),
        _command("left", "Left", "Pan left", lambda s: actions.pan(s, -1, 0)),
        _command("right", "Right", "Pan right", lambda s: actions.pan(s, 1, 0)),
        _command("up", "Up", "Pan up", lambda s: actions.pan(s, 0, -1)),
        _command("down", "Down", "Pan down", lambda s: actions.pan(s, 0, 1)),
        _command("fit", "F", "Fit the pattern", lambda s: s.fit()),
        _command("trails", "T", "Change the trails", actions.cycle_trails),
        _command("theme", "D", "Dark or light", lambda s: s.host.toggle_theme()),
        _command("fullscreen", "F11", "Full screen", lambda s: s.host.toggle_fullscreen()),
        _command("help", "? F1", "List the keys", actions.toggle_help),
    ],
    "Files": [
        _command("patterns", "P", "Built-in patterns", files.ask_for_builtin),
        _command("new", "Ctrl+N", "New, empty board", actions.start_afresh),
        _command("open", "Ctrl+O", "Open a file", files.ask_to_open),
        _command("save", "Ctrl+S", "Save", files.ask_to_save),
        _command("quit", "Ctrl+Q", "Quit", lambda s: s.host.quit()),
    ],
    "Editing": [
        _command("draw", "F2", "Draw and erase", lambda s: actions.choose_tool(s, Tool.DRAW)),
        _command("select", "F4", "Select", lambda s: actions.choose_tool(s, Tool.SELECT)),
        _command("move", "F5", "Move the board", lambda s: actions.choose_tool(s, Tool.MOVE)),
        _command("undo", "Ctrl+Z", "Undo", actions.undo),
        _command("redo", "Ctrl+Y Ctrl+Shift+Z", "Redo", lambda s: actions.undo(s, redo=True)),
        _command("all", "Ctrl+A", "Select all", lambda s: s.editor.select(s.moment.bounds)),
        _command("none", "Ctrl+K", "Select nothing", lambda s: s.editor.select(None)),
        _command("cut", "Ctrl+X", "Cut", lambda s: files.copy(s, cut=True)),
        _command("copy", "Ctrl+C", "Copy", files.copy),
        _command("paste", "Ctrl+V", "Paste", files.paste),
        _command("clear", "Delete", "Clear", lambda s: s.editor.clear()),
        _command("clockwise", ">", "Rotate clockwise", lambda s: actions.turn(s, "clockwise")),
        _command("anticlockwise", "<", "Rotate anticlockwise", lambda s: actions.turn(s, "anticlockwise")),
        _command("flip x", "X", "Flip left for right", lambda s: actions.turn(s, "left for right")),
        _command("flip y", "Y", "Flip top for bottom", lambda s: actions.turn(s, "top for bottom")),
        _command("soup", "R Ctrl+5", "Random soup", actions.sow),
        _command("rule", "U", "Change the rule", actions.ask_for_rule),
    ],
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
_BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys}


def press(session: Session, key: str) -> None:
    """A key is a typed character, or a name such as "Enter" or "Ctrl+Z"."""
    with session.complaints_shown():
        if session.prompt:
            _press_in_prompt(session, session.prompt, key)
        elif session.pasting and key == "Enter":
            actions.place_paste(session)
        elif command := _BY_KEY.get(key.upper() if len(key) == 1 else key):
            session.shows_help &= command.name in ("help", "escape", "theme", "fullscreen")
            command.act(session)


def _press_in_prompt(session: Session, prompt: Prompt, key: str) -> None:
    if key == "Esc":
        session.prompt = None
    elif key == "Ctrl+V":
        prompt.type(session.host.get_clipboard_text().strip())
    elif key != "Enter":
        prompt.press(key)
    elif prompt.answer:
        session.prompt = None
        try:
            prompt.accept(prompt.answer)
        except PatternError as error:
            session.prompt, prompt.complaint = prompt, explain(error)
