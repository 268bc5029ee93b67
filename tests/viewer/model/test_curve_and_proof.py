import json
import threading

import pytest
from naive import R_PENTOMINO, run
from viewing import wait_until

from hashlife import Pattern, analysis, load
from hashlife.viewer._model.curve import Axis, Curve
from hashlife.viewer._model.document import Document


def traced(pattern, generation):
    curve = Curve(pattern, pattern.population)
    curve.cover(generation)
    wait_until(lambda: not curve.counting, curve.poll)
    return curve


def test_a_short_curve_has_every_generation():
    curve = traced(Pattern(R_PENTOMINO), 100)
    cells, expected = R_PENTOMINO, []
    for _ in range(101):
        expected.append((len(cells), len(cells)))
        cells = run(cells, 1)
    assert [(column.low, column.high) for column in curve.columns(300)] == expected
    assert not curve.sampled


@pytest.mark.parametrize("columns", [2, 17, 264])
def test_thinning_keeps_the_peak_and_the_trough(columns):
    acorn = load("acorn")
    populations, thinned = acorn.populations(6000), traced(acorn, 6000).columns(columns)
    assert len(thinned) <= columns
    assert max(column.high for column in thinned) == max(populations)
    assert min(column.low for column in thinned) == min(populations)


def test_a_long_jump_is_sampled_in_bounded_memory():
    curve = traced(load("r-pentomino"), 10**30)
    assert curve.sampled
    assert 1103 < curve.exact_to <= 10**6
    assert len(curve._buckets) < 7000
    assert {(column.low, column.high) for column in curve.columns(264) if not column.exact} == {(116, 116)}


@pytest.mark.parametrize(
    "span", [100, 200_000, 10**30, 10**1000], ids=["short", "long", "vast", "past floats"]
)
def test_an_axis_maps_places_to_generations_and_back(span):
    axis = Axis(10**40, span)
    assert (axis.generation_at(-0.2), axis.generation_at(1.3)) == (10**40, 10**40 + span)
    for place in (0.1, 0.5, 0.99):
        assert axis.place_of(axis.generation_at(place)) == pytest.approx(place, abs=0.001)


def test_the_proof_arrives_and_its_keys_work(sit, tmp_path):
    session = sit()
    session.finish()
    assert session.proof.generation == 1103
    assert session.proof.census[0] == ("xs4_33", "block", 8)
    assert session.editor.run.curve.exact_to > 1103
    session.press("s", "a")
    assert session.snapshot.generation == 1103
    assert sum(session.snapshot.hidden(session.camera.view.box)) in (
        25,
        30,
    )  # the last glider has barely left
    session.answer("c", "proof.json")
    certificate = json.loads((tmp_path / "proof.json").read_text())
    analysis.verify(certificate)
    assert certificate["generation"] == 1103


def test_the_keys_of_a_proof_do_nothing_without_one(sit):
    session = sit("gosper-gun")
    for key in "saoc":
        session.notice = None
        session.press(key)
        assert "needs a proof" in session.notice.text
    assert (session.snapshot.generation, session.prompt, session.shows_parts) == (0, None, False)


def test_an_edit_removes_the_proof_at_once_and_starts_the_curve_again(sit):
    session = sit()
    session.answer("g", "2000")
    session.finish()
    session.editor.paint([(0, 900)], alive=True)
    assert session.proof is None
    session.finish()
    assert (session.proof.generation, session.editor.run.curve.axis.start) == (2001, 2000)


def test_a_late_proof_of_an_older_board_is_never_shown(sit, monkeypatch):
    old, settle = load("r-pentomino"), analysis.settle
    begun, let_go = threading.Event(), threading.Event()

    def deaf_to_cancel(pattern, **options):
        if pattern != old:
            return settle(pattern, **options)
        begun.set()
        let_go.wait()
        options["cancel"].clear()
        return settle(pattern)

    monkeypatch.setattr(analysis, "settle", deaf_to_cancel)
    session = sit(old)
    wait_until(begun.is_set, lambda: session.tick(0.1))
    late = session.editor.run.prover._job
    session.open(Document(load("diehard")))
    session.finish()
    let_go.set()
    wait_until(late.done)
    session.tick(0.1)
    assert (late.result().generation, session.proof.generation) == (1103, 130)


def test_escape_stops_the_search_and_a_key_resumes_it(sit):
    session = sit()
    session.press("Esc")
    session.finish()
    assert session.proof is None
    session.press("l")
    session.finish()
    assert session.proof.generation == 1103
