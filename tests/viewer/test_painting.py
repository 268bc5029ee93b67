import subprocess
import sys

import numpy as np
import pytest
from viewing import HeadlessSession

from hashlife import Pattern, Rule, load
from hashlife.viewer._model.camera import Camera
from hashlife.viewer._model.commands import COMMANDS
from hashlife.viewer._model.session import DeadCellStyle
from hashlife.viewer._paint.board_screen import BoardScreen
from hashlife.viewer._paint.cells import CellPainter
from hashlife.viewer._paint.legend import rule_in_words
from hashlife.viewer._paint.wording import brief
from hashlife.viewer._scene.cells import JUST_DIED, SURVIVOR
from hashlife.viewer._scene.palette import DARK
from hashlife.viewer._scene.snapshot import Snapshot


def test_only_the_window_needs_pyglet():
    modules = "hashlife.cli._view, hashlife.viewer._paint.board_screen, hashlife.viewer._paint.gallery_screen"
    code = f"import sys, {modules}; sys.exit('pyglet' in sys.modules)"
    assert subprocess.run([sys.executable, "-P", "-c", code], check=False).returncode == 0


def test_the_commands_door_loads_no_drawing_library_and_no_analysis():
    heavy = "{'numpy', 'PIL', 'matplotlib', 'platformdirs', 'hashlife.analysis'}"
    code = f"import sys, hashlife.viewer._internal; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True) == "set()\n"


def test_afterglow_fades_by_the_second_and_moves_with_the_board():
    lone, painter, camera = Pattern([(0, 0)]), CellPainter(), Camera(80, 80, glides=False)
    painter.paint(Snapshot([lone]), camera.view, DeadCellStyle.AFTERGLOW, now=5)
    gone, strengths = Snapshot([lone, lone.advance()]), []
    for moves, now in enumerate((5, 5.25, 5.5, 6)):
        codes = painter.paint(gone, camera.view, DeadCellStyle.AFTERGLOW, now).codes
        assert codes.sum() == codes[5 - moves, 5 + moves]
        strengths.append(codes.max() / JUST_DIED)
        camera.drag(8, -8)
    assert strengths == [1, 0.75, 0.5, 0]


def test_ghosts_are_the_same_however_a_generation_is_reached():
    boards, view = [load("acorn").advance(generation) for generation in range(30)], Camera(400, 300).view
    painter = CellPainter()
    for generation in [*range(20), 19, 18, 29, 3, 0, 1]:
        snapshot = Snapshot(boards[: generation + 1])
        afresh = CellPainter().paint(snapshot, view, DeadCellStyle.GHOSTS)
        assert np.array_equal(painter.paint(snapshot, view, DeadCellStyle.GHOSTS).codes, afresh.codes)


@pytest.mark.parametrize("steps", [-5, -6, -30, -105, -3000])
def test_a_lone_glider_shows_at_any_zoom_in_a_texture_no_larger_than_the_window(steps):
    glider, camera = load("glider").shift(10**30, 0), Camera(200, 100, glides=False)
    camera.centre_on(glider.bounding_box)
    camera.zoom(steps)
    codes = CellPainter().paint(Snapshot([glider]), camera.view, DeadCellStyle.NONE).codes
    assert codes.shape == (100, 200)
    assert SURVIVOR in codes
    assert np.count_nonzero(codes) >= 5


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1103, "1,103"),
        (10**30, "10³⁰"),
        (10**30 + 1, "10³⁰ + 1"),
        (-(2**64), "-2⁶⁴"),
        (25 * 10**20, "2.5×10²¹"),
        (25 * 10**20 + 1, "≈2.5×10²¹"),
    ],
)
def test_a_brief_number_is_exact_or_says_that_it_is_not(number, text):
    assert brief(number) == text


@pytest.mark.parametrize("size", [(640, 480, 1), (1280, 800, 1), (1600, 1000, 1.25), (300, 200, 1)])
def test_the_list_of_keys_is_whole_at_every_size(size):
    session = HeadlessSession(Pattern())
    screen = BoardScreen(session, *size)
    screen.key("?")
    frame = screen.paint(DARK)
    assert {command.summary for command in COMMANDS.values()} <= set(screen.canvas.texts)
    assert not any(text.endswith("…") for text in screen.canvas.texts)
    assert all(x >= 0 and x + width <= size[0] for x, _, width, _ in (each.place for each in frame.on_top))


def test_a_tip_waits_for_the_pointer_to_rest_and_goes_with_a_click():
    screen = BoardScreen(HeadlessSession(Pattern()), 1280, 800)

    def tip_shows(seconds):
        screen.tick(seconds)
        screen.paint(DARK)
        return "Zoom in" in screen.canvas.texts

    assert not tip_shows(0)
    x, y = next(control.rect.middle for control in screen.canvas.controls if control.name == "zoom in")
    screen.point((x, y))
    assert [tip_shows(0.1), tip_shows(1)] == [False, True]
    screen.press((x, y))
    assert not tip_shows(1)


def test_a_paste_beyond_the_widest_board_is_a_message():
    screen = BoardScreen(session := HeadlessSession(Pattern()), 640, 480)
    session.host.clipboard = "3o!"
    session.camera.zoom(-5000)
    session.press("Left", "Ctrl+V")
    screen.paint(DARK)
    session.press("Enter")
    assert session.notice.is_error
    assert not session.board


def test_a_window_squeezed_to_nothing_still_paints():
    screen = BoardScreen(HeadlessSession(load("glider")), 1, 1)
    screen.key("s")
    assert screen.paint(DARK).cells.codes.any()


def test_a_strange_name_and_vast_numbers_stay_plain_and_inside_the_window():
    gun = load("gosper-gun").advance(10**300).replace(name="<b>{x}\x1b[31m\n名é" + "W" * 5000)
    screen = BoardScreen(HeadlessSession(gun), 640, 480)
    screen.session.camera.zoom(3)
    frame = screen.paint(DARK)
    assert any(text.startswith("<b>{x}\ufffd[31m 名é") for text in screen.canvas.texts)
    assert all(x + width <= 640 for x, _, width, _ in (each.place for each in frame.on_top))


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("B3/S23", "with 3 live neighbours is born. A live cell with 2 or 3 live neighbours survives"),
        ("B1/S:P9,9", "with 1 live neighbour is born. Every live cell dies. Nothing lives past the edges."),
        ("B3/S2-i34q", "with 2*, 3 or 4* live neighbours survives, and any other dies. *Only in some"),
        ("B2o/S34H", "*Only in some arrangements. It has no neighbour to the northeast or southwest."),
        ("B13/S0V", "1 or 3 live neighbours is born. A live cell with 0 live neighbours survives"),
        ("B13/S0V", "Its only neighbours are to the north, west, east and south."),
        ("B01/S2:P9,9", "alive in odd generations, which show the dead cells. Nothing but the background"),
        ("B0/S8", "The background is always alive"),
        # A cell copies the one to its north, unless it is alive and the one to its east is too.
        ("MAPAAD8/A", "1* or 2 live neighbours is born. A live cell with 1* live neighbours survives"),
        ("MAPAAD8/A", "Its only neighbours are to the north and east."),
    ],
)
def test_a_rule_in_words(rule, words):
    assert words in rule_in_words(Rule(rule))
