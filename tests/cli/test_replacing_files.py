"""No output replaces a file of another kind, and every output replaces one of its own."""

import gzip
import io
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from hashlife import Pattern, PatternError, load
from hashlife.analysis import search

GLIDER = "#N Glider\n#O Richard K. Guy\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
OUTPUTS = {  # the kind, the file's name, and the command without it
    "run": ("pattern", "out.rle", "run glider -g 4 -o"),
    "history": ("pattern", "out.rle.gz", "run glider -g 4 --history -o"),
    "plaintext": ("pattern", "out.cells", "convert glider"),
    "nothing": ("pattern", "out.cells", "convert b!"),
    "life106": ("pattern", "out.lif", "soup --seed a -o"),
    "find": ("pattern", "out.mc", "find block block --replace tub -o"),
    "populations": ("populations", "out.csv", "run glider -g 9 --populations"),
    "settle": ("certificate", "out.json", "settle blinker --certificate"),
    "identify": ("certificate", "out.json", "identify gosper-gun --certificate"),
    "png": ("picture", "out.png", "render block -o"),
    "gif": ("picture", "out.gif", "render blinker -o"),
    "svg": ("picture", "out.svg", "render block -o"),
    "plot svg": ("picture", "out.svg", "plot block -o"),
    "plot pdf": ("picture", "out.pdf", "plot block -o"),
}
pytestmark = pytest.mark.filterwarnings("ignore::hashlife.PatternWarning")


def zipped():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in "ab":
            archive.writestr(f"{name}.rle", GLIDER)
    return content.getvalue()


OWN_FILES = {
    "prose": b"Ask Bob!\nHe has the notes.\n",
    "prose around a pattern": f"Dear Ann,\n\nI found this:\n\n{GLIDER}".encode(),
    "headings": b"# To do\n# Done\n",
    "json": b'{"seed": "sunflower", "rule": "water daily"}',
    "pairs in json": b"[[1, 2], [3, 4]]",
    "csv": b"year,sales\n2020,5\n2021,7\n",
    "coordinates": b"x,y\n0,5\n1,5\n",
    "annotated populations": b"generation,population\n0,5\n1,5,here it turns\n",
    "html": b"<!DOCTYPE html>\n<title>Mine</title><svg></svg>\n",
    "pdf": b"%PDF-1.4\n1 0 obj << /Creator (Writer) >>\n",
    "binary": bytes(range(256)),
    "damaged gzip": gzip.compress(GLIDER.encode())[:30],
    "joined files": (GLIDER * 2).encode(),
    "joined plaintext": b"!Name: block\nOO\nOO\n!Name: blinker\nOOO\n",
    "a pattern a line": b"bo$2bo$3o!\n2o$2o!\n",
    "a file and a line": f"{GLIDER}2o$2o!\n".encode(),
    "apgcodes": b"xs4_33\nxq4_153\n",
    "zip": zipped(),
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def is_refused(cli, command, name):
    before = contents()
    status, output, errors = cli(*command.split(), name)
    return (status, output, contents()) == (2, "", before) and name in errors and "not replaced" in errors


def test_an_output_replaces_its_own_kind_and_no_other(cli):
    pytest.importorskip("matplotlib")
    written = {}
    for title, (kind, name, command) in OUTPUTS.items():
        Path(name).write_bytes(b"")
        assert [cli(*command.split(), name)[0] for _ in range(2)] == [0, 0], title
        written[title] = kind, Path(name).read_bytes()
    for title, (kind, name, command) in OUTPUTS.items():
        for other, (other_kind, content) in written.items():
            Path(name).write_bytes(content)
            assert other_kind == kind or is_refused(cli, command, name), (title, other)


@pytest.mark.parametrize("content", OWN_FILES.values(), ids=OWN_FILES)
def test_nobodys_own_file_is_replaced(cli, content):
    for _, name, command in OUTPUTS.values():
        Path(name).write_bytes(content)
        assert is_refused(cli, command, name), command


@pytest.mark.parametrize(
    "content",
    [
        GLIDER.replace("\n", "\r\n").encode("utf-16"),
        f"{GLIDER}Found in 1969. What a ship!\n".encode("utf-8-sig"),
        b"x = 2, y = 1, rule = 345/2/4\nAB!\n",
        b"bo$2bo$3o!",
        b"xq4_153\n",
        b"#Life 1.05\n#D Two blocks\n#P 0 0\n**\n**\n#P 9 9\n**\n**\n",
        b"...\n.OO\n.OO\n",
    ],
)
def test_a_pattern_is_replaced_however_it_was_saved(cli, content):
    Path("a.rle").write_bytes(content)
    assert cli("convert", "acorn", "a.rle")[0] == 0
    assert load("a.rle") == load("acorn")


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.lif", "a.mc"])
def test_a_large_pattern_is_told_from_a_list_that_begins_with_it(cli, name):
    side = 600 if name == "a.lif" else 2000
    Pattern.soup(side, side).save(name)
    assert os.path.getsize(name) > 1 << 20
    assert is_refused(cli, "settle block --certificate", name)
    Path(f"two-{name}").write_bytes(Path(name).read_bytes() + GLIDER.encode())
    assert is_refused(cli, "convert block", f"two-{name}")
    assert cli("convert", "block", name)[0] == 0


def test_the_refusal_comes_before_the_work(cli):
    Path("a.rle").write_text(GLIDER)
    assert is_refused(cli, "run no-such-pattern -g 9 --populations", "a.rle")


def test_a_device_is_written(cli):
    assert cli("run", "glider", "-g", 4, "--populations", os.devnull)[0] == 0


@pytest.mark.parametrize(
    "name",
    ["index.html", "result.json", "longest/01.rle", "diehards/10.rle", "objects/xs4_33.rle", "largest"],
)
def test_a_search_leaves_a_folder_alone_if_it_would_replace_something(cli, name):
    Path("site", name).parent.mkdir(parents=True)
    for own in ("html", "json", "joined files"):
        Path("site", name).write_bytes(OWN_FILES[own])
        assert is_refused(cli, "search --seed a --soups 1e9 -o", "site")
        with pytest.raises(PatternError, match=Path(name).name):
            search("a", 10**9, folder="site")


def test_a_search_works_beside_other_files_and_resumes_older_folders(cli):
    shutil.copytree(Path(__file__).parents[1] / "stored/release-1/search", "site")
    Path("site/objects").mkdir()
    for name in ("notes.txt", ".lock", "objects/collection.rle"):
        Path("site", name).write_bytes(OWN_FILES["joined files"])
    for soups in (200, 201):
        assert cli("search", "--seed", "released", "--soups", soups, "--workers", 1, "-o", "site")[0] == 0
    assert Path("site/.lock").read_bytes() == OWN_FILES["joined files"]


def test_a_file_that_is_put_there_during_a_search_is_kept():
    with pytest.raises(PatternError, match=r"index\.html"):
        search("a", 5, workers=1, folder=".", progress=lambda _: Path("index.html").write_text("Mine"))
    assert Path("index.html").read_text() == "Mine"


@pytest.mark.parametrize("gap", ["\n", " "])
@pytest.mark.parametrize("words", ["convert a.rle a.rle", "find a.rle blinker --replace b! -o a.rle"])
def test_a_credit_after_the_pattern_is_not_lost_by_rewriting_its_file(cli, words, gap):
    Path("a.rle").write_text(f"x = 3, y = 1\n3o!{gap}Found in 1969.\n")
    assert (cli(*words.split())[0], Path("a.rle").read_text().count("#C Found in 1969.")) == (0, 1)
