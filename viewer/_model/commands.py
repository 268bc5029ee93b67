"""Every command, with its keys. The buttons, their tips and the list of keys all come from here."""

from collections.abc import Callable
from typing import NamedTuple

from hashlife import PatternError
from hashlife._support.text import explain
from hashlife.viewer._model import actions, clipboard, files, library, saving, selection, visiting
from hashlife.viewer._model.details import Details
from hashlife.viewer._model.prompt import Page, Prompt, Question, rows_moved_by
from hashlife.viewer._model.session import Session, Tool


class Command(NamedTuple):
    name: str
    keys: str  # separated by spaces
    summary: str
    act: Callable[[Session], object]

    @property
    def shown_key(self) -> str:
        return self.keys.split()[0]


_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_ROWS_A_PAGE = 10


def _arrows(modifier: str, summary: str, act: Callable[[Session, int, int], None]) -> list[Command]:
    def command(key: str, dx: int, dy: int) -> Command:
        return Command((modifier + key).lower(), modifier + key, summary, lambda s: act(s, dx, dy))

    return [command(key, *way) for key, way in _ARROWS.items()]


GROUPS = {
    "Time": [
        Command("play", "Enter", "Play or pause", actions.play_or_pause),
        Command("step", "Space Tab", "Step", lambda s: actions.step(s, 1)),
        Command("back", "Backspace", "Step back", lambda s: actions.step(s, -1)),
        Command("faster", "+ =", "Faster", lambda s: s.playback.change_speed(1)),
        Command("slower", "- _", "Slower", lambda s: s.playback.change_speed(-1)),
        Command("doubling", "H", "Doubling steps", lambda s: s.playback.toggle_doubling()),
        Command("reset", "Ctrl+R", "Reset", actions.reset),
        Command("go", "G", "Go to a generation", actions.ask_for_generation),
        Command("next", "N", "Show the next generation", actions.toggle_next_generation),
        Command("escape", "Esc", "Stop or cancel", actions.escape),
    ],
    "Proof": [
        Command("settled", "S", "Go to the settle generation", actions.go_to_settled),
        Command("ash", "A", "Fit the ash, without ships", actions.fit_ash),
        Command("parts", "O", "Outline the parts", actions.toggle_parts),
        Command("certificate", "C", "Save the certificate", saving.save_certificate),
        Command("harder", "L", "Look further for a proof", lambda s: s.editor.run.prover.try_harder()),
    ],
    "View": [
        Command("zoom in", "]", "Zoom in", lambda s: s.camera.zoom(1)),
        Command("zoom out", "[", "Zoom out", lambda s: s.camera.zoom(-1)),
        *_arrows("", "Pan", actions.pan),
        Command("fit", "F", "Fit the pattern", lambda s: s.fit()),
        Command("fitted", "K", "Keep it fitted", lambda s: s.guide.toggle_fitting()),
        Command("follow", "W", "Follow a spaceship", visiting.toggle_following),
        Command("trails", "T", "Change the trails", actions.cycle_dead_cells),
        Command("theme", "D", "Dark or light", lambda s: s.host.toggle_theme()),
        Command("panel", "F9", "Fold or open the panel", actions.toggle_panel),
        Command("present", "F6", "Present to a class", actions.toggle_presenting),
        Command("fullscreen", "F11", "Full screen", lambda s: s.host.toggle_fullscreen()),
        Command("help", "? F1", "Keys and words", actions.toggle_help),
    ],
    "Files": [
        Command("patterns", "P", "Built-in patterns", library.ask_to_open),
        Command("new", "Ctrl+N", "New, empty board", actions.new_board),
        Command("open", "Ctrl+O", "Open a file", files.ask_to_open),
        Command("clipboard", "Ctrl+Shift+O", "Open clipboard", clipboard.open_as_pattern),
        Command("draft", "Ctrl+D", "Open the last draft", files.open_draft),
        Command("save", "Ctrl+S", "Save", saving.save),
        Command("save as", "Ctrl+Shift+S", "Save as", lambda s: saving.save(s, elsewhere=True)),
        Command("picture", "Ctrl+E", "Save a PNG or GIF", saving.save_picture),
        Command("comments", "I", "Name and comments", actions.show_details),
        Command("quit", "Ctrl+Q", "Quit", lambda s: s.host.quit()),
    ],
    "Editing": [
        Command("draw", "F2", "Draw and erase", lambda s: actions.choose_tool(s, Tool.DRAW)),
        Command("select", "F4", "Select", lambda s: actions.choose_tool(s, Tool.SELECT)),
        Command("move", "F5", "Move the board", lambda s: actions.choose_tool(s, Tool.MOVE)),
        Command("undo", "Ctrl+Z", "Undo", actions.undo),
        Command("redo", "Ctrl+Y Ctrl+Shift+Z", "Redo", lambda s: actions.undo(s, redo=True)),
        Command("paste", "Ctrl+V", "Paste", clipboard.paste),
        Command("mode", "M", "Add, replace or toggle", actions.cycle_paste_mode),
        Command("stamp", "V", "Stamp an object", library.ask_to_stamp),
        Command("soup", "R Ctrl+5", "Random soup", actions.add_soup),
        Command("rule", "U", "Change the rule", actions.ask_for_rule),
    ],
    "Selection": [
        Command("all", "Ctrl+A", "Select all", lambda s: s.editor.select(s.editor.extent)),
        Command("none", "Ctrl+K", "Select nothing", lambda s: s.editor.select(None)),
        Command("cut", "Ctrl+X", "Cut", lambda s: clipboard.copy(s, cut=True)),
        Command("copy", "Ctrl+C", "Copy", clipboard.copy),
        Command("clear", "Delete", "Clear", actions.clear),
        Command("clockwise", ">", "Rotate clockwise", lambda s: actions.turn(s, "clockwise")),
        Command("anticlockwise", "<", "Rotate anticlockwise", lambda s: actions.turn(s, "anticlockwise")),
        Command("flip x", "X", "Flip left for right", lambda s: actions.turn(s, "left for right")),
        Command("flip y", "Y", "Flip top for bottom", lambda s: actions.turn(s, "top for bottom")),
        *_arrows("Shift+", "Nudge", selection.nudge),
        Command("advance", "E Ctrl+Space", "Advance it alone", lambda s: selection.run(s, 1)),
        Command("rewind", "B", "Step back or rewind it", lambda s: selection.run(s, -1)),
        Command("run", "Ctrl+G", "Advance or rewind by N", selection.ask_how_far),
        Command("mark", "Ctrl+L", "Mark", lambda s: s.editor.mark()),
        Command("unmark", "Ctrl+U", "Unmark", lambda s: s.editor.unmark()),
        Command("identify", "J", "Identify it", selection.identify),
    ],
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
_BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys.split()}


