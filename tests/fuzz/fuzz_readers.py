"""Fuzzes the readers of patterns and of lists: any input must give what round-trips, or a PatternError.

pip install atheris
python tests/fuzz/fuzz_readers.py -max_total_time=180 -timeout=20

Coverage guides it through the Python modules only. Build with HASHLIFE_SANITIZERS=address,undefined to have
the sanitizers watch the compiled ones.
"""

import contextlib
import gzip
import io
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hashlife"]):
    from hashlife import Pattern, PatternError, PatternWarning
    from hashlife._support.text import one_line
    from hashlife.analysis._search.listing import Listing


def zipped(content: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.rle", content)
    return packed.getvalue()


SEEDS = [
    b"#CXRLE Pos=-7,12 Gen=5\n#N a\n#C b\nx = 3, y = 3, rule = B3/S2-i34q:T40,30\nbo$2bo$3o!\n",
    b"x = 3, y = 3, rule = LifeSuper\nHGJ$NXM$IpAO!",
    b"> [code]#r 23/3\r\n> o99999999999999999999bo99999999999999999999$o![/code]",
    b"Look:\n```text\n!Name: a\n.O\n\n..O\n```\nBye",
    b"#Life 1.05\n#R 23/36\n#P -1 -2\n.*\n#P 9 9\n**\n",
    b"#Life 1.06\n-6 12\n99999999999999999999 13\n",
    b"[M2]\n#G 7\n.*$..*$***$\n4 1 0 0 1\n5 2 0 2 0\n6 3 0 0 3\n",
    b"[M2]\n#R LifeHistory\n1 2 1 0 4\n2 1 0 1 1\n",
    b"[M2]\n#FRAMES 2 0 2^2\n*$\n4 1 0 0 1\n#FRAME 0 2\n4 0 0 0 1\n#FRAME 1 3\n",
    b"!Rule: 2x2\n1k2h@!\n3O10.O\n!Name: b\nOO\n#C [[ PASTE o! ]]\n",
    b",x,y,alive\n0,1,-2,true\n1,3.0,4e0,0\n",
    b"3 2\n0 1 0\n1 1 1\n\n010\n111\n",
    b'{"rule": "tlife", "width": 2, "cells": [{"x": 1, "y": 0}], "x": [1], "y": [2]}',
    b"array([[0., 1.],\n [np.int64(1), 1]], dtype=uint8)",
    b"https://catagolue.hatsya.com/object/xs4_33/b36s23",
    b"xp2_1w1x1y01yz01zz2",
    "bo$2bo$3o!".encode("utf-16"),
    gzip.compress(b"3o!"),
    zipped(b"3o!\n2o$2o!"),
    b'"apgcode","occurrences"\n"xs4_33","12"\n5, B36/S23, 1, 1, 4, 3o$o$bo!\n\n.##\n##.\n',
    b"x = 3, y = 3, rule = B3/S233o$o$bo!\ngen,x,y\n0,1,2\n1,3,4\n\n[[[0,1,1]],[[1,1,1]]]",
    b"xs4_33\n#N a\nx = 3, y = 1, rule = Life\n3o\n!\nbo$2bo$3o!\n",
]
MOST_CELLS_LISTED = 10**4


def read_as_a_list(content: bytes) -> None:
    with contextlib.suppress(PatternError):
        listing = Listing.read(io.BytesIO(content), "the list", None)
        for _, start in listing.starts([key for _, key in listing.items if key]):
            assert not isinstance(start, Exception) or str(start) == one_line(str(start))


def read_and_write(content: bytes) -> None:
    read_as_a_list(content)
    try:
        pattern = Pattern.from_text(content)
    except PatternError as error:
        assert str(error).isprintable()
        return
    cells = sum(each.population for each in (pattern, *(pattern.marks or {}).values()))
    for format in ("macrocell", "rle") if cells <= MOST_CELLS_LISTED else ("macrocell",):
        back = Pattern.from_text(pattern.to_text(format))
        assert (back, back.generation, back.marks) == (pattern, pattern.generation, pattern.marks)


def main() -> None:
    warnings.simplefilter("ignore", PatternWarning)
    corpus = Path(tempfile.mkdtemp(prefix="fuzz-readers-"))
    for number, seed in enumerate(SEEDS):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, str(corpus)], read_and_write)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
