"""Runs the formal checker, a native program that is built apart from the package."""

import json
import shutil
import subprocess
from pathlib import Path

from hashlife import PatternError, memory_limit
from hashlife._support.text import one_line
from hashlife.analysis import CertificateError, CertificateTooCostly, checker

_NAME = "formal-checker"
_BUILT_IN = Path(checker.__file__).parent / "formal" / ".lake" / "build" / "bin"
_LEAST_MEGABYTES, _MOST_EFFORT = 64, 1e30


def find_program() -> str:
    if program := shutil.which(_NAME, path=_BUILT_IN) or shutil.which(_NAME):
        return program
    raise PatternError(
        "the formal checker is not built: run `make formal` in the project's source, and unless "
        "hashlife runs from there, put analysis/formal/.lake/build/bin on the PATH"
    )


def formal_report(program: str, data: bytes, effort: float, as_json: bool) -> str:
    """What the program prints if it accepts the certificate. Otherwise this raises, as `verify` does."""
    megabytes = max(memory_limit() >> 20, _LEAST_MEGABYTES)
    options = ["--effort", str(min(effort, _MOST_EFFORT)), "--memory", str(megabytes), *["--json"] * as_json]
    text = data.decode(json.detect_encoding(data))
    ended = subprocess.run([program, "-", *options], input=text, capture_output=True, encoding="utf-8")
    if ended.returncode == 0:
        return ended.stdout.strip()
    verdict, _, reason = ended.stderr.strip().partition(": ")
    if verdict == "Rejected":
        raise CertificateError(reason)
    if verdict in ("Not checked", "Cannot read the certificate"):
        raise CertificateTooCostly(reason)
    cause = one_line(ended.stderr.strip()) or f"its status was {ended.returncode}"
    raise PatternError(f"the formal checker failed, and may need `make formal` again: {cause}")
