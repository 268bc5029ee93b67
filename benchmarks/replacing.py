"""Times finding and replacing an object in Golly's Turing machine, beside lifelib's `replace`.

python benchmarks/replacing.py
"""

import sys

import peers

MACHINE = peers.GOLLY_PATTERNS / "Life/Signal-Circuitry/Turing-Machine-3-state.rle"
SWAPS = {
    "eater for block": ("2o$obo$2bo$2b2o!", "2o$2o!"),
    "block for nothing": ("2o$2o!", "b!"),
}
# Both sides take every orientation, and want a dead rim of one cell.
THEIRS = 'result = board.replace(old, new, halo="3o$3o$3o!", orientations="rotate4reflect")'


def main() -> None:
    if not MACHINE.exists():
        sys.exit(peers.GET_GOLLY)
    if not peers.has_lifelib():
        sys.exit(peers.GET_LIFELIB)
    peers.print_header("replacing", "copies", "`find`", "`substitute`", "lifelib's `replace`", "× lifelib")
    for title, (old, new) in SWAPS.items():
        setup = f"board, old, new = map(hashlife.load, {(str(MACHINE), old, new)!r})"
        found = peers.ours(setup, "copies = board.find(old)", "len(copies)")
        ours = peers.ours(setup, "result = board.substitute(old, new)", "result.population")
        setup = f"board, old, new = tree.load({str(MACHINE)!r}), tree.pattern({old!r}), tree.pattern({new!r})"
        theirs = peers.lifelib(setup, THEIRS, "result.population")
        if ours.answer != theirs.answer:
            sys.exit(f"{title}: the populations differ: {ours.answer:,} and {theirs.answer:,}")
        times = (f"{run.seconds * 1000:.1f} ms" for run in (found, ours, theirs))
        peers.print_row(title, f"{found.answer:,}", *times, f"{theirs.seconds / ours.seconds:.1f}")


if __name__ == "__main__":
    main()
