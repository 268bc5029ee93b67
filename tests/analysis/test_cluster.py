"""Searches on Dask clusters that are started on the loopback address, by the manual's own commands."""

import gzip
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

import hashlife
from hashlife._support import cluster as running
from hashlife.analysis import search

distributed = pytest.importorskip("distributed")
MANUAL = (Path(__file__).parents[2] / "docs/search.md").read_text(encoding="utf-8")


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.address = f"tcp://127.0.0.1:{self.port}"
        self.scheduler = self.start("scheduler")

    def start(self, role, *more, environment=None):
        line = re.search(rf"^(dask {role} .*?) &$", MANUAL.replace("\\\n", ""), re.M)[1]
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", *shlex.split(line.replace("8786", str(self.port))), *more],
            cwd=self.folder,
            env=os.environ | (environment or {}),
            stderr=subprocess.DEVNULL,
        )
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def add_workers(self, count, environment=None, memory_limit="0"):
        """Without a nanny, which would replace a worker that is killed."""
        alone = ["--nworkers", "1", "--no-nanny", "--memory-limit", memory_limit]
        workers = [self.start("worker", *alone, environment=environment) for _ in range(count)]
        with self.client() as client:
            client.wait_for_workers(count, timeout=120)
        return workers

    def client(self):
        return distributed.Client(self.address, timeout=120, set_as_default=False)


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def test_an_unreachable_scheduler_is_named(cli, monkeypatch):
    monkeypatch.setattr(running, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as closed:  # bound, so that nobody else can listen there
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        status, output, errors = cli("search", "--seed", "a", "--soups", 10, "--scheduler", address)
    assert (status, output) == (2, "")
    assert "cannot reach" in errors and address in errors
    assert errors.count("\n") == 1


def test_a_cluster_that_loses_a_worker_gives_the_local_result(cluster):
    workers = cluster.add_workers(2)

    def kill_one(done):
        if 0 < done < 3000:
            workers[0].kill()

    result = search("cluster", 4000, scheduler=cluster.address, progress=kill_one)
    assert [worker.poll() is None for worker in workers] == [False, True]
    assert result == search("cluster", 4000)


def test_the_manuals_cluster_listens_on_the_loopback_address_alone(cluster):
    nannies = cluster.start("worker")
    cluster.stack.callback(nannies.wait)
    cluster.stack.callback(nannies.terminate)
    with cluster.client() as client:
        client.wait_for_workers(2, timeout=120)
    ours = [psutil.Process(process.pid) for process in (cluster.scheduler, nannies)]
    sockets = [each for process in ours + ours[1].children() for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_a_cluster_finds_the_same_collisions_and_rows(cluster, cli, tmp_path):
    cluster.add_workers(1)
    asked = "search", "--collisions", "glider", "--has", "block", "--json", "--rows"
    there = cli(*asked, tmp_path / "there.csv", "--scheduler", cluster.address)
    assert there == cli(*asked, tmp_path / "here.csv", "--workers", 1) and there[0] == 0
    rows = (tmp_path / "there.csv").read_text()
    assert rows == (tmp_path / "here.csv").read_text() and "xs4_33=1" in rows


def test_each_search_gives_the_workers_its_source_and_memory_limit(cluster, cli, tmp_path):
    cluster.add_workers(1)
    (tmp_path / "list").write_text("b2o$2o$bo!\nnonsense\nxq4_153\n")
    for source in ["--box", "3x2"], ["--patterns", tmp_path / "list"]:
        assert cli("search", *source, "--scheduler", cluster.address) == cli(
            "search", *source, "--workers", 1
        )
    for option, limit in [(["--memory", "77M"], 77 << 20), ([], hashlife.memory_limit())]:
        hashlife.set_memory_limit(None)
        assert cli("search", "--seed", "a", "--soups", 10, "--scheduler", cluster.address, *option)[0] == 0
        with cluster.client() as client:
            assert list(client.run(hashlife.memory_limit).values()) == [limit]


@pytest.mark.unsanitized  # which alone would put a worker over its limit
def test_the_engine_keeps_within_a_workers_own_limit(cluster, cli, tmp_path):
    cluster.add_workers(1, memory_limit="300MB")
    command = "search", "--scheduler", cluster.address
    assert cli(*command, "--seed", "a", "--soups", 10, "--memory", "1G")[0] == 0
    with cluster.client() as client:
        ((limit, size),) = client.run(
            lambda: (hashlife.memory_limit(), psutil.Process().memory_info().rss)
        ).values()
    assert 16e6 < limit < 0.8 * 300e6 - size
    (tmp_path / "list").write_text("2500o!\n")
    status, output, errors = cli(*command, "--patterns", tmp_path / "list", "--memory", "1M")
    assert (status, output) == (2, "")
    assert re.fullmatch(r"hashlife: error: on the Dask worker at tcp://.* memory limit .*\n", errors)


def test_a_paused_worker_does_not_count(cluster, monkeypatch):
    monkeypatch.setattr(running, "_SECONDS_BETWEEN_CHECKS", 0.1)
    monkeypatch.setattr(running, "_SECONDS_FOR_A_WORKER", 0.3)
    cluster.add_workers(1, memory_limit="4GB")
    with cluster.client() as client:
        client.run(lambda dask_worker: setattr(dask_worker.memory_manager, "memory_limit", 10**6))
    with pytest.warns(RuntimeWarning, match="paused"), pytest.raises(ConnectionError, match="paused"):
        search("paused", 10**9, scheduler=cluster.address)


def test_a_damaged_list_is_not_blamed_on_the_cluster(cluster, cli, tmp_path):
    cluster.add_workers(1)
    (tmp_path / "list.gz").write_bytes(gzip.compress(b"2o$2o!\n" * 3000)[:-9])
    command = "search", "--patterns", tmp_path / "list.gz"
    status, _, errors = cli(*command, "--scheduler", cluster.address)
    assert (status, errors) == (2, cli(*command, "--workers", 1)[2])


def test_the_scheduler_is_asked_once_for_a_job_on_every_core(cluster, monkeypatch):
    cluster.start("worker", "--nworkers", "1", "--no-nanny", "--nthreads", "50")
    with cluster.client() as client:
        client.wait_for_workers(1, timeout=120)
    calls, sync = [], distributed.Client.sync
    monkeypatch.setattr(distributed.Client, "sync", lambda *a, **k: calls.append(a) or sync(*a, **k))
    results = running.run_on_cluster(abs, range(-500, 0), cluster.address, lambda cores: None)
    assert list(results) == list(range(500, 0, -1))
    assert len(calls) < 50


def with_other_code(folder):
    for package in (hashlife, hashlife.analysis):
        shutil.copytree(package.__path__[0], folder / package.__name__.replace(".", "/"), dirs_exist_ok=True)
    tally = folder / "hashlife/analysis/_search/tally.py"
    tally.write_text(tally.read_text(encoding="utf-8") + "BIN_WIDTH = 50\n", encoding="utf-8")


def with_another_number(folder):
    (folder / "hashlife_analyser-0.9.dist-info").mkdir()
    (folder / "hashlife_analyser-0.9.dist-info/METADATA").write_text(
        "Name: hashlife-analyser\nVersion: 0.9\n"
    )


def without_hashlife(folder):
    (folder / "hashlife.py").write_text("raise ModuleNotFoundError('hashlife')")


@pytest.mark.parametrize("install", [with_other_code, with_another_number, without_hashlife])
def test_a_worker_of_another_version_is_refused(cluster, cli, tmp_path, install):
    (tmp_path / "other").mkdir()
    install(tmp_path / "other")
    cluster.add_workers(1, {"PYTHONPATH": str(tmp_path / "other")})
    status, output, errors = cli("search", "--seed", "a", "--soups", 10, "--scheduler", cluster.address)
    assert (status, output) == (2, "")
    assert re.fullmatch(r"hashlife: error: the Dask worker at tcp://\S+ has another version .*\n", errors)


def test_a_search_says_when_no_worker_is_left_and_then_gives_up(cluster, monkeypatch):
    monkeypatch.setattr(running, "_SECONDS_BETWEEN_CHECKS", 0.1)
    monkeypatch.setattr(running, "_SECONDS_FOR_A_WORKER", 0.3)
    (worker,) = cluster.add_workers(1)
    with (
        pytest.warns(RuntimeWarning, match="has no worker; waiting"),
        pytest.raises(ConnectionError, match="has no worker left"),
    ):
        search("left", 10**9, scheduler=cluster.address, progress=lambda done: done and worker.kill())


def test_a_lost_scheduler_is_one_line_and_the_checkpoint_is_kept(cluster, tmp_path):
    cluster.add_workers(1)
    script = f"""

from hashlife._support import cluster
from hashlife.analysis._search import running
from hashlife.cli import main

def save_and_tell(folder, family, tally, save=running.save_checkpoint):
    save(folder, family, tally)
    if tally.soups:
        print(flush=True)

cluster._SECONDS_TO_CONNECT, running.save_checkpoint = 3, save_and_tell
main("search --seed lost --soups 1e9 -o found --scheduler {cluster.address}".split())
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    searching = subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **pipes)
    cluster.stack.callback(searching.kill)
    searching.stdout.readline()
    cluster.scheduler.kill()
    errors = searching.communicate(timeout=120)[1]
    assert searching.returncode == 2
    assert re.fullmatch(f"hashlife: error: lost the Dask scheduler at {cluster.address}.*\n", errors)
    with pytest.raises(hashlife.PatternError, match="already holds"):
        search("lost", 0, folder=tmp_path / "found")
