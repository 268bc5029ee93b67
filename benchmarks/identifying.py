"""Growth beside the acorn, and giants beside lifelib: python benchmarks/identifying.py [FOLDER]

FOLDER holds the giants, as waterbear.mc.gz and centipede.mc.gz. They come from Golly's online
collections (Help, Online Archives), and LifeWiki has a page for each.
"""

import gzip
import sys
import tempfile
from pathlib import Path

import peers

SETUP = "from hashlife.analysis import identify, settle, verify\nstart = hashlife.load({!r})\n"
GROWERS = {"Gosper gun": "gosper-gun", "block-laying switch engine": "6bo$4bob2o$4bobo$4bo$2bo$obo!"}
GIANTS = ("waterbear", "centipede")


def proof_and_check(source: str, prove: str) -> tuple[float, float]:
    setup = SETUP.format(source)
    proof = peers.ours(setup, f"found = {prove}(start); found.certificate, str(found)", repeats=7)
    check = peers.ours(f"{setup}certificate = {prove}(start).certificate", "verify(certificate)")
    return proof.seconds, check.seconds


def growth() -> None:
    peers.print_header("pattern", "proof", "× the acorn's", "check", "× the acorn's")
    acorn = proof_and_check("acorn", "settle")
    times = {"acorn (`settle`)": acorn} | {
        name: proof_and_check(rle, "identify") for name, rle in GROWERS.items()
    }
    for name, (proof, check) in times.items():
        peers.print_row(
            name, f"{proof:.3f} s", f"{proof / acorn[0]:.2f}", f"{check:.2f} s", f"{check / acorn[1]:.2f}"
        )


def giants(folder: Path) -> None:
    peers.print_header("pattern", "period", "`identify`", "lifelib's `oscar`", "times as fast")
    for name in GIANTS:
        if not (packed := folder / f"{name}.mc.gz").is_file():
            print(f"Skipped {name}: there is no {packed}. This script's docstring says where it comes from.")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "start.mc")
            file.write_bytes(gzip.decompress(packed.read_bytes()))
            ours = peers.ours(SETUP.format(str(file)), "found = identify(start)", "found.period", repeats=2)
            theirs = peers.lifelib(
                f"start = tree.load({str(file)!r})",
                "found = start.oscar(verbose=False)",
                "found['period']",
                1,
            )
        if ours.answer != theirs.answer:
            sys.exit(f"the periods of {name} differ: {ours.answer} and {theirs.answer}")
        speed = f"{theirs.seconds / ours.seconds:.1f}"
        peers.print_row(name, ours.answer, f"{ours.seconds:.1f} s", f"{theirs.seconds:.1f} s", speed)


def main() -> None:
    growth()
    if not peers.has_lifelib():
        sys.exit(peers.GET_LIFELIB)
    giants(Path(sys.argv[1] if len(sys.argv) > 1 else "."))


if __name__ == "__main__":
    main()
