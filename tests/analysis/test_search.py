import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from textwrap import dedent

import pytest

from hashlife import Pattern, PatternError
from hashlife.analysis import search, settle, verify

PYTHON = [sys.executable, "-P", "-m"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def soups_saved(folder):
    checkpoint = folder / "checkpoint.json"
    return json.loads(checkpoint.read_text())["search"]["soups"] if checkpoint.exists() else 0


def run_script(folder, body):
    script = folder / "script.py"
    script.write_text("import json, multiprocessing\nfrom hashlife.analysis import search\n" + dedent(body))
    return subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True, timeout=120)


def test_the_result_is_that_of_settling_each_soup():
    result = search("sum", 60, workers=1)
    settled = [settle(Pattern.numbered_soup("sum", number)) for number in range(60)]
    assert result.census == sum((Counter(each.census) for each in settled), Counter())
    assert result.histogram == Counter(each.generation // 100 * 100 for each in settled)
    assert [soup.lifespan for soup in result.longest] == sorted(
        (each.generation for each in settled), reverse=True
    )[:10]
    assert result.names["xs4_33"] == "block" and result.unproved == ()
    assert result.samples and all(
        code in settled[n].census for code in result.samples for n in result.samples[code]
    )
    last = result.longest[-1]
    assert verify(last.certificate, Pattern.numbered_soup("sum", last.number)).generation == last.lifespan


def test_any_number_of_workers_gives_the_same_result():
    assert search("workers", 700, workers=1) == search("workers", 700, workers=3)


@pytest.mark.parametrize(
    "method", sorted({"spawn", "forkserver"} & {*multiprocessing.get_all_start_methods()})
)
def test_workers_that_start_afresh_give_the_same_result(tmp_path, method):
    finished = run_script(
        tmp_path,
        f"""
        if __name__ == "__main__":
            multiprocessing.set_start_method({method!r})
            print(json.dumps(search("afresh", 100, workers=2).census))
        """,
    )
    assert finished.stderr == ""
    assert json.loads(finished.stdout) == search("afresh", 100, workers=1).census


def test_a_killed_worker_ends_the_search_and_the_checkpoint_resumes(tmp_path):
    others = set(multiprocessing.active_children())

    def kill_a_worker(done):
        for worker in list(set(multiprocessing.active_children()) - others)[: done > 0]:
            worker.kill()

    with pytest.raises(ChildProcessError, match="worker process was killed"):
        search("killed", 10**9, workers=2, folder=tmp_path, progress=kill_a_worker)
    assert set(multiprocessing.active_children()) == others
    total = soups_saved(tmp_path) + 50
    assert search("killed", total, workers=1, folder=tmp_path) == search("killed", total, workers=1)


def test_soups_that_are_not_proved_are_listed_and_left_out():
    result = search("bang", 3, rule="B2/S", effort=0.01, workers=1)
    assert (result.unproved, result.census, result.longest) == ((0, 1, 2), {}, ())


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("how", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_search_resumes_to_the_same_result(tmp_path, how, status):
    command = [
        *PYTHON,
        "hashlife",
        "search",
        "--seed",
        "resume",
        "--soups",
        "1e9",
        "-o",
        tmp_path,
        "--workers",
        "2",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as running:
        try:
            wait_until(lambda: soups_saved(tmp_path))
        finally:
            (os.killpg if how == "SIGINT" else os.kill)(running.pid, getattr(signal, how))
        # The workers hold the pipe too, so this returns only once they have gone.
        assert "Traceback" not in running.communicate(timeout=60)[1]
    assert running.returncode == status
    first, total = [], soups_saved(tmp_path) + 300
    assert search("resume", total, folder=tmp_path, progress=first.append) == search("resume", total)
    assert first[0] == total - 300


def test_a_checkpoint_belongs_to_one_search(tmp_path):
    result = search("mine", 20, folder=tmp_path, workers=1)
    assert json.loads((tmp_path / "result.json").read_text())["census"] == result.census
    saved = (tmp_path / "checkpoint.json").read_text()
    for arguments, cause in [(("yours", 20), "seed"), (("mine", 10), "already holds 20")]:
        with pytest.raises(PatternError, match=cause):
            search(*arguments, folder=tmp_path)
    with pytest.raises(PatternError, match="rule"):
        search("mine", 20, rule="B36/S23", folder=tmp_path)
    assert (tmp_path / "checkpoint.json").read_text() == saved
    for text, cause in [
        (saved[:-9], "damaged"),
        (saved.replace('"soups": 20', '"soups": 19'), "damaged"),
        (saved.replace('"version": 1', '"version": 2'), "upgrade"),
    ]:
        (tmp_path / "checkpoint.json").write_text(text)
        with pytest.raises(PatternError, match=cause):
            search("mine", 20, folder=tmp_path)


def test_an_unreachable_scheduler_is_named(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("hashlife.analysis._search.cluster._SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as closed:  # bound, so that nobody else can listen there
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        status, output, errors = cli("search", "--seed", "a", "--soups", 10, "--scheduler", address)
    assert (status, output) == (2, "")
    assert errors.startswith(f"hashlife: error: cannot reach a Dask scheduler at {address}")
    assert errors.count("\n") == 1


def test_a_dask_cluster_that_loses_a_worker_gives_the_local_result(tmp_path):
    distributed = pytest.importorskip("distributed")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    on_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    with ExitStack() as stack:

        def start(*arguments):
            process = subprocess.Popen(
                [*PYTHON, "dask", *arguments, *on_loopback], cwd=tmp_path, stderr=subprocess.DEVNULL
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", str(port))
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)

        def kill_one(done):
            if 0 < done < 3000:
                workers[0].kill()

        result = search("cluster", 4000, scheduler=address, progress=kill_one)
        assert [worker.poll() is None for worker in workers] == [False, True]
    assert result == search("cluster", 4000)
