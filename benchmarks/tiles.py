"""The tile stepper, beside bgolly's QuickLife: python benchmarks/tiles.py"""

import sys
import tempfile
from pathlib import Path

import peers

SOUP = "hashlife.Pattern.soup(1024, 1024, 0.35, 'benchmark', {rule!r})"


def compare(title: str, ours: peers.Run, file: Path, generations: int, step: int) -> peers.Run:
    theirs = min(filter(None, (peers.bgolly(file, "QuickLife", generations, step) for _ in range(3))))
    peers.print_row(
        title, f"{ours.seconds:.3f} s", f"{theirs.seconds:.3f} s", f"{theirs.seconds / ours.seconds:.1f}"
    )
    return theirs


def main() -> None:
    if not peers.has_golly():
        sys.exit(peers.GET_GOLLY)
    peers.print_header("job", "ours", "QuickLife", "times as fast")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "start.rle")
        setup = f"start = hashlife.load('52513m'); start.save({str(file)!r})"
        work = (
            "counts = start.populations(52513); text = ''.join(f'{g}: {n}\\n' for g, n in enumerate(counts))"
        )
        ours = peers.ours(setup, work, "counts[-1]")
        if compare("every population of 52513m, as text", ours, file, 52513, 1).answer != ours.answer:
            sys.exit("the populations differ")

        setup = f"{SOUP.format(rule='Life')}.save({str(file)!r}); start = {SOUP.format(rule='Life:T1024')}"
        ours = peers.ours(setup, "start.advance(4096)")
        compare("1024×1024 torus soup to 4,096 (QuickLife on the plane)", ours, file, 4096, 4096)


if __name__ == "__main__":
    main()
