"""Times loading a large RLE file, beside bgolly. Each time is a whole process's, and the best of three.

python benchmarks/loading.py [MEGABYTES]
"""

import argparse
import math
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hashlife import Pattern

BYTES_A_CELL = 0.76  # of a 50% soup, as RLE
REPEATS = 3


def best_time(command: list[str], population: int) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        times.append(time.perf_counter() - began)
        if f"{population:,}" not in output:
            sys.exit(f"{command[0]} did not find {population:,} cells:\n{output}")
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("megabytes", nargs="?", type=float, default=50)
    side = math.isqrt(int(parser.parse_args().megabytes * 1e6 / BYTES_A_CELL))
    soup = Pattern.soup(side, side, seed="loading")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "soup.rle")
        soup.save(path)
        print(f"{side:,}×{side:,} soup: {path.stat().st_size / 1e6:.0f} MB, {soup.population:,} cells")
        ours = best_time(
            [sys.executable, "-P", "-m", "hashlife", "run", str(path), "-g", "0"], soup.population
        )
        print(f"hashlife          {ours:6.2f} s")
        if not shutil.which("bgolly"):
            print("bgolly is missing: it is in Debian's golly package, and at golly.sourceforge.io")
            return
        for algorithm in ("QuickLife", "HashLife"):
            theirs = best_time(["bgolly", "-a", algorithm, "-m", "0", str(path)], soup.population)
            print(f"bgolly {algorithm:10} {theirs:6.2f} s   ratio, ours to theirs: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
