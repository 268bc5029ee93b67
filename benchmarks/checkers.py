"""The formal checker beside checker.py, as whole processes: python benchmarks/checkers.py [FOLDER]

It needs `make formal`. FOLDER holds waterbear.mc.gz, centipede.mc.gz and half-baked-knightship.mc.gz, which
come from Golly's online collections.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import peers

from hashlife import Pattern, load
from hashlife.analysis import checker, identify, settle
from hashlife.cli._formal import find_program

METHUSELAHS = ["r-pentomino", "acorn", "blom", "iwona", "lidka", "edna", "52513m"]
GIANTS = {"waterbear": 158, "centipede": 240, "half-baked-knightship": 2621440}
LIFE_AS_A_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
SOUP_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "tlife": "B3/S2-i34q",
    "hexagonal": "B2/S34H",
    "MAP": LIFE_AS_A_MAP,
}


def certificates() -> Iterator[tuple[str, object]]:
    for name in ["block", "gosper-gun", *METHUSELAHS]:
        yield name, identify(load(name)).certificate
    for name, rule in SOUP_RULES.items():
        yield f"512×512 soup, {name}", settle(Pattern.soup(512, 512, 0.35, seed="1", rule=rule)).certificate
    for name, period in GIANTS.items() if sys.argv[1:] else ():
        yield name, identify(load(Path(sys.argv[1], f"{name}.mc.gz")), period=period, timeout=600).certificate


def main() -> None:
    program = find_program()
    peers.print_header("certificate", "checker.py", "formal", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "proof.json")
        for name, certificate in certificates():
            file.write_text(json.dumps(certificate))
            repeats = 1 if name in GIANTS else 3
            python = peers.best_process([sys.executable, "-I", checker.__file__, str(file)], repeats)
            formal = peers.best_process([program, str(file)], repeats)
            peers.print_row(name, f"{python:.3f} s", f"{formal:.3f} s", f"{python / formal:.1f}")


if __name__ == "__main__":
    main()
