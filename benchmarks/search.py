"""Proved soups a second, beside soups that lifelib merely advances: python benchmarks/search.py"""

import peers

OUR_SOUPS, LIFELIB_SOUPS, ROUNDS = 100_000, 5000, 2


def our_rate(workers: int) -> float:
    work = f"found = search('benchmark', {OUR_SOUPS}, workers={workers})"
    run = peers.ours("from hashlife.analysis import search", work, "found.soups - len(found.unproved)", 1)
    return run.answer / run.seconds


def lifelib_rate() -> float:
    if not peers.has_lifelib():
        return 0
    setup = f"soups = [tree.hashsoup('b3s23', 'C1', f'benchmark{{n}}') for n in range({LIFELIB_SOUPS})]"
    return LIFELIB_SOUPS / peers.lifelib(setup, "for soup in soups: soup[8192]", repeats=1).seconds


def main() -> None:
    # They take turns, so that a machine whose speed drifts slows each alike.
    rounds = [(our_rate(1), lifelib_rate(), our_rate(2)) for _ in range(ROUNDS)]
    one, theirs, two = map(max, zip(*rounds, strict=True))
    print(f"One core: {one:,.0f} proved soups a second. Two: {two:,.0f}, or {two / one:.2f} times as many.")
    if theirs:
        print(f"lifelib advances {theirs:,.0f} a second to 8,192. We prove {one / theirs:.1f} times as many.")
    else:
        print(peers.GET_LIFELIB)


if __name__ == "__main__":
    main()
