"""Runs Golly's command-line program as a peer."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

RULES = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns")).with_name("Rules")
needs_bgolly = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs bgolly, from Debian's golly")


def run_golly(source, generation, result, algorithm="HashLife"):
    """Has Golly open a file, run it to a generation and save it."""
    command = [
        "bgolly",
        "-q",
        "-q",
        "-a",
        algorithm,
        "-s",
        f"{RULES}/",
        "-m",
        str(generation),
        "-o",
        result,
        source,
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=60)
    return result
