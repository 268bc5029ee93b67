"""What a release stored must open in every later one. The files in stored/ are never regenerated."""

import json
import pickle
import shutil
from pathlib import Path

from hashlife import Pattern, load
from hashlife.analysis import search, verify

STORED = Path(__file__).parent / "stored"


def test_a_version_1_certificate():
    assert (
        verify(json.loads((STORED / "certificate-v1.json").read_text()), load("herschel")).generation == 128
    )


def test_a_version_1_checkpoint(tmp_path):
    shutil.copy(STORED / "checkpoint-v1.json", tmp_path / "checkpoint.json")
    done = []
    assert search("stored", 20, workers=1, folder=tmp_path, progress=done.append) == search(
        "stored", 20, workers=1
    )
    assert done[0] == 12


def test_a_version_1_pickle():
    pattern = pickle.loads((STORED / "pattern-v1.pickle").read_bytes())
    assert (pattern, pattern.generation, pattern.name) == (
        Pattern([(0, 0), (10**30, -7)], "B36/S23"),
        9,
        "far",
    )
