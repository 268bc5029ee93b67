"""The commands that take more than a line."""

from hashlife import Pattern, PatternError
from hashlife._internal import marks_named_by, rule_as_stated, unmarked
from hashlife._support.numbers import parse_number
from hashlife.viewer._model.clipping import PasteMode, Transform
from hashlife.viewer._model.details import Details
from hashlife.viewer._model.document import Document
from hashlife.viewer._model.prompt import Prompt
from hashlife.viewer._model.prover import ProofSummary
from hashlife.viewer._model.session import DeadCellStyle, Session, Tool

_PANS_ACROSS = 8
_PRESENTING_ZOOM = 2  # steps, which double a cell's side


def play_or_pause(session: Session) -> None:
    if session.playback.playing:
        session.pause()
    else:
        session.playback.play()


def step(session: Session, generations: int) -> None:
    session.pause()
    session.timeline.step(generations)


def reset(session: Session) -> None:
    """Returns the board, the camera and the curve to how they were at the last edit."""
    run, origin = session.editor.run, session.timeline.origin
    session.playback.pause()
    run.reset()
    _return_camera(session)
    if origin.generation and session.document.unsaved:
        session.notify(f"This is your edit at generation {origin.generation:,}. Undo goes further back.")


def _return_camera(session: Session) -> None:
    run, bounds = session.editor.run, session.snapshot.bounds
    if run.home:
        session.guide.return_to(run.home)
    if bounds and not session.snapshot.population_in(session.camera.goal.box):
        session.frame_new_board()
    run.home = None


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
        board = session.board if marks_named_by(answer) else unmarked(session.board)
        session.editor.change(board.replace(rule=answer))
        session.editor.select(session.editor.selection)
        if session.board.rule.grid:
            session.fit()

    session.prompt = Prompt("Rule", hint, accept, rule_as_stated(session.board))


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
    session.shows_help, session.shows_words = not session.shows_help, False


def toggle_panel(session: Session) -> None:
    session.shows_panel = not session.shows_panel


def toggle_presenting(session: Session) -> None:
    session.presenting = not session.presenting
    if session.presenting:
        session.editor.run.revealed = False
        session.editor.run.restart_curve()  # whose axis would give the answer away
    if session.camera.goal.size > 1 and not session.board.rule.grid:
        session.camera.zoom(_PRESENTING_ZOOM if session.presenting else -_PRESENTING_ZOOM)
    if session.camera.goal.size < session.least_fitted_cell:
        session.fit()


def show_details(session: Session) -> None:
    session.dialog = Details(session.editor)


def choose_tool(session: Session, tool: Tool) -> None:
    session.tool = tool


def turn(session: Session, way: Transform) -> None:
    if session.pasting:
        session.pasting = session.pasting.turned(way)
    else:
        session.editor.turn(way)


def place_paste(session: Session) -> None:
    if session.pasting and (box := session.paste_box):
        session.editor.paste(session.pasting, box, session.paste_mode)
        if not session.stamping:
            session.pasting = None


def cycle_paste_mode(session: Session) -> None:
    modes = list(PasteMode)
    session.paste_mode = modes[(modes.index(session.paste_mode) + 1) % len(modes)]
    if not session.pasting:
        session.notify(f"A paste will {session.paste_mode.value} cells")


def clear(session: Session) -> None:
    document = session.document
    session.editor.clear()
    if session.document is not document:
        _start_drawing(session)


def add_soup(session: Session) -> None:
    session.editor.add_soup(next(session.soup_seeds), session.middle_cell)
    if not session.editor.selection:
        session.frame_new_board()


def new_board(session: Session) -> None:
    session.editor.open(Document(Pattern(rule=session.board.rule)))
    _start_drawing(session)


def _start_drawing(session: Session) -> None:
    session.playback.pause()
    session.frame_new_board()
    session.tool = Tool.DRAW


def undo(session: Session, redo: bool = False) -> None:
    session.pause()
    document, rewinds = session.document, session.timeline.begun and not redo
    (session.editor.redo if redo else session.editor.undo)()
    if session.document is not document:
        session.frame_new_board()
    elif rewinds:
        _return_camera(session)


def proof_of(session: Session) -> ProofSummary:
    if session.hides_answer:
        raise PatternError("that would give the answer away: press S to reveal it")
    if session.proof is None:
        if session.editor.run.prover.growth:
            raise PatternError("that is not for a pattern that grows")
        searching = session.editor.run.prover.searching
        raise PatternError("that needs a proof, and there is none" + " yet" * searching)
    return session.proof


def go_to_settled(session: Session) -> None:
    if session.hides_answer:
        session.editor.run.revealed = True
    else:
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


def decline_draft(session: Session) -> None:
    if session.offered_draft:
        session.drafts.note_offer_answered(session.offered_draft)
        session.offered_draft = None
        session.notify("The drawing is still kept. P lists it.")


def escape(session: Session) -> None:
    """Closes or stops one thing: the first of these that is open or under way."""
    if session.shows_help:
        session.shows_help = False
    elif session.task:
        session.stop_task()
    elif session.pasting:
        session.pasting = None
    elif session.timeline.jumping or session.playback.playing:
        session.playback.pause()
        session.timeline.stop()
    elif session.tour:
        session.tour = None
    elif session.editor.run.prover.searching:
        session.editor.run.prover.stop()
        session.editor.run.curve.stop()
    elif session.editor.selection or session.notice:
        session.editor.selection = session.notice = None
    elif session.offered_draft:
        decline_draft(session)
    else:
        session.host.leave_fullscreen()
