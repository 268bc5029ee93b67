"""Runs mypy and import-linter. Neither follows package-dir, so they get links in the installed shape.

Each is also shown one planted error, since a tool that looks in the wrong place passes everything.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TREE = ROOT / "build" / "installed"
TOOLS = Path(sys.executable).parent
MYPY = [TOOLS / "mypy", "--strict", "--cache-dir", ROOT / ".mypy_cache", "hashlife"]
LINT_IMPORTS = [TOOLS / "lint-imports", "--no-cache", "--config", ROOT / "pyproject.toml"]
PLANTED = "import hashlife.cli\n\nnumber: int = 'text'\n"


def link_sources() -> None:
    shutil.rmtree(TREE, ignore_errors=True)
    for folder in ("hashlife", "analysis", "cli", "patterns", "viewer"):
        for source in [*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.pyi")]:
            link = TREE / ("" if folder == "hashlife" else "hashlife") / source.relative_to(ROOT)
            link.parent.mkdir(parents=True, exist_ok=True)
            # import-linter sees only .py files, so the stub of a compiled module is linked as one too.
            for name in {link, link.with_suffix(".py")}:
                name.symlink_to(source)


def run(command: list[Path | str]) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"PYTHONPATH": str(TREE)}
    return subprocess.run(command, cwd=TREE, env=environment, text=True, capture_output=True)


def main() -> None:
    link_sources()
    for command in (MYPY, LINT_IMPORTS):
        finished = run(command)
        if finished.returncode:
            sys.exit(finished.stdout + finished.stderr)
        print(finished.stdout.strip().splitlines()[-1])
    (TREE / "hashlife" / "_planted.py").write_text(PLANTED)
    for command in (MYPY, LINT_IMPORTS):
        finished = run(command)
        if not finished.returncode or "_planted" not in finished.stdout:
            sys.exit(f"{command[0]} missed a planted error")


if __name__ == "__main__":
    main()
