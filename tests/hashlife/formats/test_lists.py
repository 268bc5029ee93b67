"""A text that holds several patterns comes back as just those patterns, whole."""

import gzip
import io
import json
import random
import textwrap
import warnings
import zipfile

import pytest
from naive import GLIDER
from samples import GLIDER_TEXTS, read_with_warnings

from hashlife import Pattern, PatternError, PatternWarning
from hashlife._formats import decoding, dividing
from hashlife._load import load_entry

BLOCK, BLINKER = {(0, 0), (1, 0), (0, 1), (1, 1)}, {(0, 0), (1, 0), (2, 0)}


class Pipe(io.RawIOBase):
    """Gives a few bytes at a time."""

    def __init__(self, content, size):
        self.file, self.size = io.BytesIO(content), size

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.file.readinto(memoryview(buffer)[: self.size])


def at_the_origin(cells):
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top) for x, y in cells}


def outcome(entry):
    try:
        with warnings.catch_warnings(action="ignore", category=PatternWarning):
            pattern = load_entry(entry, "")
    except PatternError:
        return "bad"
    return at_the_origin(pattern.cells()), str(pattern.rule)


def divided(content, size=7):
    """The cells and the rule of each pattern, which must be the same in a file and in a stream."""
    content = content.encode() if isinstance(content, str) else content
    whole = [outcome(entry) for entry in dividing.entries_in(content)]
    stream = io.BufferedReader(Pipe(content, size))
    assert [outcome(entry) for entry in dividing.streamed_entries(stream)] == whole
    return whole


def in_life(*patterns):
    return [cells if cells == "bad" else (cells, "B3/S23") for cells in patterns]


def drawn(cells, dead, alive, gap=""):
    width, height = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
    return [gap.join(alive if (x, y) in cells else dead for x in range(width)) for y in range(height)]


def runs(cells, width=10**6):
    body = Pattern(cells).to_text().partition("\n")[2].replace("\n", "")
    return "\n".join(body[at : at + width] for at in range(0, len(body), width))


def apgcode(cells):
    rows = drawn(cells, "0", "1")
    strips = (zip(*rows[at : at + 5], strict=True) for at in range(0, len(rows), 5))
    digits = "0123456789abcdefghijklmnopqrstuv"
    return "xp2_" + "z".join("".join(digits[int("".join(bits)[::-1], 2)] for bits in each) for each in strips)


LIFE = "B3/S23"
# Each is given the cells, the rule and a width. Those that hold no rule are given Life.
WITH_RULES = {
    "rle": lambda cells, rule, width: f"#N A name\n#C 3o!\nx = 0, y = 0, rule = {rule}\n{runs(cells, width)}",
    "header alone": lambda cells, rule, width: f"x = 99, y = 99, rule = {rule}\n{runs(cells, width)}",
    "5s": lambda cells, rule, _: f"{len(cells)}, {rule}, 1, -1, 4, {runs(cells)}",
    "macrocell": lambda cells, rule, _: Pattern(cells, rule).to_text("macrocell").rstrip(),
    "life105": lambda cells, rule, _: "\n".join([f"#Life 1.05\n#R {rule}\n#P 0 0", *drawn(cells, ".", "*")]),
    "code": lambda cells, rule, _: f"{apgcode(cells)}/{rule.lower().replace('/', '')}",
    "json": lambda cells, rule, width: json.dumps(
        {"rule": rule, "coordinates": sorted(cells)}, indent=width % 3 or None
    ),
}
IN_LIFE = {
    "runs": lambda cells, _, width: runs(cells, width),
    "plaintext": lambda cells, *_: "\n".join(["!Name: A name", *drawn(cells, ".", "O")]),
    "hashes": lambda cells, *_: "\n".join(["!Name: A name", *drawn(cells, ".", "#")]),
    "life106": lambda cells, *_: Pattern(cells).to_text("life106").rstrip(),
    "census": lambda cells, *_: f'"{apgcode(cells)}","12"',
    "named code": lambda cells, *_: f"{apgcode(cells)} cis-boat with tail",
    "csv": lambda cells, *_: "x,y\n" + "\n".join(f"{x},{y}" for x, y in cells),
    "python": lambda cells, *_: str([list(map(int, row)) for row in drawn(cells, "0", "1")]),
}
UNHEADED = {  # these need prose or a fence to part them
    "stars": lambda cells, *_: "\n".join(drawn(cells, ".", "*")),
    "crosses": lambda cells, *_: "\n".join(drawn(cells, ".", "X")),
    "bare hashes": lambda cells, *_: "\n".join(drawn(cells, ".", "#")),
    "digits": lambda cells, *_: "\n".join(drawn(cells, "0", "1")),
    "grid": lambda cells, *_: "\n".join(drawn(cells, "0", "1", ",")),
}
SAVED = [
    str.encode,
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
    lambda text: gzip.compress(text.encode()),
    lambda text: textwrap.indent(text, "\xa0 ").encode("latin-1"),
    lambda text: textwrap.indent(text, "> ", lambda _: True).encode(),
]


