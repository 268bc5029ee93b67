"""The card in a marked board's corner, which says what the colours of its marks mean."""

from hashlife.viewer._model.marks import ShownMarks
from hashlife.viewer._paint.canvas import Canvas, Control, Rect
from hashlife.viewer._scene.marks import colours_of_marks

_SIZE, _SWATCH, _ROW, _PADDING = 12, 12, 18, 10


def paint_marks_legend(canvas: Canvas, marks: ShownMarks, board: Rect) -> None:
    keys, colours = marks.layers.legend if marks.layers else [], colours_of_marks(canvas.palette)
    note = marks.note[:1].upper() + marks.note[1:]
    if not keys and not note:
        return
    indent = 2 * _SWATCH + 8
    widths = [indent + canvas.measure(key.meaning, _SIZE) for key in keys]
    width = max([*widths, canvas.measure(note, _SIZE) if note else 0])
    card = Rect(board.x + 10, board.y + 10, width + 2 * _PADDING, _ROW * (len(keys) + bool(note)) + _PADDING)
    canvas.controls.append(Control("marks", card))
    canvas.card(card)
    x, y = card.x + _PADDING, card.y + (_PADDING + _ROW) / 2
    for meaning, codes in keys:
        for place, code in enumerate(codes):
            canvas.fill(Rect(x + place * (_SWATCH + 2), y - _SWATCH / 2, _SWATCH, _SWATCH), colours[code])
        canvas.text(meaning, x + indent, y, _SIZE)
        y += _ROW
    if note:
        canvas.text(note, x, y, _SIZE, canvas.palette.coral)
