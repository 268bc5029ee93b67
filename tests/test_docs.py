"""Runs the manual's examples. In expected output, ... stands for anything."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def status_for(command, shown):
    """The exit status that a comment on the command states, or else that docs/command.md gives its output."""
    if stated := re.search(r"# exit status (\d+)$", command):
        return int(stated[1])
    if "error: " in shown:
        return 2
    return 1 if re.search(r"(?:^|  )(?:not proved|not identified|rejected)", shown, re.I | re.M) else 0


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("console")
def test_commands_print_what_is_shown(page, cli):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        status, output, errors = cli(*shlex.split(command, comments=True)[1:])
        assert (status, errors) == (status_for(command, shown), ""), command
        assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), f"{command}\n{output}"


@pages_with("pycon")
def test_python_sessions_print_what_is_shown(page):
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, str(page), 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


@pages_with("python")
def test_python_scripts_write_the_files_that_they_name(page):
    for script in blocks(page, "python"):
        exec(script, {})
        assert all(Path(name).stat().st_size for name in re.findall(r'"(\w+\.(?:png|svg|pdf|gif))"', script))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
