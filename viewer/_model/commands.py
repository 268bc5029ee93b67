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
    keys: str  # separated by spaces
    summary: str
    act: Callable[[Session], object]

    @property
    def shown_key(self) -> str:
        return self.keys.split()[0]


GROUPS = {
    "Time": [
        Command("play", "Enter", "Play or pause", actions.play_or_pause),
        Command("step", "Space Tab", "Step", lambda s: actions.step(s, 1)),
        Command("back", "Backspace", "Step back", lambda s: actions.step(s, -1)),
        Command("faster", "+ =", "Faster", lambda s: s.playback.change_speed(1)),
        Command("slower", "- _", "Slower", lambda s: s.playback.change_speed(-1)),
        Command("doubling", "H", "Doubling steps", lambda s: s.playback.toggle_doubling()),
        Command("reset", "Ctrl+R", "Reset", lambda s: s.go_to(s.timeline.origin.generation)),
        Command("go", "G", "Go to a generation", actions.ask_for_generation),
        Command("next", "N", "Show the next generation", actions.toggle_next_generation),
        Command("escape", "Esc", "Stop or cancel", actions.escape),
    ],
    "Proof": [
        Command("settled", "S", "Go to the settle generation", actions.go_to_settled),
        Command("ash", "A", "Fit the ash, without ships", actions.fit_ash),
        Command("parts", "O", "Outline the parts", actions.toggle_parts),
        Command("certificate", "C", "Save the certificate", files.ask_to_save_certificate),
        Command("harder", "L", "Look further for a proof", lambda s: s.editor.run.prover.try_harder()),
    ],
    "View": [
        Command("zoom in", "]", "Zoom in", lambda s: s.camera.zoom(1)),
        Command("zoom out", "[", "Zoom out", lambda s: s.camera.zoom(-1)),
        Command("left", "Left", "Pan left", lambda s: actions.pan(s, -1, 0)),
        Command("right", "Right", "Pan right", lambda s: actions.pan(s, 1, 0)),
        Command("up", "Up", "Pan up", lambda s: actions.pan(s, 0, -1)),
        Command("down", "Down", "Pan down", lambda s: actions.pan(s, 0, 1)),
        Command("fit", "F", "Fit the pattern", lambda s: s.fit()),
        Command("trails", "T", "Change the trails", actions.cycle_dead_cells),
        Command("theme", "D", "Dark or light", lambda s: s.host.toggle_theme()),
        Command("fullscreen", "F11", "Full screen", lambda s: s.host.toggle_fullscreen()),
        Command("help", "? F1", "List the keys", actions.toggle_help),
    ],
    "Files": [
        Command("patterns", "P", "Built-in patterns", files.ask_for_builtin),
        Command("new", "Ctrl+N", "New, empty board", actions.new_board),
        Command("open", "Ctrl+O", "Open a file", files.ask_to_open),
        Command("save", "Ctrl+S", "Save", files.ask_to_save),
        Command("quit", "Ctrl+Q", "Quit", lambda s: s.host.quit()),
    ],
    "Editing": [
        Command("draw", "F2", "Draw and erase", lambda s: actions.choose_tool(s, Tool.DRAW)),
        Command("select", "F4", "Select", lambda s: actions.choose_tool(s, Tool.SELECT)),
        Command("move", "F5", "Move the board", lambda s: actions.choose_tool(s, Tool.MOVE)),
        Command("undo", "Ctrl+Z", "Undo", actions.undo),
        Command("redo", "Ctrl+Y Ctrl+Shift+Z", "Redo", lambda s: actions.undo(s, redo=True)),
        Command("all", "Ctrl+A", "Select all", lambda s: s.editor.select(s.snapshot.bounds)),
        Command("none", "Ctrl+K", "Select nothing", lambda s: s.editor.select(None)),
        Command("cut", "Ctrl+X", "Cut", lambda s: files.copy(s, cut=True)),
        Command("copy", "Ctrl+C", "Copy", files.copy),
        Command("paste", "Ctrl+V", "Paste", files.paste),
        Command("clear", "Delete", "Clear", lambda s: s.editor.clear()),
        Command("clockwise", ">", "Rotate clockwise", lambda s: actions.turn(s, "clockwise")),
        Command("anticlockwise", "<", "Rotate anticlockwise", lambda s: actions.turn(s, "anticlockwise")),
        Command("flip x", "X", "Flip left for right", lambda s: actions.turn(s, "left for right")),
        Command("flip y", "Y", "Flip top for bottom", lambda s: actions.turn(s, "top for bottom")),
        Command("soup", "R Ctrl+5", "Random soup", actions.add_soup),
        Command("rule", "U", "Change the rule", actions.ask_for_rule),
    ],
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
_BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys.split()}


def press(session: Session, key: str) -> None:
    """Acts on a key, which is a typed character or a name such as "Enter" or "Ctrl+Z"."""
    with session.errors_shown():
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
            session.prompt, prompt.error = prompt, explain(error)
