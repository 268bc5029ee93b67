"""Reads and writes pattern files. docs/formats.md describes the formats and their limits."""

from hashlife._formats.dividing import Entry, entries_in
from hashlife._formats.document import Author, Credits, Document
from hashlife._formats.macrocell import pack_marks, pack_tree, unpack_marks, unpack_tree
from hashlife._formats.reading import read, read_entry
from hashlife._formats.rle import rle_body
from hashlife._formats.writing import save, write

__all__ = [
    "Author", "Credits", "Document", "Entry", "entries_in", "pack_marks", "pack_tree", "read", "read_entry",
    "rle_body", "save", "unpack_marks", "unpack_tree", "write",
]  # fmt: skip
