"""Reproduces published figures for 35% soups on a torus: python benchmarks/torus_soups.py"""

import sys
from statistics import median

import peers

from hashlife import Pattern
from hashlife.analysis import settle

SOUPS = 600
DENSITY_PERCENT = {20: 17.7, 150: 8.1, 1000: 3.7, 2000: 3.3}
QUIET_PERCENT_AND_MEDIAN = {(113, 64): (57, 1014), (58, 44): (88, 654)}
TOLERANCE = 0.1


def soups(width: int, height: int) -> list[Pattern]:
    return [Pattern.soup(width, height, 0.35, f"torus{n}", f"B3/S23:T{width},{height}") for n in range(SOUPS)]


def agrees(figure: str, ours: float, published: float) -> bool:
    peers.print_row(figure, f"{ours:,.1f}", f"{published:,}", f"{ours / published - 1:+.1%}")
    return abs(ours / published - 1) <= TOLERANCE


def main() -> None:
    peers.print_header("figure", "ours", "published", "difference")
    curves = [soup.populations(max(DENSITY_PERCENT)) for soup in soups(116, 65)]
    results, notes = [], []
    for generation, published in DENSITY_PERCENT.items():
        density = 100 * median(curve[generation] for curve in curves) / (116 * 65)
        results.append(agrees(f"116×65: median density at {generation:,}, %", density, published))
    for (width, height), (percent, middle) in QUIET_PERCENT_AND_MEDIAN.items():
        proved = [each for each in map(settle, soups(width, height)) if each.proved]
        quiet = [each.generation for each in proved if each.ash_period <= 6 and each.generation <= 1500]
        size = f"{width}×{height}"
        results.append(agrees(f"{size}: period 6 or less by 1,500, %", 100 * len(quiet) / SOUPS, percent))
        results.append(agrees(f"{size}: their median generation", median(quiet), middle))
        notes.append(
            f"{size}: of the other {SOUPS - len(quiet)} soups, {len(proved) - len(quiet)} are proved."
        )
    print("", *notes, sep="\n")
    if not all(results):
        sys.exit(f"a figure is more than {TOLERANCE:.0%} out")


if __name__ == "__main__":
    main()
