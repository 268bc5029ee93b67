"""Proved soups a second, beside soups that lifelib merely advances: python benchmarks/search.py [SOUPS]"""

import sys

import peers

SOUPS = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
ROUNDS = 2
SETUP = "from hashlife import Pattern\nfrom hashlife.analysis import search, settle_many"


def search_rate(soups: int, workers: int, symmetry: str = "C1") -> float:
    work = f"found = search('benchmark', {soups}, {symmetry!r}, workers={workers})"
    run = peers.ours(SETUP, work, "found.soups - len(found.unproved)", 1)
    return run.answer / run.seconds


def settle_many_rate(workers: int) -> float:
    soups = f"(Pattern.numbered_soup('benchmark', n) for n in range({SOUPS}))"
    work = f"proved = sum(each.census is not None for each in settle_many({soups}, {workers}))"
    run = peers.ours(SETUP, work, "proved", 1)
    return run.answer / run.seconds


def lifelib_rate(symmetry: str = "C1") -> float:
    if not peers.has_lifelib():
        return 0
    count = SOUPS // 20
    setup = f"soups = [tree.hashsoup('b3s23', {symmetry!r}, f'benchmark{{n}}') for n in range({count})]"
    return count / peers.lifelib(setup, "for soup in soups: soup[8192]", repeats=1).seconds


# Each row's measurement, and the row that it is compared with.
ROWS = {
    "lifelib, only advancing to generation 8,192": (lifelib_rate, None),
    "`search` on one core": (lambda: search_rate(SOUPS, 1), 0),
    "`search` on two cores": (lambda: search_rate(SOUPS, 2), 1),
    "`settle_many` with the census, on one core": (lambda: settle_many_rate(1), 1),
    "`settle_many` with the census, on two cores": (lambda: settle_many_rate(2), 3),
    "lifelib on `D2_+1` soups": (lambda: lifelib_rate("D2_+1"), None),
    "`search` of `D2_+1` soups, on one core": (lambda: search_rate(SOUPS // 2, 1, "D2_+1"), 5),
}


def main() -> None:
    # They take turns, so that a machine whose speed drifts slows each alike.
    rounds = [[measure() for measure, _ in ROWS.values()] for _ in range(ROUNDS)]
    rates = list(map(max, zip(*rounds, strict=True)))
    peers.print_header("row", "", "soups a second", "ratio")
    for row, (title, (_, other)) in enumerate(ROWS.items()):
        ratio = (
            ""
            if other is None or not rates[other]
            else f"{rates[row] / rates[other]:.2f} times row {other + 1}"
        )
        peers.print_row(row + 1, title, f"{rates[row]:,.0f}", ratio)
    if not peers.has_lifelib():
        print(peers.GET_LIFELIB)


if __name__ == "__main__":
    main()
