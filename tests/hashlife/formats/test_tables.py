"""Grids of 0 and 1 and lists of coordinates, as people's own programs write them."""

import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive import GLIDER, moved
from samples import read_with_warnings

from hashlife import Pattern, PatternError


def saved(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def as_csv(rows, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows(rows)
    return file.getvalue()


GRID_WRITERS = {
    "str": str,
    "repr": lambda grid: repr(grid.astype(np.uint8)),
    "floats": lambda grid: str(grid.astype(float)),
    "booleans": lambda grid: repr(grid.astype(bool)),
    "savetxt": lambda grid: saved(np.savetxt, grid, header="a board"),
    "json": lambda grid: json.dumps(grid.astype(bool).tolist(), indent=2),
    "object": lambda grid: json.dumps({"board": grid.tolist()}),
    "flat": lambda grid: json.dumps({"width": grid.shape[1], "cells": grid.ravel().tolist()}),
    "a list a line": lambda grid: "\n".join(map(str, grid.tolist())),
    "digits": lambda grid: "\n".join("".join(map(str, row)) for row in grid),
    "csv": as_csv,
    "quoted": lambda grid: as_csv(grid, delimiter=";", quoting=csv.QUOTE_ALL),
    "tabs": lambda grid: as_csv(grid, delimiter="\t"),
}
LIST_WRITERS = {
    "list": str,
    "set": lambda cells: str(set(cells)),
    "a pair a line": lambda cells: "\n".join(map(str, cells)),
    "numpy": lambda cells: repr(np.array(cells)),
    "numpy scalars": lambda cells: str([tuple(cell) for cell in np.array(cells)]),
    "savetxt": lambda cells: saved(np.savetxt, cells),
    "savetxt with names": lambda cells: saved(np.savetxt, np.fliplr(cells), fmt="%d", header="row col"),
    "strings": lambda cells: json.dumps([f"{x},{y}" for x, y in cells]),
    "under its name": lambda cells: json.dumps({"my glider": cells}),
    "explained header": lambda cells: as_csv([("x (column)", "'y'"), *cells]),
    "json": json.dumps,
    "records": lambda cells: json.dumps([{"y": y, "x": x} for x, y in cells], indent=1),
    "json lines": lambda cells: "\n".join(json.dumps({"x": x, "y": y}) for x, y in cells),
    "columns": lambda cells: json.dumps({"x": [x for x, _ in cells], "y": [y for _, y in cells]}),
    "dictionary": lambda cells: str({"live_cells": set(cells), "rule": "Life"}),
    "csv": as_csv,
    "header": lambda cells: as_csv([("X", "Y"), *cells], delimiter=";", quoting=csv.QUOTE_NONNUMERIC),
    "index": lambda cells: as_csv([("", "y", "x"), *((n, y, x) for n, (x, y) in enumerate(cells))]),
}


@pytest.mark.parametrize("writer", GRID_WRITERS)
@pytest.mark.parametrize("shape", [(2, 3), (3, 3), (4, 50), (30, 5)])
def test_grids_as_programs_write_them(writer, shape):
    grid = np.random.default_rng(1).integers(0, 2, shape)
    cells = {(x, y) for y, x in np.argwhere(grid)}
    assert set(Pattern.from_text(GRID_WRITERS[writer](grid)).cells()) == cells


@given(st.lists(st.tuples(st.integers(-99, 99), st.integers(2, 10**6)), min_size=1, max_size=9, unique=True))
def test_lists_as_programs_write_them(cells):
    for name, write in LIST_WRITERS.items():
        assert set(Pattern.from_text(write(cells)).cells()) == set(cells), name


@pytest.mark.parametrize(
    "text",
    [
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1\n",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n",
        '"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1\n"3",1,1,1\n',
        "A,B,C\n0,1,0\n0,0,1\n1,1,1\n",
        ",1,\n,,1\n1,1,1\n",
        "\t1\t\n\t\t1\n1\t1\t1\n",
        "0,1,0,\n0,0,1,\n1,1,1,\n,,,\n",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n",
        "0 1 0\n\n0 0 1\n\n1 1 1\n",
        "3 3\n010\n001\n111\n",
        "[0 1 0; 0 0 1; 1 1 1]",
        "int glider[3][3] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};",
        "glider = np.array([\n    [0, 1, 0],  # the top\n    [0, 0, 1],\n    [1, 1, 1],\n])\n",
        "(3, 3)\n\n[[0 1 0]\n [0 0 1]\n [1 1 1]]\n",
        '[".O", "..O", "OOO"]',
        '{"pattern": {"rows": ["010", "001", "111"]}, "rule": null}',
        "   x  y\n0  1  0\n1  2  1\n2  0  2\n3  1  2\n4  2  2\n",
        ",0,1\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2\n",
        "| x | y |\n|---|---|\n| 1 | 0 |\n| 2 | 1 |\n| 0 | 2 |\n| 1 | 2 |\n| 2 | 2 |\n",
        "id,Cell X,Cell Y,alive\n1,0,0,false\n2,1,0,true\n3,2,1,1\n4,0,2,1\n5,1,2,1\n6,2,2,1\n",
        ",x,y,\n,1,0,\n,2,1,\n,0,2,\n,1,2,\n,2,2,\n",
    ],
)
def test_other_layouts(text):
    assert Pattern.from_text(text) == Pattern(GLIDER)


def test_an_object_gives_its_details():
    pattern = Pattern.from_text(json.dumps({"name": "Far", "generation": 9**40, "cells": [[-(9**40), 3]]}))
    assert (pattern.name, pattern.generation, pattern.cells()) == ("Far", 9**40, [(-(9**40), 3)])


def test_a_grid_is_centred_on_a_torus_and_a_list_is_not():
    assert set(Pattern.from_text("010\n001\n111", "Life:T9").cells()) == moved(GLIDER, -1, -1)
    assert Pattern.from_text("x,y\n2,3", "Life:T9").cells() == [(2, 3)]


@pytest.mark.parametrize("text", ["[]", '{"cells": []}', "0,0,0\n0,0,0\n", "x,y,alive\n1,1,0\n"])
def test_no_live_cells(text):
    assert Pattern.from_text(text) == Pattern()


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("x,y\n0,1\n1,1\n", {(0, 1), (1, 1)}),
        ('{"coordinates": [[0, 1], [1, 1]]}', {(0, 1), (1, 1)}),
        ('{"grid": [[0, 1], [1, 1]]}', {(1, 0), (0, 1), (1, 1)}),
        ("01\n11\n", {(1, 0), (0, 1), (1, 1)}),
        ("[[False, True], [True, True]]", {(1, 0), (0, 1), (1, 1)}),
    ],
)
def test_two_columns_of_0_and_1_that_say_what_they_are(text, cells):
    assert set(Pattern.from_text(text).cells()) == cells


