"""The strip under a presented board: what its colours mean, and the rule in words."""

import re

from hashlife import Rule
from hashlife.viewer._model.session import DeadCellStyle, Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect

_MARGIN, _SIZE, _KEY_ROW = 16, 14, 34
_DEAD = {
    DeadCellStyle.AFTERGLOW: "just died",
    DeadCellStyle.GHOSTS: "died lately",
    DeadCellStyle.ENVELOPE: "once lived",
}


def rule_in_words(rule: Rule) -> str:
    birth, survival = (_counts(half[1:]) for half in str(rule).partition(":")[0].split("/"))
    sentences = [
        f"An empty cell with {birth} is born." if birth else "No cell is ever born.",
        f"A live cell with {survival} survives, and any other dies." if survival else "Every live cell dies.",
    ]
    if re.search("[a-z]", str(rule)):
        sentences.append("*Only in some arrangements.")
    if rule.grid:
        sentences.append("The edges wrap round." if rule.grid.wraps else "Nothing lives past the edges.")
    return " ".join(sentences)


def _counts(half: str) -> str:
    counts = [digit + "*" * bool(letters) for digit, letters in re.findall("([0-8])([-a-z]*)", half)]
    listed = " or ".join(filter(None, [", ".join(counts[:-1]), *counts[-1:]]))
    return listed and f"{listed} live neighbour{'s' * (counts != ['1'])}"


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
