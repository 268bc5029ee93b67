import base64
import io
import json
import sys
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import nbformat
from nbclient import NotebookClient

from hashlife import Pattern, load
from hashlife.analysis import identify, settle

EXAMPLE = Path(__file__).parents[3] / "docs" / "example.ipynb"
MARKUP = '"><script>alert(1)</script><img src=x>'


class Page(HTMLParser):
    """Fails on anything that could run or be fetched."""

    def __init__(self, value):
        super().__init__()
        self.texts, self.images = [], []
        self.feed(value._repr_html_())

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        assert tag in ("div", "img")
        assert set(attributes) <= {"class", "style", "src", "alt"}
        assert "url(" not in attributes["style"]
        if tag == "img":
            assert attributes["src"].startswith("data:image/")
            self.images.append(base64.b64decode(attributes["src"].partition(",")[2]))

    def handle_data(self, data):
        self.texts.append(data)


def test_a_pattern_shows_as_its_picture(draw):
    assert Page(load("glider")).images == [draw(load("glider")).read_bytes()]


def test_empty_and_huge_patterns_show_at_a_modest_size(decode):
    for pattern in (Pattern(), load("gosper-gun").advance(10**21)):
        [pixels] = decode(io.BytesIO(Page(pattern).images[0]))
        assert max(pixels.shape) <= 720


def test_a_settlement_shows_its_summary_census_and_curve():
    settlement = settle(load("r-pentomino"))
    page = Page(settlement)
    remains = "ash oscillating with period 2, and 6 spaceships flying"
    assert f"Proved to settle at generation 1,103 with 116 cells: {remains}." in page.texts
    assert {"8 × block", "6 × glider", "4 × blinker", "xs4_33"} <= set(page.texts)
    assert len(page.images) == 1 + len(settlement.census)
    assert {"population", "settle-line"} <= {
        part.get("id") for part in ElementTree.fromstring(page.images[0])
    }


def test_the_census_pictures_each_object(draw):
    page = Page(settle(load("loaf")))
    loaf = Pattern.from_text("xs7_2596")
    assert loaf.population == 7
    assert page.images[1] == draw(loaf, size=(48, 48), bare=True).read_bytes()


def test_an_unproved_result_has_a_curve_and_no_line():
    page = Page(settle(load("gosper-gun"), limit=200))
    [curve] = page.images
    assert b"settle" not in curve
    assert page.texts[1].startswith("Not proved")


def test_a_result_on_a_grid_shows_without_a_census():
    page = Page(settle(load("glider").replace(rule="B3/S23:T8,8")))
    assert len(page.images) == 1
    assert "Proved to settle at generation 0" in page.texts[1]


def test_names_and_comments_stay_text():
    pattern = load("block").replace(name=MARKUP, comments=[MARKUP] * 10)
    assert Page(pattern).texts == [MARKUP] * 6 + ["and 4 more lines", "x = 2, y = 2, rule = B3/S23\n2o$2o!"]
    assert Page(identify(pattern)).texts[0] == "A still life."
    page = Page(settle(pattern))
    assert page.texts[0] == ElementTree.fromstring(page.images[0])[0].text == MARKUP


def test_each_display_ends_with_rle_that_loads():
    pattern = load("pulsar", "B36/S23").shift(-7, 10**20)
    for value in (pattern, settle(pattern, limit=50), identify(pattern, limit=50)):
        assert load(Page(value).texts[-1]) == pattern
    assert "too long" in Page(load("gosper-gun").advance(10**21)).texts[-1]


def test_an_identity_shows_its_picture_and_infobox():
    page = Page(identify(load("Kok's galaxy")))
    assert len(page.images) == 1
    assert page.texts[:3] == ["An oscillator of period 8.", "Name", "Kok's galaxy"]
    assert page.texts[page.texts.index("Symmetry") + 1] == "C4_1"
    assert Page(identify(load("r-pentomino"))).texts[0].startswith("It settles into a mixture")


def test_print_shows_a_small_pattern_as_text():
    assert str(Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])) == ".O.\n..O\nOOO"


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    notebook = nbformat.read(EXAMPLE, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    # A user's own "python3" kernel may belong to another environment.
    kernel = tmp_path / "kernels" / "python3"
    kernel.mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(
        json.dumps({"argv": command, "display_name": "", "language": "python"})
    )
    for variable in ("JUPYTER_PATH", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [
        output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"
    ]
    shown = [output.data for output in outputs if "data" in output]
    assert sum("text/html" in data for data in shown) == 3
    assert any("1,103" in data.get("text/html", "") for data in shown)
    assert "image/gif" in shown[-1]
