"""What can be done to the selected cells alone: nudging, running them either way, and identifying them."""

from threading import Event

from hashlife import Pattern, PatternError, analysis
from hashlife._internal import Law
from hashlife._support.numbers import counted, parse_number
from hashlife.analysis._internal import as_identity, census_in_words, identity_details, identity_headline
from hashlife.analysis._internal_reactions import conduit, datasheet_details, datasheet_headline
from hashlife.viewer._model.editor import Lifted
from hashlife.viewer._model.prompt import Page, Prompt
from hashlife.viewer._model.session import Session
from hashlife.viewer._scene.wording import remains_of

_SECONDS_TO_WAIT = 0.05  # a small selection is then done before the key repeats
_EFFORT_FOR_THE_DRAWING = 0.05
_LARGEST_CONDUIT = 20_000  # cells; any other board would wait long to hear that it is none


def nudge(session: Session, dx: int, dy: int) -> None:
    session.pause()
    session.editor.move_selection(dx, dy)


def run(session: Session, generations: int) -> None:
    """Advances the selection, or rewinds it if the number is negative, while the rest stands still."""
    session.pause()
    editor = session.editor
    lifted, state = _runnable(session), (session.snapshot, editor.selection)
    if generations % Law.of(session.board).beat:  # the cells must come back to the background that they left
        generations += 1 if generations > 0 else -1

    def work(cancel: Event) -> Pattern:
        if generations >= 0:
            return lifted.cells.advance(generations, cancel=cancel)
        if (age := lifted.age + generations) >= 0:  # any cells can go back the way that they came
            return lifted.start.advance(age, cancel=cancel)
        return analysis.rewind(lifted.start, -age, cancel=cancel).replace(marks=lifted.start.marks)

    def put_back(result: Pattern) -> None:
        if (session.snapshot, editor.selection) != state:
            raise PatternError("the board or the selection changed meanwhile, so it was left as it is")
        editor.run_selection(result, generations)

    session.start_task("Rewinding" if generations < 0 else "Advancing", work, put_back)
    session.finish_task(_SECONDS_TO_WAIT)


def ask_how_far(session: Session) -> None:
    def accept(answer: str) -> None:
        run(session, parse_number(answer.lstrip("+-")) * (-1 if answer.startswith("-") else 1))

    _runnable(session)
    hint = "A number of generations, such as 30. Begin with - to step back, or to rewind spaceships and ash."
    session.prompt = Prompt("Advance or rewind the selection", hint, accept)


def identify(session: Session) -> None:
    """Says what the selection, or else the whole board, is or becomes alone, or what it does as a conduit."""
    cells = session.editor.lift().cells if session.editor.selection else session.board
    if not cells:
        raise PatternError("there are no cells to identify")

    def show(page: Page) -> None:
        session.dialog = page

    def report(cancel: Event) -> Page:
        # In play the input has soon gone by, so the datasheet is that of the drawing.
        page = (
            _datasheet(
                drawing, analysis.settle(drawing, effort=_EFFORT_FOR_THE_DRAWING, cancel=cancel), cancel
            )
            if drawing
            else None
        )
        return page or _report_on(start, cancel)

    start, origin = cells.replace(generation=Law.of(cells).parity), session.timeline.origin
    is_played = not session.editor.selection and origin.generation != cells.generation
    drawing = origin if is_played and origin.population <= _LARGEST_CONDUIT else None
    session.start_task("Identifying", report, show)


def _runnable(session: Session) -> Lifted:
    if not (lifted := session.editor.lift()).start:
        raise PatternError("the selection has no live cells")
    return lifted


def _datasheet(cells: Pattern, settled: analysis.Settlement, cancel: Event) -> Page | None:
    reacts = settled.generation not in (None, cells.generation)
    if not reacts or cells.rule.grid or cells.population > _LARGEST_CONDUIT:
        return None
    sheet = conduit(cells, cancel=cancel)
    return Page(datasheet_headline(sheet), datasheet_details(sheet)) if sheet.input else None


def _report_on(cells: Pattern, cancel: Event) -> Page:
    settled = analysis.settle(cells, cancel=cancel)
    if page := _datasheet(cells, settled, cancel):
        return page
    if (found := as_identity(settled, cancel)).kind:
        return Page(identity_headline(found).rstrip("."), identity_details(found))
    if settled.generation is None:
        looked = counted(settled.looked_to - cells.generation, "generation")
        return Page("Not identified", [("", f"Nothing was proved in {looked}.")])
    rows = [("Remains", remains_of(settled)), ("Census", census_in_words(settled.census or {}, cells.rule))]
    return Page(
        f"Alone, it settles after {counted(settled.generation - cells.generation, 'generation')}", rows
    )