def random_cells(chance):
    width, height, density = chance.randint(3, 30), chance.randint(2, 12), chance.choice([0.1, 0.5, 0.9])
    cells = {(x, y) for x in range(width) for y in range(height) if chance.random() < density}
    return (cells | {(0, chance.randrange(height)), (width - 1, 0), (width - 1, height - 1)}) - {(1, 0)}


def random_list(chance, writers, layouts):
    text, expected, layout = "", [], chance.choice(layouts)
    for _ in range(chance.randint(1, 9)):
        name, cells = chance.choice(list(writers)), random_cells(chance)
        rule = chance.choice([LIFE, "B36/S23", "B3/S2-i34q"]) if name in WITH_RULES else LIFE
        text += layout.format(writers[name](cells, rule, chance.choice([1, 2, 3, chance.randint(4, 90)])))
        expected.append((cells, rule))
    return text, expected


@pytest.mark.parametrize(
    ("writers", "layouts"),
    [
        (WITH_RULES | IN_LIFE, ["{}\n", "{}\n\n"]),
        (
            WITH_RULES | IN_LIFE | UNHEADED,
            ["Here is one:\n{}\n\n", "Try this one.\n\n{}\n\n", "```\n{}\n```\n", "[code]{}[/code]\n\n"],
        ),
    ],
    ids=["joined", "in prose"],
)
def test_any_mix_of_formats_and_widths(writers, layouts, seeds=range(150)):
    for seed in seeds:
        chance = random.Random(seed)
        text, expected = random_list(chance, writers, layouts)
        assert divided(chance.choice(SAVED)(text), chance.choice([3, 50, 5000])) == expected, (seed, text)


@pytest.mark.parametrize("width", [*range(1, 12), 50, 59, 81, 200])
def test_rle_with_no_header_at_any_width(width):
    chance = random.Random(width)
    patterns = [random_cells(chance) for _ in range(20)] + [BLINKER, BLOCK]
    assert divided("\n".join(runs(cells, width) for cells in patterns)) == in_life(*patterns)
    joined = "".join(map(runs, patterns))
    assert divided("\n".join(textwrap.wrap(joined, width))) == in_life(*patterns)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"apgcode","occurrences"\n"xs4_33","12"\n"ov_p46","2"\n"xq4_456","3"\n', [BLOCK, "bad", GLIDER]),
        ("apgcode;count\nxs4_33;12\nPATHOLOGICAL;1\nxq4_456;3\n", [BLOCK, "bad", GLIDER]),
        (',apgcode,count\n0," xs4_33 ",12\n1,xq4_456,3\n', [BLOCK, GLIDER]),
        ("     12 xs4_33\n      3 xq4_456\n", [BLOCK, GLIDER]),
        ("apgcode,count\nblock,12\nxs4_33,12\nxq4_456,3\n", ["bad", BLOCK, GLIDER]),
        ("4, Life, 0, 0, 1, lost\n4.0, Life, 0, 0, 1, 2o$2o!\n3;Life;0;0;2;3o!", ["bad", BLOCK, BLINKER]),
        ("xs4_33 block\nxq4_456\tthe glider\n", [BLOCK, GLIDER]),
        ("xs4_33, xq4_456\n3o! 2o$2o!,3o!", [BLOCK, GLIDER, BLINKER, BLOCK, BLINKER]),
        ("My list\n1. 2o$2o!\n2. bo$2bo$3o!\n- xs4_33\n", [BLOCK, GLIDER, BLOCK]),
        ("Block\n2o$2o!\nGlider\nbo$2bo$3o!\nBlinker\n3o!\n", [BLOCK, GLIDER, BLINKER]),
        ("1\n2o$2o!\n2\nbo$2bo$3o!\n", [BLOCK, GLIDER]),
        ("010\n001\nsome words\n111\n111\n", ["bad"]),
        ("[code].O\n..O\nOOO[/code]\n[code]OO\nOO[/code]", [GLIDER, BLOCK]),
        ("2o$2o\nbo$2bo$3o12b\n2o$2o\n", [BLOCK, GLIDER, BLOCK]),
        ("3o!\nnonsense\nbo$2b?$3o!\nxs4_3\n2o$2o!\n", [BLINKER, "bad", "bad", "bad", BLOCK]),
        ("x = 3, y = 3\nbo$\n#N Next\nx = 2, y = 2\n2o$2o!", ["bad", BLOCK]),
        ("3o!\nbo$2b\n?$\n3o!\n2o$2o!", [BLINKER, "bad", BLOCK]),
        ("!Name: a\n.O.\n.?O\nOOO\n!Name: b\nnothing\n!Name: c\nOO\nOO\n", ["bad", "bad", BLOCK]),
        ("!Name: a\nOO\nO?\n!Name: b\n?O\nOO\n!Name: c\nOOO\n", ["bad", "bad", BLINKER]),
        ("#Life 1.06\n0 0\n1\n2 0\n#Life 1.06\n0 0\n1 0\n2 0\n", ["bad", BLINKER]),
        ("[M2]\n*$\n5 0 0 0 3\n[M2]\n***$\n4 1 0 0 0\n", ["bad", BLINKER]),
        ('{"grid": [[1, 1, 1]]}\n{"grid": [[1, 1],\n{"grid": [[1, 1], [1, 1]]}\n', [BLINKER, "bad", BLOCK]),
        ('[{"grid": ["111"]}, {"nothing": 1}, {"grid": ["11", "11"]}]', [BLINKER, "bad", BLOCK]),
        ("[[[0 1 0]\n  [0 0 1]\n  [1 1 1]]\n\n [[1 1 1]\n  [0 0 0]\n  [0 0 0]]]", [GLIDER, BLINKER]),
        ("010\n001\n111\n\n111\n000\n000\n\n110\n110\n000\n", [GLIDER, BLINKER, BLOCK]),
        ("gen,x,y\n0,0,0\n1,5,5\n0,1,0\n0,2,0\n", [BLINKER, {(0, 0)}]),
        (
            '[{"t": 0, "x": 4, "y": 4}, {"t": 1, "x": 4, "y": 4}, {"t": 1, "x": 5, "y": 4}]',
            [{(0, 0)}, {(0, 0), (1, 0)}],
        ),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_lists_as_people_keep_them(text, expected):
    assert divided(text) == in_life(*expected)


