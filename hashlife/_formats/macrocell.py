"""Golly's macrocell format, which lists the quadtree itself. Pickles hold the same lines, compressed."""

import io
import re
import zlib

from hashlife._engine import algebra
from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats.comments import comment_lines
from hashlife._formats.document import Document, Write
from hashlife._formats.node_reader import NodeReader
from hashlife._formats.node_writer import write_marked_nodes, write_nodes
from hashlife._formats.notes import Notes
from hashlife._formats.source import COMMENT_MARKS, FENCES, Rows, Source, Syntax, excerpt
from hashlife._marks import Marks
from hashlife._support.regex import regex

_ROOT_CENTRE = 1  # the y of the first row in the root's southern half
_SYNTAX = Syntax(
    "a node, as a level and four numbers or as rows of '.' and '*' that end in '$'",
    re.compile(rb"\d+(?:\s+[-\d]|$)|[.*]*\$(?!\d)|[.*]+$|\S*[.*]\$").match,
)
_NODE = rb"[ \t]*+(?:[.$]*+\*[.*$]*+(?<=\$)|\d++(?:[ \t]++\d++){4})[ \t]*+(?:$|(?=\[M2\]|!Name:|#Life))"
# It finds the last node among the characters that nodes have, which is much quicker than matching each.
ROWS = Rows(regex(rb"%b(?:[.*$0-9 \n]*\n%b)?" % (_NODE, _NODE), re.MULTILINE), _SYNTAX.resembles)
_TIMELINE = regex(rb"#FRAMES (\d{1,9}) ")


def read(source: Source, notes: Notes, header: int, _end: int) -> Tree:
    notes.read_lines(0, header)
    start, timeline = source.line_end(header), None
    for at, line in source.lines(start):
        if not line.startswith(b"#"):
            break
        if frames := _TIMELINE.match(line):
            timeline = at, int(frames[1])
        else:
            notes.read_line(at, line)
        start = at + len(line)
    states = notes.stated_rule.states()
    nodes = NodeReader(source, start, states)
    source.skip_prose_after(nodes.at, _SYNTAX)
    tree = nodes.tree()
    if timeline:
        at, count = timeline
        if nodes.frames < count:
            raise source.error(at, f"the file is cut short: it has {nodes.frames:,} of its {count:,} frames")
        source.warn(at, "the file holds a timeline, of which only the last board was read")
    for at, line in source.lines(start) if nodes.at == start else ():
        if not line.startswith(COMMENT_MARKS + FENCES):
            source.warn(at, f"there are no nodes before {excerpt(line)}, so the pattern is empty")
            break
    notes.read_marks(
        nodes.states_seen, lambda state: _placed(NodeReader(source, start, states, state).tree())
    )
    return _placed(tree)


def _placed(root: Tree) -> Tree:
    return algebra.shift(root, 0, _ROOT_CENTRE)


def _root_of(tree: Tree) -> Tree:
    return algebra.shift(tree, 0, -_ROOT_CENTRE)


def write(document: Document, write: Write) -> None:
    write(f"[M2] (hashlife-analyser)\n#R {document.stated_rule}\n".encode())
    if document.generation:
        write(f"#G {document.generation}\n".encode())
    write(comment_lines(document, "#N", "#O", "#C"))
    if document.marks:
        write_marked_nodes([(state, _root_of(cells)) for state, cells in document.layers], write)
    else:
        write_nodes(_root_of(document.tree), write)


def pack_tree(tree: Tree) -> bytes:
    packer, packed = zlib.compressobj(level=1), io.BytesIO()
    write_nodes(tree, lambda text: packed.write(packer.compress(text)))
    packed.write(packer.flush())
    return packed.getvalue()


def unpack_tree(packed: bytes) -> Tree:
    try:
        source = Source(zlib.decompress(packed))
    except zlib.error as error:
        raise PatternError(f"the pickled pattern is damaged: {error}") from None
    return NodeReader(source, 0, 2).tree()


def pack_marks(marks: Marks) -> tuple[list[bytes] | str, bytes]:
    """Each state's cells, or why they are lost, and the walls."""
    known = marks.worked_out()
    return known if isinstance(known, str) else list(map(pack_tree, known)), pack_tree(marks.walls)


def unpack_marks(known: list[bytes] | str, walls: bytes) -> Marks:
    return Marks(known if isinstance(known, str) else tuple(map(unpack_tree, known)), unpack_tree(walls))
