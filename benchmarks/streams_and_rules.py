"""Opposed streams and other rules, beside lifelib: python benchmarks/streams_and_rules.py [FOLDER]

FOLDER holds 0hd-demonoid-p438852.mc.gz, 10hd-demonoid-c12700.mc.gz and gemini.mc.gz. They come from
Golly's online collections (Help, Online Archives), and LifeWiki has a page for each.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import peers

PROPAGATOR = peers.GOLLY_PATTERNS / "HashLife/linear-propagator-p237228340.mc.gz"
RULES = {"B3/S23": "b3s23", "B36/S23": "b36s23"}
COLUMNS = ("to", "one thread", "all threads", "lifelib", "× lifelib", "× its memory", "gain from threads")


def compare(
    name: str, pattern: str, generations: int, repeats: int, rule: str = "b3s23", layers: int = 1
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "start.mc")
        peers.write_for_peers(pattern, file)
        one, every, theirs = peers.in_turns(
            repeats,
            partial(peers.our_jump, file, generations, 1, 1),
            partial(peers.our_jump, file, generations, 1, None),
            partial(peers.lifelib_jump, file, generations, 1, rule, layers),
        )
    ratios = theirs.seconds / one.seconds, one.megabytes / theirs.megabytes, one.seconds / every.seconds
    peers.print_row(name, f"{generations:,}", one, every, theirs, *(f"{ratio:.2f}" for ratio in ratios))


def streams(folder: Path | None) -> None:
    jumps = [("linear propagator", PROPAGATOR, 2**25)] if PROPAGATOR.exists() else []
    if folder:
        jumps += [
            ("0hd Demonoid", folder / "0hd-demonoid-p438852.mc.gz", 438_852),
            ("10hd Demonoid", folder / "10hd-demonoid-c12700.mc.gz", 2**20),
            ("Gemini", folder / "gemini.mc.gz", 2**16),
        ]
    peers.print_header("pattern, beside StreamLife", *COLUMNS)
    for name, file, generations in jumps:
        compare(name, f"hashlife.load({str(file)!r})", generations, repeats=2, layers=-1)


def rules() -> None:
    peers.print_header("1024×1024 soup in", *COLUMNS)
    for rule, in_lifelib in RULES.items():
        compare(rule, f"hashlife.Pattern.soup(1024, 1024, 0.35, 'benchmark', {rule!r})", 2048, 5, in_lifelib)


if __name__ == "__main__":
    if not peers.has_lifelib():
        sys.exit(peers.GET_LIFELIB)
    streams(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
    rules()
