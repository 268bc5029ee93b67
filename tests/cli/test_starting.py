"""What happens before a subcommand runs, or outside it."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest

import hashlife
from hashlife import load
from hashlife.cli import _main

SCRIPT = [Path(sysconfig.get_path("scripts"), "hashlife")]
MODULE = [sys.executable, "-P", "-m", "hashlife"]
limiting_address_space = pytest.mark.skipif(sys.platform != "linux", reason="others do not enforce ulimit -v")


def run_within(megabytes, command, folder):
    limited = ["sh", "-c", f'ulimit -v {megabytes << 10} && exec "$@"', "sh", *command]
    return subprocess.run(limited, cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def megabytes_for_python():
    """A little more than Python takes before it reaches any of our code."""
    code = "import re, runpy; print(re.search(r'VmPeak:\\s*(\\d+)', open('/proc/self/status').read())[1])"
    return (int(subprocess.check_output([sys.executable, "-c", code])) >> 10) + 2


@limiting_address_space
@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("command", "step"),
    [
        ([*SCRIPT, "settle", "r-pentomino"], 4),
        ([*MODULE, "identify", "glider"], 8),
        ([*MODULE, "search", "--seed", "a", "--soups", "8", "--workers", "2"], 7),
        ([*MODULE, "render", "glider", "-o", "glider.png"], 20),
    ],
    ids=["settle", "identify", "search", "render"],
)
def test_too_little_address_space_is_one_line_and_status_2(tmp_path, megabytes_for_python, command, step):
    megabytes = megabytes_for_python
    while (finished := run_within(megabytes, command, tmp_path)).returncode != 0:
        assert (finished.returncode, finished.stderr.count("\n")) == (2, 1), (megabytes, finished.stderr)
        assert finished.stderr.startswith("hashlife: error: ") and "memory" in finished.stderr
        megabytes += step
    assert megabytes > megabytes_for_python


@limiting_address_space
@pytest.mark.unsanitized
def test_a_program_that_imports_without_room_gets_the_exception(tmp_path, megabytes_for_python):
    code = "try: import hashlife\nexcept (ImportError, MemoryError, OSError) as error: print('caught', error)"
    finished = run_within(megabytes_for_python, [sys.executable, "-c", code], tmp_path)
    assert finished.stdout.startswith("caught") and "is missing" not in finished.stdout


def test_an_unbuilt_source_folder_gets_advice(tmp_path):
    compiled = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "__pycache__")
    shutil.copytree(hashlife.__path__[0], tmp_path / "hashlife", ignore=compiled)
    finished = subprocess.run(
        [sys.executable, "-S", "-c", "import hashlife"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "compiled engine is missing" in finished.stderr.splitlines()[-1]


def test_a_crash_does_not_pass_for_not_proved(cli, monkeypatch):
    monkeypatch.setattr(_main._hashlife, "invoke", lambda _: 1 / 0)
    status, _, errors = cli("settle", "glider")
    assert status == 70 and "ZeroDivisionError" in errors


@limiting_address_space
@pytest.mark.unsanitized
@pytest.mark.parametrize(("megabytes_left", "status"), [(8, 2), (200, 70)])
def test_a_system_error_is_put_down_to_memory_only_when_it_is_short(megabytes_left, status):
    code = f"""
import psutil, resource
from hashlife.cli import _main, main

def fail(arguments):
    limit = psutil.Process().memory_info().vms + ({megabytes_left} << 20)
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    raise SystemError("error return without exception set")

_main.exit_status = fail
main([])
"""
    assert subprocess.run([sys.executable, "-P", "-c", code], capture_output=True).returncode == status


def test_wildcards_are_expanded_on_windows_alone(cli, tmp_path, monkeypatch):
    def files_settled(*arguments):
        rows = cli("settle", *arguments, "--json", "--workers", 1)[1].splitlines()
        return [row["file"] for row in map(json.loads, rows) if "error" not in row]

    monkeypatch.chdir(tmp_path)
    for name in ("b.rle", "a[1].rle", "c.mc"):
        load("glider").save(name)
    monkeypatch.setattr(_main, "sys", SimpleNamespace(**vars(sys) | {"platform": "linux"}))
    assert files_settled("*.rle", "c.mc") == ["c.mc"]
    _main.sys.platform = "win32"
    assert files_settled("*.rle", "?.mc") == ["a[1].rle", "b.rle", "c.mc"]
    assert files_settled("a[1].*", "2o$2o!", "**\n**", "*.lif") == ["a[1].rle", "2o$2o!", "**\n**"]
    assert json.loads(cli("search", "--seed", "*", "--soups", 1, "--json")[1])["seed"] == "*"
