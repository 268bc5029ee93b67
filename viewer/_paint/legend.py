"""The strip under a presented board: what its colours mean, and the rule in words."""

from functools import lru_cache

from hashlife import Rule
from hashlife._internal import CENTRE, neighbours_of
from hashlife._support.text import listed
from hashlife.viewer._model.session import DeadCellStyle, Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect

_MARGIN, _SIZE, _KEY_ROW = 16, 14, 34
_DEAD = {
    DeadCellStyle.AFTERGLOW: "just died",
    DeadCellStyle.GHOSTS: "died lately",
    DeadCellStyle.ENVELOPE: "once lived",
}
_COMPASS = ["northwest", "north", "northeast", "west", "", "east", "southwest", "south", "southeast"]


@lru_cache(maxsize=16)
def rule_in_words(rule: Rule) -> str:
    birth, survival = _counts(rule, 0), _counts(rule, CENTRE)
    sentences = [
        f"An empty cell with {birth} is born." if birth else "No cell is ever born.",
        f"A live cell with {survival} survives, and any other dies." if survival else "Every live cell dies.",
    ]
    if "*" in birth + survival:
        sentences.append("*Only in some arrangements.")
    sentences += _who_counts(neighbours_of(rule))
    if rule._alternates:
        sentences.append("The background is alive in odd generations, which show the dead cells.")
    elif rule._background(0):
        sentences.append("The background is always alive, so the board shows the dead cells.")
    if rule.grid and rule.grid.wraps:
        sentences.append("The edges wrap round.")
    elif rule.grid:
        sentences.append(f"Nothing {'but the background ' * rule._background(1)}lives past the edges.")
    return " ".join(sentences)


def _counts(rule: Rule, centre: int) -> str:
    neighbours, fates = neighbours_of(rule), [set[int]() for _ in range(9)]
    for cells in range(512):
        fates[(cells & neighbours).bit_count()].add(rule._table[cells & neighbours | centre])
    counts = [f"{count}{'*' * (0 in each)}" for count, each in enumerate(fates) if 1 in each]
    return f"{listed(counts, 'or')} live neighbour{'s' * (counts != ['1'])}" if counts else ""


def _who_counts(neighbours: int) -> list[str]:
    heeded = [point for place, point in enumerate(_COMPASS) if neighbours >> place & 1]
    ignored = [point for point in _COMPASS if point and point not in heeded]
    if 0 < len(heeded) <= len(ignored):
        return [f"Its only neighbours are to the {listed(heeded)}."]
    return [f"It has no neighbour to the {listed(ignored, 'or')}."] if ignored else []


def legend_height(canvas: Canvas, rule: Rule, width: float) -> float:
    return _KEY_ROW + canvas.height_of(rule_in_words(rule), width - 2 * _MARGIN, _SIZE) + 10


def paint_legend(canvas: Canvas, session: Session, rect: Rect) -> None:
    palette, x, y = canvas.palette, rect.x + _MARGIN, rect.y + 20
    canvas.controls.append(Control("legend", rect))
    canvas.fill(rect._replace(height=1), palette.line)
    keys = [("just born", palette.coral, 1.0), ("survived", palette.cobalt, 1.0)]
    if dead := _DEAD.get(session.dead_cells):
        keys.append((dead, palette.ghost, palette.ghost_opacity))
    for meaning, colour, opacity in keys:
        canvas.fill(Rect(x, y - 7, 14, 14), colour, opacity)
        x += canvas.text(meaning, x + 21, y, _SIZE) + 42
    words = rule_in_words(session.board.rule)
    canvas.paragraph(words, rect.x + _MARGIN, rect.y + _KEY_ROW, rect.width - 2 * _MARGIN, _SIZE)
