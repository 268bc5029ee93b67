"""The commands that take more than a line."""

from hashlife import Pattern, PatternError
from hashlife._support.numbers import parse_number
from hashlife.viewer._model.clipping import Transform
from hashlife.viewer._model.prompt import Prompt
from hashlife.viewer._model.prover import ProofSummary
from hashlife.viewer._model.session import DeadCellStyle, Session, Tool

_PANS_ACROSS = 8


def play_or_pause(session: Session) -> None:
    if session.playback.playing:
        session.pause()
    else:
        session.playback.play()


def step(session: Session, generations: int) -> None:
    session.pause()
    session.timeline.step(generations)


def ask_for_generation(session: Session) -> None:
    hint = "Such as 1103, 1,000,000, 10^30 or 2^64. Begin with + or - to count from here."

    def accept(answer: str) -> None:
        if sign := {"+": 1, "-": -1}.get(answer[:1]):
            session.go_to(session.snapshot.generation + sign * parse_number(answer[1:]))
        else:
            session.go_to(parse_number(answer))

    session.prompt = Prompt("Go to generation", hint, accept)


def ask_for_rule(session: Session) -> None:
    hint = "Such as B36/S23. Add :T64,48 for a torus, or :P64,48 for a bounded plane."

    def accept(answer: str) -> None:
        session.editor.change(session.board.replace(rule=answer))
        session.editor.select(session.editor.selection)
        if session.board.rule.grid:
            session.fit()

    session.prompt = Prompt("Rule", hint, accept, str(session.board.rule))


def pan(session: Session, dx: int, dy: int) -> None:
    stride = min(session.camera.width, session.camera.height) // _PANS_ACROSS
    session.camera.pan(dx * stride, dy * stride)


def visit_hidden(session: Session, side: str) -> None:
    if box := session.snapshot.nearest_beyond(session.camera.view.box, side):
        session.camera.centre_on(box)


def cycle_dead_cells(session: Session) -> None:
    styles = list(DeadCellStyle)
    if session.reduced_motion:
        styles.remove(DeadCellStyle.AFTERGLOW)
    session.dead_cells = styles[(styles.index(session.dead_cells) + 1) % len(styles)]


def toggle_next_generation(session: Session) -> None:
    session.shows_next = not session.shows_next
    if session.shows_next:
        session.pause()


def toggle_help(session: Session) -> None:
    session.shows_help = not session.shows_help


def choose_tool(session: Session, tool: Tool) -> None:
    session.tool = tool


def turn(session: Session, way: Transform) -> None:
    if session.pasting:
        session.pasting = session.pasting.turned(way)
    else:
        session.editor.turn(way)


def place_paste(session: Session) -> None:
    if session.pasting and (box := session.paste_box):
        session.editor.change(session.pasting.laid_on(session.board, box[0], box[1]))
        session.pasting = None


def add_soup(session: Session) -> None:
    session.editor.add_soup(next(session.soup_seeds), session.middle_cell)
    if not session.editor.selection:
        session.frame_new_board()


def new_board(session: Session) -> None:
    session.open(Pattern(rule=session.board.rule))
    session.tool = Tool.DRAW


def undo(session: Session, redo: bool = False) -> None:
    session.pause()
    name = session.board.name
    (session.editor.redo if redo else session.editor.undo)()
    if session.board.name != name:
        session.frame_new_board()


def proof_of(session: Session) -> ProofSummary:
    if session.proof is None:
        searching = session.editor.run.prover.searching
        raise PatternError("that needs a proof, and there is none" + " yet" * searching)
    return session.proof


def go_to_settled(session: Session) -> None:
    session.go_to(proof_of(session).generation)


def fit_ash(session: Session) -> None:
    if (box := proof_of(session).ash_bounds) is None:
        raise PatternError("there is no ash")
    session.fit(box)


def toggle_parts(session: Session) -> None:
    proof = proof_of(session)
    if session.snapshot.generation < proof.generation:
        session.shows_parts = True
        session.go_to(proof.generation)
    else:
        session.shows_parts = not session.shows_parts


def escape(session: Session) -> None:
    """Closes or stops one thing: the first of these that is open or under way."""
    if session.shows_help:
        session.shows_help = False
    elif session.file_task:
        session.file_task = None
    elif session.pasting:
        session.pasting = None
    elif session.timeline.jumping or session.playback.playing:
        session.playback.pause()
        session.timeline.stop()
    elif session.editor.run.prover.searching:
        session.editor.run.prover.stop()
        session.editor.run.curve.stop()
    elif session.editor.selection or session.notice:
        session.editor.selection = session.notice = None
    else:
        session.host.leave_fullscreen()
