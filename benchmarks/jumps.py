"""The ten jumps, beside lifelib and bgolly: python benchmarks/jumps.py [NAME...] [--without-bgolly]"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import peers

JUMPS = {
    "52513m": (None, 16),
    "soup-1024": (None, 12),
    "ark1": ("Life/Methuselahs/ark1.rle", 20),
    "twinprimes": ("Life/Miscellaneous/twinprimes.rle", 19),
    "turing-machine": ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
    "catacryst": ("HashLife/catacryst.mc", 22),
    "unlimited-novelty": ("HashLife/unlimited-novelty.mc", 20),
    "gotts-dots": ("HashLife/gotts-dots.mc", 34),
    "metapixel-galaxy": ("HashLife/metapixel-galaxy.mc.gz", 20),
    "demonoid": ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 18),
}


def macrocell_file(name: str, folder: Path) -> Path:
    """And an RLE for QuickLife."""
    source, file = JUMPS[name][0], folder / f"{name}.mc"
    pattern = f"hashlife.load({str(peers.GOLLY_PATTERNS / source if source else name)!r})"
    if name == "soup-1024":
        pattern = "hashlife.Pattern.soup(1024, 1024, 0.35, 'benchmark')"
    peers.write_for_peers(pattern, file, file.with_suffix(".rle"))
    return file


def compare(name: str, file: Path, with_bgolly: bool, repeats: int) -> tuple[float, float] | None:
    """Prints a row, and returns how many times as fast as lifelib we were, on one thread and on all."""
    generations = 2 ** JUMPS[name][1]
    contenders = [partial(peers.our_jump, file, generations, 1, threads) for threads in (1, None)]
    contenders += [partial(peers.lifelib_jump, file, generations, 1)] * peers.has_lifelib()
    one, every, *lifelib = peers.in_turns(repeats, *contenders)
    hashed = peers.bgolly(file, "HashLife", generations, generations) if with_bgolly else None
    # QuickLife would take days over most of these, so it is stopped once it has clearly lost.
    patience = 2 + 4 * one.seconds
    quick = (
        peers.bgolly(file.with_suffix(".rle"), "QuickLife", generations, min(generations, 2**16), patience)
        if with_bgolly
        else None
    )
    if any(run.answer != one.answer for run in (hashed, quick) if run):
        sys.exit(f"{name}: the populations differ: we have {one.answer}, and bgolly {hashed!r} and {quick!r}")
    ratios = (lifelib[0].seconds / one.seconds, lifelib[0].seconds / every.seconds) if lifelib else None
    peers.print_row(
        name,
        f"2^{JUMPS[name][1]}",
        f"{one.answer:,}",
        one,
        every,
        lifelib[0] if lifelib else "",
        hashed or "",
        f"{quick.seconds:.3f} s" if quick else f"over {patience:.0f} s" if with_bgolly else "",
        f"{ratios[0]:.1f}, {ratios[1]:.1f}" if ratios else "",
        f"{one.seconds / every.seconds:.2f}",
    )
    return ratios


def odd_and_nearby_jumps(file: Path) -> None:
    even, odd = peers.our_jump(file, 65536), peers.our_jump(file, 52513)
    print(f"52513m to 52,513 takes {odd.seconds / even.seconds:.2f} of the time to 65,536.")
    setup = f"start = hashlife.load({str(file)!r}); start.advance(52513)"
    again = max(peers.ours(setup, f"start.advance({nearby})") for nearby in (52400, 52514, 53000))
    print(f"A second jump, to nearby, takes at most {again.seconds / odd.seconds:.2f} of the first.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(JUMPS))
    parser.add_argument("--without-bgolly", action="store_true")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(JUMPS):
        parser.error(f"no such jump: {', '.join(unknown)}")
    if not peers.has_lifelib():
        print(peers.GET_LIFELIB)
    if not peers.has_golly():
        print(peers.GET_GOLLY)
    names = [name for name in arguments.names or JUMPS if peers.has_golly() or not JUMPS[name][0]]
    with_bgolly = peers.has_golly() and not arguments.without_bgolly
    print(
        f"Kernel: {peers.ours('', '', 'kernel.current_kernel()', 1).answer}. HASHLIFE_KERNEL picks another."
    )
    peers.print_header(
        "pattern",
        "to",
        "population",
        "one thread",
        "all threads",
        "lifelib",
        "bgolly HashLife",
        "QuickLife",
        "× lifelib",
        "gain from threads",
    )
    with tempfile.TemporaryDirectory() as folder:
        ratios = [
            compare(name, macrocell_file(name, Path(folder)), with_bgolly, arguments.repeats)
            for name in names
        ]
        if known := [ratio for ratio in ratios if ratio]:
            one, every = map(geometric_mean, zip(*known, strict=True))
            print(
                f"\nGeometric mean: {one:.2f} times as fast as lifelib on one thread, and {every:.2f} on all."
            )
        odd_and_nearby_jumps(macrocell_file("52513m", Path(folder)))


if __name__ == "__main__":
    main()
