"""Finds the table of cells in JSON data, and the details that an object gives beside it.

Every number has been read as a string, so that none is rounded.
"""

import json
import re
from typing import Any

from hashlife._formats.notes import Notes
from hashlife._formats.source import Source, excerpt
from hashlife._formats.tables import Kind, Table, axes_in

_CELL_KEYS: dict[str, Kind | None] = {
    **dict.fromkeys(["coordinates", "coords", "points", "positions", "alive", "live"], "list"),
    **dict.fromkeys(["alivecells", "livecells", "livingcells"], "list"),
    **dict.fromkeys(["grid", "board", "matrix", "rows"], "grid"),
    **dict.fromkeys(["cells", "pattern", "data", "state", "world"], None),
}
_RULE_KEY = re.compile(r"rule|birth|born|surviv|^[bs]$")
_UNUSED_KEYS = {"width", "height", "rows", "cols", "columns", "size", "population", "description", "author"}


class JsonTables:
    def __init__(self, source: Source, notes: Notes, at: int) -> None:
        self._source, self._notes, self._at = source, notes, at

    def table_of(self, items: list[Any], places: list[int] | None = None, kind: Kind | None = None) -> Table:
        """The table in a list of rows, of records such as {"x": 1, "y": 0}, or of whole patterns."""
        source, first = self._source, items[0] if items else []
        if places is None or len(places) != len(items):
            places = [self._at] * len(items)
        if _is_whole_pattern(first):
            if len(items) > 1:
                source.ignore_second_pattern(places[1], source.end)
            return (
                self._table_in(first, kind) if isinstance(first, dict) else self.table_of(first, None, kind)
            )
        names = list(first) if isinstance(first, dict) else []
        if isinstance(first, dict) and not axes_in(names):
            cause = f"the JSON has no 'cells', 'grid', or 'x' and 'y', but {excerpt(', '.join(names))}"
            raise source.error(self._at, f"no pattern found: {cause}")
        items = [item.split(",") if isinstance(item, str) and "," in item else item for item in items]
        if all(isinstance(item, str) for item in items):
            items, places = [items], [self._at]
        rows = [self._row(at, item, names) for item, at in zip(items, places, strict=True)]
        if len(rows) == 1 and are_drawn_rows(rows[0]) and kind != "list" and self._is_quoted(rows[0][0]):
            width = max(map(len, rows[0])) if "." in "".join(rows[0]) else 0  # as in plaintext
            return Table([list(row.ljust(width, ".")) for row in rows[0]], places * len(rows[0]), kind="grid")
        return Table(rows if any(rows) else [], places, names, kind)

    def _is_quoted(self, word: str) -> bool:
        return any(f"{quote}{word}{quote}".encode() in self._source.text for quote in "\"'")

    def _row(self, at: int, item: Any, names: list[str]) -> list[str]:
        row = [_text(item.get(name)) for name in names] if names and isinstance(item, dict) else item
        if not isinstance(row, list) or not all(isinstance(word, str) for word in row):
            raise self._source.error(
                at, f"expected a row or a cell like the first, not {excerpt(_text(item))}"
            )
        return row

    def _table_in(self, item: dict[str, Any], kind: Kind | None) -> Table:
        fields = {_key(name): value for name, value in item.items()}
        if _has_columns(item):
            cells = self._records(fields)
        else:
            key = _keys_of_cells(item)[0]
            cells, kind = fields.pop(key), _CELL_KEYS.get(key) or kind
        self._read_details(fields)
        if isinstance(cells, dict):
            return self.table_of([cells], None, kind)
        is_flat_grid = kind != "list" and all(cell in ("0", "1", "true", "false") for cell in cells)
        if is_flat_grid and re.fullmatch(r"[1-9][0-9]{0,8}", _text(fields.get("width"))):
            width = int(fields["width"])
            cells, kind = [cells[i : i + width] for i in range(0, len(cells), width)], "grid"
        return self.table_of(cells, None, kind)

    def _records(self, fields: dict[str, Any]) -> Any:
        """Takes the columns out of an object such as {"x": [1, 2], "y": [0, 1]}, as records."""
        names = [key for key in fields if isinstance(fields[key], list | dict) and not _RULE_KEY.search(key)]
        columns = [fields.pop(name) for name in names]
        columns = [list(column.values()) if isinstance(column, dict) else column for column in columns]
        if len(set(map(len, columns))) > 1:
            raise self._source.error(self._at, "the lists of x and y differ in length")
        return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]

    def _read_details(self, fields: dict[str, Any]) -> None:
        for key, value in fields.items():
            text = _text(value).encode(errors="replace")
            if text in (b"null", b"None"):
                continue
            if key in ("rule", "rules", "rulestring"):
                self._notes.stated_rule.state(self._at, text, in_header=True)
            elif _RULE_KEY.search(key):
                self._notes.stated_rule.state(self._at, key.encode(errors="replace") + b" " + text)
            elif key == "name":
                self._notes.name = text.decode()
            elif key == "generation":
                self._notes.read_generation(self._at, text)
            elif key not in _UNUSED_KEYS:
                self._source.warn(self._at, f"the key {excerpt(key)} was ignored")


def are_drawn_rows(words: list[str]) -> bool:
    return bool(words) and all(re.fullmatch(r"[01]{2,}|[.O*]+", word) for word in words)


def _is_whole_pattern(item: Any) -> bool:
    if not isinstance(item, dict):
        return isinstance(item, list) and bool(item) and (not isinstance(item[0], str) or "," in item[0])
    return bool(_keys_of_cells(item)) or _has_columns(item)


def _keys_of_cells(item: dict[str, Any]) -> list[str]:
    """The keys that may hold the cells: the usual ones, and after them any other with a list of rows."""
    fields = {_key(name): value for name, value in item.items() if isinstance(value, list | dict)}
    others = [key for key, value in fields.items() if isinstance(value, list) and _is_whole_pattern(value)]
    return [key for key in _CELL_KEYS if key in fields] + others


def _has_columns(item: dict[str, Any]) -> bool:
    return axes_in([name for name, value in item.items() if isinstance(value, list | dict)]) is not None


def _key(name: str) -> str:
    return re.sub(r"[-_ ]", "", name.lower())


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
