import os
import signal
import subprocess
import sys

import pytest
from display import Xvfb, unavailable
from viewing import PATIENCE, wait_until

from hashlife import load

COMMAND = [sys.executable, "-P", "-m", "hashlife", "view"]


@pytest.fixture
def launch(tmp_path):
    """Starts the command on an X server of its own, and waits for a window of that title."""
    server, started = Xvfb("-noreset"), []

    def start(title, *arguments, state=tmp_path):
        environment = {**server.environment, "XDG_STATE_HOME": str(state), "TMPDIR": str(tmp_path)}
        command = [*COMMAND, "--theme", "dark", "--size", "800x600", *arguments]
        process = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
        started.append(process)
        wait_until(
            lambda: process.poll() is not None or server.xdotool("search", "--onlyvisible", "--name", title)
        )
        if process.poll() == 2 and "OpenGL" in (complaint := process.stderr.read()):
            unavailable(complaint)
        server.xdotool("mousemove", 100, 150)
        return process, server

    yield start
    for process in started:
        process.kill()
        process.communicate()
    server.stop()


def ending(process):
    errors = process.communicate(timeout=PATIENCE)[1]
    return process.returncode, errors


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["--gallery"]])
def test_with_no_display_it_points_to_render(arguments):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    done = subprocess.run(
        [*COMMAND, *arguments], env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "hashlife render" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["acron"], "acorn"),
        (["--gallery", "acorn"], "no PATTERN"),
        (["--gallery", "--present"], "--present"),
        (["--size", "10x10"], "at least 640x480"),
    ],
)
def test_bad_input_is_refused_before_a_window_opens(cli, arguments, complaint):
    status, _, errors = cli("view", *arguments)
    assert status == 2
    assert complaint in errors


@pytest.mark.parametrize(("way", "status"), [("ctrl+q", 0), (signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_an_unsaved_drawing_is_kept_however_it_quits(launch, tmp_path, way, status):
    process, server = launch("^Block", "block", "--reduced-motion")
    server.xdotool("click", 1, "key", "ctrl+n")
    wait_until(lambda: server.xdotool("search", "--name", "^Untitled"))
    if isinstance(way, str):
        server.xdotool("key", way)
    else:
        process.send_signal(way)
    ended, errors = ending(process)
    (draft,) = (tmp_path / "hashlife").iterdir()
    assert ended == status
    assert str(draft) in errors
    assert (load(draft) - load("block")).population == 1


def test_a_drawing_outlives_a_kill_and_is_offered_at_the_next_start(launch, tmp_path):
    process, server = launch("^Block", "block", "--reduced-motion")
    server.xdotool("click", 1)
    (draft,) = wait_until(lambda: list(tmp_path.glob("hashlife/unsaved-*")))
    process.kill()
    assert ending(process)[0] == -signal.SIGKILL
    assert (load(draft) - load("block")).population == 1
    launch("^Glider", "glider", "--reduced-motion")
    server.xdotool("mousemove", 360, 524, "click", 1)  # the offer's Open button
    wait_until(lambda: server.xdotool("search", "--name", "^Block .not saved"))


def test_it_stays_open_once_if_the_drawing_cannot_be_kept_and_then_prints_it(launch, tmp_path):
    for name in ("file", f"hashlife-{os.getuid()}"):
        (tmp_path / name).touch()
    process, server = launch("^Block", "block", "--reduced-motion", state=tmp_path / "file")
    server.xdotool("click", 1, "key", "ctrl+q", "ctrl+n")
    wait_until(lambda: server.xdotool("search", "--name", "^Untitled"))
    server.xdotool("key", "ctrl+q")
    status, errors = ending(process)
    assert (status, (load(errors[errors.index("#") :]) - load("block")).population) == (0, 1)


def test_the_gallery_runs_until_escape(launch):
    process, server = launch("^Gallery", "--gallery", "--seed", "a")
    server.xdotool("click", 1, "key", "Escape")
    assert ending(process) == (0, "")
