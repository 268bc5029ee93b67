import subprocess

from display import require
from naive import GLIDER, moved

from hashlife import Pattern, load
from hashlife.viewer._scene.palette import DARK, LIGHT


def test_the_keys_are_gollys(drive):
    user = drive(reduced_motion=False)
    session = user.session
    user.until(lambda: session.snapshot.generation > 2)
    user.keys("Return", "ctrl+r", "space", "space", "space", "BackSpace")
    assert (session.playback.playing, session.snapshot.generation) == (False, 2)
    user.keys("plus", "plus", "minus", "bracketleft", "bracketleft", "bracketright")
    assert {"20 a second", "6 px a cell"} <= set(user.texts)
    x, y = session.middle_cell
    user.keys("Left", "Down")
    assert session.middle_cell[0] < x
    assert session.middle_cell[1] > y
    user.keys("f", "question")
    assert {"32 px a cell", "Step back", "Ctrl+R"} <= set(user.texts)
    user.keys("Escape")
    assert "Step back" not in user.texts


def test_the_wheel_zooms_at_the_pointer_and_the_right_button_pans(drive):
    user = drive()
    pixel = user.pixel_of((-30, 20))
    user.send("mousemove", *pixel, "click", 4, "click", 4)
    assert (user.session.camera.view.size, user.session.pointed_cell) == (16, (-30, 20))
    before = user.pixel_of((0, 0))
    user.drag((300, 300), (350, 270), button=3)
    assert user.pixel_of((0, 0)) == (before[0] + 50, before[1] - 30)


def test_dragging_draws_and_erases_and_ctrl_z_undoes(drive):
    user = drive(Pattern())
    assert "Click or drag to draw, then press Play" in user.texts
    user.drag(user.pixel_of((0, 0)), user.pixel_of((6, 0)))
    user.drag(user.pixel_of((4, 0)), user.pixel_of((9, 0)))
    assert user.cells_coloured(DARK.cobalt) == {(x, 0) for x in range(4)}
    user.keys("ctrl+z")
    assert user.cells_coloured(DARK.cobalt) == {(x, 0) for x in range(7)}
    user.keys("ctrl+shift+z")
    assert user.session.snapshot.population == 4


def test_another_program_reads_a_copy_and_supplies_a_paste(drive):
    require("xclip")
    user = drive(Pattern(GLIDER | {(9, 9)}))
    xclip, environment = ["xclip", "-selection", "clipboard"], user.server.environment
    user.keys("F4")
    user.drag(user.pixel_of((0, 0)), user.pixel_of((2, 2)))
    user.keys("ctrl+c")
    with subprocess.Popen([*xclip, "-o"], env=environment, stdout=subprocess.PIPE) as reader:
        user.until(lambda: reader.poll() is not None)
        assert Pattern.from_text(reader.stdout.read()) == Pattern(GLIDER)
    with subprocess.Popen([*xclip, "-quiet"], env=environment, stdin=subprocess.PIPE) as writer:
        try:
            writer.stdin.write(b"x = 3, y = 1\n3o!")
            writer.stdin.close()
            user.until(lambda: user.window.get_clipboard_text().endswith("\n3o!"))
            user.keys("ctrl+v")
        finally:
            writer.terminate()
    user.send("key", "greater", "mousemove", *user.pixel_of((-9, 0)), "click", 1)
    assert set(user.session.board.cells()) == GLIDER | {(9, 9), (-9, -1), (-9, 0), (-9, 1)}


def test_a_file_is_dropped_by_a_program_that_offers_one_type(drive, tmp_path):
    from pyglet.libs.x11 import xlib

    user = drive()
    native = user.window.native
    event = xlib.XEvent()
    event.xclient.type, event.xclient.message_type = xlib.ClientMessage, native._xdnd_atoms["XdndEnter"]
    event.xclient.display = native._x_display
    event.xclient.data.l[:3] = native._window, 5 << 24, native._xdnd_atoms["text/uri-list"]
    native.dispatch_platform_event(event)
    assert native._xdnd_format == native._xdnd_atoms["text/uri-list"]
    (tmp_path / "bad.rle").write_text("nothing of the kind")
    load("acorn").save(tmp_path / "good.rle")
    for name, expected in (("bad.rle", "r-pentomino"), ("good.rle", "acorn")):
        native.dispatch_event("on_file_drop", 0, 0, [str(tmp_path / name)])
        user.finish_glide()
        assert user.session.board == load(expected)
        assert "bad.rle" in "".join(user.texts)
    assert native.caption == "Acorn - hashlife"


def test_it_resizes_and_fills_the_screen(drive):
    user = drive(Pattern(moved(GLIDER, 5, 5)))
    user.send("windowsize", user.window.native._window, 700, 500)
    assert user.window.screenshot().shape == (500, 700, 3)
    assert user.cells_coloured(DARK.cobalt) == moved(GLIDER, 5, 5)
    user.send("mousemove", 100, 20, "key", "F11")
    assert user.window.screenshot().shape == (1200, 1600, 3)
    assert user.cells_coloured(DARK.cobalt) == moved(GLIDER, 5, 5)
    user.keys("F11")
    assert user.window.screenshot().shape == (500, 700, 3)


def test_on_a_dense_screen_the_controls_grow_and_still_take_clicks(drive):
    user = drive()
    user.window.native._dpi = 144
    user.window.native.dispatch_event("on_scale", 1.5, 144)
    user.pump()
    assert user.screen.board_pixels == (0, 66, 1000, 700 - 66 - 72)
    user.click("step")
    assert user.session.snapshot.generation == 1


def test_the_theme_follows_the_system_until_it_is_toggled(drive, monkeypatch):
    monkeypatch.setattr("hashlife.viewer._window.window.system_palette", lambda: LIGHT)
    user = drive()
    user.window._follows_system = True
    user.pump(10)
    user.until(lambda: user.colour_at((50, 100)) == LIGHT.background)
    user.click("theme")
    for _ in range(3):
        user.pump(10)
    assert user.colour_at((50, 100)) == DARK.background
