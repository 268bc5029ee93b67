import gzip
import signal

import pytest

from hashlife import Pattern, PatternError, load
from hashlife._formats import bracketed, decoding, delimited, writing
from hashlife._formats.limits import MAX_BYTES

LONG = "9" * 1301


def chain_of_nodes(level):
    return "[M2]\n*$\n" + "".join(f"{above} {above - 3} 0 0 0\n" for above in range(4, level + 1))


@pytest.mark.parametrize(
    "text",
    [
        "1000000000000000o!",
        "3000000000o!",
        "900000000o$900000000o!",
        f"{LONG}bo!",
        f"{'9' * 1290}bo!",
        f"x = {LONG}, y = 1\no!",
        f"#CXRLE Gen={LONG}\no!",
        f"#Life 1.06\n{LONG} 1",
        chain_of_nodes(4097),
        "!\n900000000O\n900000000O",
        "[" * 400 + "1",
        "xp2_" + "1" * 100_000,
        "#\n" * 100_001 + "o!",
    ],
    ids=lambda text: repr(text[:24]),
)
def test_past_a_limit(text):
    with pytest.raises(PatternError, match="limit"):
        Pattern.from_text(text)


def test_the_deepest_tree():
    pattern = Pattern.from_text(chain_of_nodes(4096))
    assert pattern.cells() == [(-(2**4095), 1 - 2**4095)]
    assert Pattern.from_text(pattern.to_text("macrocell")) == pattern


def test_a_long_run_takes_little_memory(memory_limit):
    memory_limit("8M")
    assert Pattern.from_text("30000000o!").bounding_box == (0, 0, 30_000_000, 1)


def test_a_large_file_is_refused_unread(tmp_path):
    with open(tmp_path / "large.rle", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(PatternError, match=r"large\.rle: .*768 MiB"):
        load(tmp_path / "large.rle")


@pytest.mark.parametrize("text", ["x,y\n" + "1,2\n" * 30, "[" + "[1,2]," * 30 + "]"])
def test_a_table_has_a_limit_of_its_own(text, monkeypatch):
    for reader in (bracketed, delimited):
        monkeypatch.setattr(reader, "MAX_TABLE_BYTES", 100)
    with pytest.raises(PatternError, match="too large: the limit"):
        Pattern.from_text(text)


def test_a_gzip_bomb_is_unpacked_no_further_than_the_limit(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 4 << 20)
    bomb = gzip.compress(b"b" * (1 << 20)) * 8 + b"damage that is never reached"
    with pytest.raises(PatternError, match="too large"):
        Pattern.from_text(bomb)


@pytest.mark.parametrize("format", ["rle", "plaintext", "life106"])
def test_too_large_to_write_points_to_macrocell(format):
    with pytest.raises(PatternError, match="macrocell"):
        load("gosper-gun").advance(10**9).to_text(format)


def test_a_file_that_outgrows_the_limit_leaves_the_old_one(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "MAX_BYTES", 1000)
    (tmp_path / "a.rle").write_text("old")
    with pytest.raises(PatternError, match="macrocell"):
        Pattern.soup(99, 99).save(tmp_path / "a.rle")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
def test_a_long_read_can_be_interrupted():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt) as interrupted:
            Pattern.from_text("999999999o!")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert any("paint" in entry.name for entry in interrupted.traceback)
