"""Proving and checking, beside lifelib's bare jump: python benchmarks/settling.py"""

import sys
import tempfile
from pathlib import Path

import peers

NEXT_POWER_OF_TWO = {"blom": 15, "iwona": 15, "lidka": 15, "edna": 15, "52513m": 16}
SETUP = "from hashlife.analysis import settle, verify\nstart = hashlife.load({name!r})\n"


def main() -> None:
    if not peers.has_lifelib():
        sys.exit(peers.GET_LIFELIB)
    peers.print_header("pattern", "settles at", "proof", "lifelib's jump", "ratio", "check", "ratio")
    for name, power in NEXT_POWER_OF_TWO.items():
        setup = SETUP.format(name=name)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "start.mc")
            peers.ours(setup, f"start.save({str(file)!r})", repeats=1)
            jump = peers.lifelib_jump(file, 2**power, repeats=5)
        proof = peers.ours(
            setup, "found = settle(start); found.certificate, found.census", "found.generation", 5
        )
        check = peers.ours(
            setup + "certificate = settle(start).certificate", "verify(certificate)", repeats=2
        )
        peers.print_row(
            name,
            f"{proof.answer:,}",
            f"{proof.seconds:.3f} s",
            f"{jump.seconds:.3f} s",
            f"{proof.seconds / jump.seconds:.2f}",
            f"{check.seconds:.1f} s",
            f"{check.seconds / jump.seconds:.0f}",
        )

    ours = peers.best_process([sys.executable, "-P", "-m", "hashlife", "settle", "r-pentomino"], repeats=9)
    imports = peers.best_process([sys.executable, "-P", "-c", "import numpy"], repeats=9)
    print(f"\n`hashlife settle r-pentomino`: {ours:.2f} s, {ours / imports:.2f} of `import numpy`.")
    for title, pattern in (
        ("Gosper gun", "load('gosper-gun')"),
        ("1024×1024 soup", "Pattern.soup(1024, 1024, .35)"),
    ):
        setup = f"from hashlife.analysis import settle\nstart = hashlife.{pattern}"
        run = peers.ours(setup, "found = settle(start)", "repr(found)", repeats=1)
        print(f"{title}: {run.seconds:.1f} s, {run.answer}")


if __name__ == "__main__":
    main()