def press(session: Session, key: str) -> None:
    """Acts on a key, which is a typed character or a name such as "Enter" or "Ctrl+Z"."""
    with session.errors_shown():
        if key == "Ctrl+Q":
            session.host.quit()
        elif session.prompt:
            _press_in_prompt(session, session.prompt, key)
        elif session.dialog and key == "Esc":
            session.dialog = None
        elif isinstance(session.dialog, Page):
            _press_in_page(session, session.dialog, key)
        elif isinstance(session.dialog, Question):
            _press_in_question(session, session.dialog, key)
        elif isinstance(session.dialog, Details):
            _press_in_details(session, session.dialog, key)
        elif session.shows_help and key in ("Tab", "Left", "Right"):
            session.shows_words = not session.shows_words
        elif session.pasting and key == "Enter":
            actions.place_paste(session)
        elif command := _BY_KEY.get(key.upper() if len(key) == 1 else key):
            session.shows_help &= command.name in ("help", "escape", "theme", "fullscreen")
            command.act(session)


def _press_in_page(session: Session, page: Page, key: str) -> None:
    if key in ("Enter", "j", "J"):
        session.dialog = None
    page.scroll(rows_moved_by(key, _ROWS_A_PAGE))


def _press_in_question(session: Session, question: Question, key: str) -> None:
    if key == "Enter":
        session.dialog = None
        list(question.answers.values())[question.chosen]()
    elif key == "Tab":
        question.chosen = (question.chosen + 1) % len(question.answers)
    elif key in _ARROWS:
        question.scroll(sum(_ARROWS[key]))


def _press_in_details(session: Session, details: Details, key: str) -> None:
    if key == "Ctrl+V":
        details.paste(session.host.get_clipboard_text())
    elif key in ("Ctrl+S", "Ctrl+Shift+S", "Ctrl+Z"):
        session.dialog = None
        _BY_KEY[key].act(session)
    else:
        details.press(key)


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
        except (PatternError, OSError) as error:
            session.prompt, prompt.error = prompt, explain(error)
