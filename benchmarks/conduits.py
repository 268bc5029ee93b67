"""The Snark's datasheet, beside settling the acorn: python benchmarks/conduits.py"""

import sys

import peers

SETUP = """
from hashlife.analysis import conduit, settle
acorn, snark = hashlife.load("acorn"), hashlife.load("snark")
"""
WORK = ["str(settle(acorn))", "str(conduit(snark))"]


def main() -> None:
    command = [sys.executable, "-P", "-m", "hashlife"]
    arguments = [["settle", "acorn"], ["conduit", "snark"]]
    rows = {
        "the command": [peers.best_process(command + each, repeats=9) for each in arguments],
        "a first call": [peers.ours(SETUP, work, repeats=9).seconds for work in WORK],
        "a later call": [peers.ours(SETUP + f"{work}\n" * 9, work, repeats=9).seconds for work in WORK],
    }
    peers.print_header("with its report", "settle acorn", "conduit snark", "ratio")
    for title, (acorn, snark) in rows.items():
        peers.print_row(title, f"{1000 * acorn:.1f} ms", f"{1000 * snark:.1f} ms", f"{snark / acorn:.1f}")


if __name__ == "__main__":
    main()
