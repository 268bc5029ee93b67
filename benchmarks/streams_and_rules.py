"""Opposed streams and other rules, beside our peers: python benchmarks/streams_and_rules.py [FOLDER]

FOLDER holds 0hd-demonoid-p438852.mc.gz, 10hd-demonoid-c12700.mc.gz and gemini.mc.gz. They come from
Golly's online collections (Help, Online Archives), and LifeWiki has a page for each. With `--families` in
its place, only the soups in each family of rules are run.
"""

import sys
import tempfile
from base64 import b64encode
from functools import partial
from hashlib import sha512
from pathlib import Path

import peers

PROPAGATOR = peers.GOLLY_PATTERNS / "HashLife/linear-propagator-p237228340.mc.gz"
SOUP = "hashlife.Pattern.soup(1024, 1024, 0.35, 'benchmark', {!r})"
RULES = {"B3/S23": "b3s23", "B36/S23": "b36s23"}
FAMILIES = {  # a rule in each, and its name in lifelib if that runs it
    "B0, alternating": ("B03/S23", "b03s23"),
    "B0, alive": ("B0123478/S01234678", None),
    "B0, with letters": ("B013k4acetwz5ajn/S12k3ay4iw5e6n", None),
    "hexagonal": ("B2/S34H", "b2s34h"),
    "hexagonal, chaotic": ("B24/S35H", "b24s35h"),
    "hexagonal, with letters": ("B2o3m/S2-p4H", "b2o3ms2-p4h"),
    "von Neumann": ("B13/S01V", None),
    "MAP, near Life": (
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIgAgACAAIAAAAAAAA",
        None,
    ),
    "MAP, at random": ("MAP" + b64encode(b"\0" + sha512(b"benchmark").digest()[1:]).decode(), None),
}
IN_GOLLY = {"B2o3m/S2-p4H": "MAPFBYmYRpJKJYUKciW4JYAaA"}  # it knows hexagonal letters only as MAP
GENERATIONS = 2048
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
        compare(rule, SOUP.format(rule), GENERATIONS, 5, in_lifelib)


def golly_jump(file: Path, algorithm: str) -> peers.Run:
    run = peers.bgolly(file, algorithm, GENERATIONS, GENERATIONS)
    assert run is not None
    return run


def families() -> None:
    """bgolly runs QuickLife, as its HashLife is slower on a soup and refuses a background that alternates."""
    title = f"1024×1024 soup to {GENERATIONS:,}"
    peers.print_header(title, "one thread", "bgolly", "lifelib", "× the faster")
    for family, (rule, in_lifelib) in FAMILIES.items():
        with tempfile.TemporaryDirectory() as folder:
            tree, runs = Path(folder, "start.mc"), Path(folder, "start.rle")
            for file, spelled in (tree, rule), (runs, IN_GOLLY.get(rule, rule)):
                peers.write_for_peers(SOUP.format(spelled), file)
            contenders = [
                partial(peers.our_jump, tree, GENERATIONS, 1),
                partial(golly_jump, runs, "QuickLife"),
            ]
            if in_lifelib:
                contenders.append(partial(peers.lifelib_jump, tree, GENERATIONS, 1, in_lifelib))
            ours, *theirs = peers.in_turns(3, *contenders)
        ratio = min(theirs).seconds / ours.seconds
        peers.print_row(family, ours, *[*theirs, "not run"][:2], f"{ratio:.2f}")


if __name__ == "__main__":
    if not peers.has_lifelib():
        sys.exit(peers.GET_LIFELIB)
    if not peers.has_golly():
        sys.exit(peers.GET_GOLLY)
    if sys.argv[1:] != ["--families"]:
        streams(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
        rules()
    families()
