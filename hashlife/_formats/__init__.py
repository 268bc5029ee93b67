from typing import NamedTuple

from hashlife._engine.store import Tree
from hashlife._rule import Rule


class Document(NamedTuple):
    tree: Tree
    rule: Rule
    generation: int
    name: str
    comments: tuple[str, ...]


def read(text, rule):  # TEMPORARY: plain RLE only, until the real readers land
    import re

    from hashlife._cells import tree_of_cells

    found = re.search(r"rule *= *(\S+)", text)
    body = "".join(line for line in text.splitlines() if line[:1] not in "#x")
    x = y = 0
    cells = []
    for n, tag in re.findall(r"(\d*)([bo$])", body.partition("!")[0]):
        n = int(n or 1)
        if tag == "o":
            cells += [(x + i, y) for i in range(n)]
        x, y = (0, y + n) if tag == "$" else (x + n, y)
    return Document(tree_of_cells(cells), rule or Rule(found[1] if found else "Life"), 0, "", ())


def rle_body(tree):
    from hashlife._cells import cells_of_tree

    cells = cells_of_tree(tree)
    left = min((x for x, _ in cells), default=0)
    text, column, row = [], left, cells[0][1] if cells else 0
    for x, y in cells:
        if y > row:
            text.append(f"{y - row}$")
            column, row = left, y
        text.append(f"{x - column}bo" if x > column else "o")
        column = x + 1
    return "".join(text) + "!"


def write(document, format):
    return f"x = 0, y = 0, rule = {document.rule}\n{rle_body(document.tree)}\n"


def save(document, path, format):
    open(path, "w").write(write(document, format))


def pack_tree(tree):
    from hashlife._cells import cells_of_tree

    return " ".join(f"{x},{y}" for x, y in cells_of_tree(tree)).encode()


def unpack_tree(packed):
    from hashlife._cells import tree_of_cells

    return tree_of_cells(map(int, cell.split(b",")) for cell in packed.split())
