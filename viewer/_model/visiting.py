"""Finds objects for the camera: a spaceship to follow, or each of a census row's in turn."""

from threading import Event

from hashlife import Pattern, PatternError, analysis
from hashlife._internal import Cell, box_of_board
from hashlife.viewer._model.prover import CensusRow, ProofSummary
from hashlife.viewer._model.session import Session
from hashlife.viewer._model.tracking import Tour, Track

_VISITED_CELL_SIZE = 8  # points, at least


def toggle_following(session: Session) -> None:
    """Follows the spaceship that is pointed at or visited, or the whole pattern, or the nearest spaceship."""
    pointed, tour = session.pointing.pointed, session.tour
    if pointed and pointed.speed and not session.guide.track:
        _follow(session, _track_of(pointed))
    elif session.guide.track:
        session.guide.let_go()
    elif tour and any(tour.tracks[tour.index].displacement):
        _follow(session, tour.tracks[tour.index])
    elif track := _track_of_the_whole(session):
        _follow(session, track)
    else:
        board, middle = session.board, session.middle_cell
        session.start_task(
            "Looking for a spaceship",
            lambda cancel: _nearest_ship(board, middle, cancel),
            lambda track: _follow(session, track),
        )


def cycle_camera(session: Session) -> None:
    """Goes from a still camera to one that keeps the pattern fitted, and on to one that follows."""
    following = session.guide.fitting or session.guide.track
    if not session.guide.track:
        session.guide.toggle_fitting()
    if following:
        toggle_following(session)


def visit(session: Session, proof: ProofSummary, row: CensusRow) -> None:
    """Marks the objects of a census row and goes to the first, or if they are marked, to the next."""

    def find(cancel: Event) -> list[Track]:
        start = proof.settlement.pattern
        apart = proof.settlement.separated_from or proof.generation
        board = start.advance(apart - start.generation, cancel=cancel)
        found = analysis.objects(board, cancel=cancel)
        return [_proved_track_of(each, start, cancel) for each in found if each.apgcode == row.apgcode]

    def begin(tracks: list[Track]) -> None:
        if not tracks:
            raise PatternError("its period is too long for it to be picked out: press O to outline the parts")
        if session.proof is proof:
            _go_to_visited(session, Tour(proof, row.apgcode, tracks))

    if (tour := session.tour) and tour.apgcode == row.apgcode:
        tour.index = (tour.index + 1) % len(tour.tracks)
        _go_to_visited(session, tour)
    else:
        session.start_task(f"Finding each {row.name}", find, begin)


def _go_to_visited(session: Session, tour: Tour) -> None:
    session.tour = tour
    session.pause()
    if session.editor.run.home is None:
        session.editor.run.home = session.camera.place
    if session.timeline.wanted < tour.proof.generation:
        session.go_to(tour.proof.generation)
    session.guide.let_go()
    session.guide.fitting = False
    size = max(float(session.camera.goal.size), _VISITED_CELL_SIZE * session.pixels_a_point)
    session.camera.fit(
        tour.tracks[tour.index].box_at(session.timeline.wanted), size, session.least_fitted_cell
    )


def _follow(session: Session, track: Track) -> None:
    session.guide.keep_on(track)
    if session.camera.goal.size < 1:
        session.camera.fit(track.box, _VISITED_CELL_SIZE * session.pixels_a_point, session.least_fitted_cell)


def _track_of(found: analysis.Object) -> Track:
    assert found.period and found.displacement
    name, cells = found.name or "spaceship", found.pattern
    return Track(name, box_of_board(cells), cells.generation, found.period, found.displacement, cells)


def _proved_track_of(found: analysis.Object, start: Pattern, cancel: Event) -> Track:
    track = _track_of(found)
    box = box_of_board(found.pattern.envelope(track.period - 1, cancel=cancel))
    return track._replace(box=box, cells=None, proved_for=start)


def _track_of_the_whole(session: Session) -> Track | None:
    """The track of a pattern that is proved to be one spaceship, or to grow from a source that moves."""
    prover, origin = session.editor.run.prover, session.timeline.origin
    if prover.growth and (found := prover.growth.identity).speed and found.period and found.displacement:
        box = box_of_board(origin)
        return Track(str(found.kind), box, origin.generation, found.period, found.displacement, None, origin)
    if (proof := prover.proof) and len(proof.parts) == 1 and any((part := proof.parts[0]).displacement):
        name = proof.census[0].name if len(proof.census) == 1 else "spaceship"
        box = part.box_at(proof.generation)
        return Track(name, box, proof.generation, part.period, part.displacement, None, origin)
    return None


def _nearest_ship(board: Pattern, cell: Cell, cancel: Event) -> Track:
    flying = [each for each in analysis.objects(board, cancel=cancel) if each.speed]
    if not flying:
        raise PatternError("there is no spaceship to follow")
    return _track_of(
        min(flying, key=lambda each: abs(each.position[0] - cell[0]) + abs(each.position[1] - cell[1]))
    )
