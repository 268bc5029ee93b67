"""What the machine allows. Containers are stood in for by their files, and Windows by its name."""

import os
from concurrent.futures import ThreadPoolExecutor, process
from types import SimpleNamespace

import psutil
import pytest

import hashlife
from hashlife import _memory
from hashlife._support import containers, pool

WINDOWS = SimpleNamespace(platform="win32")


@pytest.fixture
def container(tmp_path, monkeypatch):
    def enter(groups, files):
        named = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in {"proc/self/cgroup": groups, **named}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(containers, "_ROOT", tmp_path)
    return enter


@pytest.mark.parametrize(
    ("groups", "file"),
    [
        ("0::/job/step", "job/memory.max"),
        ("4:cpu:/other\n3:memory:/job", "memory/job/memory.limit_in_bytes"),
        ("3:memory:/as/the/host/names/it", "memory/memory.limit_in_bytes"),
    ],
)
def test_the_default_limit_is_half_of_a_containers_memory(container, groups, file):
    container(groups, {file: 100 << 20, "memory.max": "max"})
    assert _memory.default_limit() == 50 << 20


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "400000 100000"}, 4),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/", {"cpu.max": "9900000 100000"}, 64),
        ("0::/job/step", {"job/cpu.max": "250000 100000", "job/step/cpu.max": "800000 100000"}, 3),
        ("2:cpu,cpuacct:/host", {"cpu/cpu.cfs_quota_us": 100000, "cpu/cpu.cfs_period_us": 50000}, 2),
        ("2:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 64),
    ],
)
def test_a_containers_quota_limits_the_cores(container, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    container(groups, files)
    assert containers.usable_cores() == cores


def test_windows_is_asked_how_much_memory_it_has(memory_limit, container, monkeypatch):
    monkeypatch.setattr(_memory, "sys", WINDOWS)
    monkeypatch.delattr(os, "sysconf", raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=3 << 30))
    memory_limit(None)
    assert hashlife.memory_limit() == 3 << 29


@pytest.mark.parametrize(("platform", "started"), [("win32", 61), ("linux", 128)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch, platform, started):
    asked = []
    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform=platform, modules={}))
    monkeypatch.setattr(
        process,
        "ProcessPoolExecutor",
        lambda workers, *_, **__: asked.append(workers) or ThreadPoolExecutor(1),
    )
    assert list(pool.run_locally(abs, [-1, -2], workers=128)) == [1, 2]
    assert asked == [started]