@pytest.mark.parametrize(
    ("text", "cells", "warning"),
    [
        ("0 1\n1 1\n", {(0, 1), (1, 1)}, "could be a grid of 0 and 1 or coordinates, and was read as coord"),
        ("[[0,1],[1,1]]", {(0, 1), (1, 1)}, "could be a grid of 0 and 1 or coordinates"),
        ("1,1\n1,1\n", {(0, 0), (1, 0), (0, 1), (1, 1)}, "or coordinates, and was read as a grid"),
        ("[1, 0, 1, 1]", {(0, 0), (2, 0), (3, 0)}, "a grid of one row"),
        ("[1, 0, 2, 1, 0, 2, 1, 2, 2, 2]", GLIDER, "read as x, y, x, y"),
        ("010\n001\n11", GLIDER - {(2, 2)}, "line 3: the grid's rows differ in length"),
        ("010\n\n001\n111", GLIDER, "line 3: the rows on both sides of a blank line"),
        ("5,6\n\n7,8\n", {(5, 6), (7, 8)}, "line 3: the rows on both sides of a blank line"),
        ("x,y,colour\n5,6,red\n", {(5, 6)}, "the column 'colour' was ignored"),
        ('{"cells": [[5, 6]], "offset": [1, 1]}', {(5, 6)}, "the key 'offset' was ignored"),
    ],
)
def test_a_guess_is_warned_of(text, cells, warning):
    pattern, warnings = read_with_warnings(text)
    assert set(pattern.cells()) == cells
    assert len(warnings) == 1
    assert warning in warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0,1,0\n0,2,1\n", "line 2: a cell's state is 0 or 1, not '2'"),
        ("010\n0x1\n111\n", "line 2: expected a row of numbers"),
        ("0,?,0\n0,0,1\n1,1,1\n", "line 1: expected a row of numbers"),
        ("x,y\n1,5\n#REF!,0\n2,1\n", "line 3: expected a row of numbers, not '#REF!,0'"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1\n", "line 1: expected a row of numbers"),
        ("x\n1\n2\n0\n", "no pattern found"),
        ('{"a": [[5, 6]], "b2": [[7, 8]]}', "'cells' or 'grid'"),
        ("y,x\nabout 1,0\n2,1\n3,1\n", "line 2: expected a row of numbers"),
        ("x,y\n1,0\n2,1.5\n", "line 3: a coordinate is a whole number .* not '1.5'"),
        ("x,y\n1,0\n2,\n", "line 3: a coordinate is a whole number"),
        ("x,y\n1,0\n2\n", "line 3: expected 2 values"),
        ("x,y\n1,0\nsome words\n2,1\n", "line 3: expected a row of numbers"),
        ("generation,population\n0,5\n1,5\n", "the columns x and y, not 'generation,population'"),
        ("[[1, 0], [2, 1], [0", "cut short"),
        ("[[1, 0], [2, null]]", "not 'null'"),
        ("[[1, 0], 2]", "like the first"),
        (str(np.ones((40, 40))), "left out in printing"),
        ('{"bounding_box": [0, 0, 3, 3]}', "no pattern found: .*'bounding_box'"),
        ('{"x": [1, 2], "y": [1]}', "differ in length"),
        ('{"cells": [[5, 6]], "birth": [3, 6]}', "unknown rule 'birth"),
        ("I counted\n10\nof them\n(1971)\n[1] A book\n", "no pattern found"),
        (saved(np.save, np.ones((3, 3))), "numpy file .*from_array"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals_give_the_cause(content, cause):
    with pytest.raises(PatternError, match=cause):
        Pattern.from_text(content)
