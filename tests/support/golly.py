"""Runs Golly's command-line program as a peer."""

import shutil
import subprocess

import pytest

needs_bgolly = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs bgolly, from Debian's golly")


def run_golly(source, generation, result, algorithm="HashLife"):
    """Has Golly open a file, run it to a generation and save it."""
    command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(generation), "-o", result, source]
    subprocess.run(command, check=True, capture_output=True, timeout=60)
    return result
