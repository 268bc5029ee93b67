"""Proved soups a second, beside soups that lifelib merely advances: python benchmarks/search.py"""

import peers

OUR_SOUPS, LIFELIB_SOUPS = 40_000, 3000


def our_rate(workers: int) -> float:
    work = f"found = search('benchmark', {OUR_SOUPS}, workers={workers})"
    run = peers.ours("from hashlife.analysis import search", work, "found.soups - len(found.unproved)", 2)
    return run.answer / run.seconds


def main() -> None:
    one, two = our_rate(1), our_rate(2)
    print(f"One core: {one:,.0f} proved soups a second. Two: {two:,.0f}, or {two / one:.2f} times as many.")
    if not peers.has_lifelib():
        print(peers.GET_LIFELIB)
        return
    setup = f"soups = [tree.hashsoup('b3s23', 'C1', f'benchmark{{n}}') for n in range({LIFELIB_SOUPS})]"
    theirs = LIFELIB_SOUPS / peers.lifelib(setup, "for soup in soups: soup[8192]", repeats=2).seconds
    print(f"lifelib advances {theirs:,.0f} a second to 8,192. We prove {one / theirs:.1f} times as many.")


if __name__ == "__main__":
    main()