def test_each_pattern_has_its_own_rule_and_name():
    text = "5, B36/S23, 1, 1, 4, bo$2bo$3o!\n#r 23/38\n#N Block\n2o$2o!\nxs4_33 B2/S\nxs4_33 my block\n"
    patterns = [load_entry(entry, "") for entry in dividing.entries_in(text)]
    assert [str(each.rule) for each in patterns] == ["B36/S23", "B38/S23", "B2/S", LIFE]
    assert [each.name for each in patterns] == ["", "Block", "xs4_33", "my block"]
    frames = '{"rule": "B2/S", "frames": [[[5, 5]], [[6, 6]]]}'
    assert divided(frames) == divided("#R B2/S\nt,x,y\n0,5,5\n1,6,6") == [({(0, 0)}, "B2/S")] * 2


def test_a_wrapped_apgcode_is_whole():
    cells = random_cells(random.Random(5))
    lines = textwrap.wrap(apgcode(cells), 20)
    assert len(lines) > 1 and divided("\n".join([*lines, "xs4_33"])) == in_life(cells, BLOCK)


@pytest.mark.parametrize("format", sorted(GLIDER_TEXTS.keys() - {"macrocell"}))  # there "***" is a cut node
def test_prose_beside_one_pattern_is_no_other(format):
    prose = "xs4_33 is the block, as in (1971) or [3, 4].\n\n***\n\nIt costs $5, or 10\n1999.\n...\nBye\n"
    link = "See https://catagolue.hatsya.com/object/xs4_33/b3s23 too.\n"
    assert divided(f"{link}{prose}\n{GLIDER_TEXTS[format]}\n{prose}") == in_life(GLIDER)


def test_a_stream_is_not_read_far_ahead():
    pipe = Pipe(b"bo$2bo$3o!\n" * 10**5, 100)
    entries = dividing.streamed_entries(io.BufferedReader(pipe))
    assert [next(entries).line for _ in range(50)] == list(range(1, 51)) and pipe.file.tell() < 2000


def zipped(files, **options):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", **options) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_a_zip_gives_its_patterns_and_not_what_systems_add():
    added = ["__MACOSX/a/._b.rle", "a/.DS_Store", "a/Thumbs.db", "desktop.ini", "a/", "Primer.rule"]
    files = {
        "notes.txt": "Hello",
        "a/b.rle": "bo$2bo$3o!",
        "c.gz": gzip.compress("3o!\n2o$2o!".encode("utf-16")),
    }
    content = zipped(dict.fromkeys(added, b"\0\5\x16\7") | files, compression=zipfile.ZIP_DEFLATED)
    assert divided(content) == divided(gzip.compress(content)) == in_life("bad", GLIDER, BLINKER, BLOCK)
    pattern, (ignored, second) = read_with_warnings(content)
    assert pattern == Pattern(GLIDER) and ignored.startswith("notes.txt: ") and second.startswith("c.gz: ")


def test_a_damaged_file_in_a_zip_hides_no_other():
    content = zipped({"a": "bo$2bo$3o!", "b": zipped({"c": "o!"}), "d": "3o!"}).replace(b"2bo", b"3bo")
    assert divided(content) == in_life("bad", "bad", BLINKER)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "Excel"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": "3o!"}), "Word"),
        (zipped({"mimetype": "", "META-INF/manifest.xml": ""}), "OpenDocument"),
        (zipped({}), "no pattern"),
        (zipped({"a": "3o!"})[:-30], "cut short"),
        (zipped({"a": "3o!"}, compression=zipfile.ZIP_BZIP2), "unpack"),
        (zipped({"a": "3o!", "b": "b" * 3000, "c": "b" * 3000}, compression=zipfile.ZIP_DEFLATED), "limit"),
        (zipped(dict.fromkeys("ab", gzip.compress(b" " * 3000))), "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_zips_that_are_refused(content, cause, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 5000)
    with pytest.raises(PatternError, match=cause):
        Pattern.from_text(content)
