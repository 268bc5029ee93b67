"""What the proof says, and the census."""

import re
from functools import lru_cache

import numpy as np

from hashlife import Pattern, PatternError
from hashlife._support.numbers import counted
from hashlife.viewer._model.prover import ProofSummary
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Rect
from hashlife.viewer._paint.masks import Mask
from hashlife.viewer._paint.widgets import button, caption
from hashlife.viewer._paint.wording import brief

_ROW, _THUMBNAIL = 24, 20


def paint_readout(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    """Paints the verdict, and returns the y at which it ends. With no proof it says nothing of settling."""
    palette, proof, prover = canvas.palette, session.proof, session.editor.run.prover
    if proof is None:
        if prover.searching and prover.looked_to > session.timeline.origin.generation:
            canvas.text(f"Analysing generation {brief(prover.looked_to)}…", x, y + 8, 13, palette.muted)
            caption(canvas, "Esc, when paused, stops it", x, y + 28)
        return y + 40
    for line in canvas.wrap(f"Settles at generation {brief(proof.generation, 40)}", 16, width):
        canvas.text(line, x, y + 9, 16, palette.coral, bold=True)
        y += 22
    for clause in re.split("(?<=,) ", f"Proved: {proof.remains}."):
        for line in canvas.wrap(clause, 13, width):
            canvas.text(line, x, y + 11)
            y += 18
    y += 12
    labels = {"settled": "Go there", "ash": "Ash", "parts": "Parts", "certificate": "Certificate"}
    padding = (width - 6 * (len(labels) - 1) - sum(canvas.measure(text, 13) for text in labels.values())) / 4
    left = x
    for name, label in labels.items():
        rect = Rect(left, y, canvas.measure(label, 13) + padding, 28)
        button(canvas, session, name, rect, label=label, on=name == "parts" and session.shows_parts)
        left = rect.right + 6
    return _census(canvas, proof, x, y + 42, width) if proof.census else y + 28


def _census(canvas: Canvas, proof: ProofSummary, x: float, y: float, width: float) -> float:
    palette = canvas.palette
    caption(canvas, "Census", x, y + 8)
    total = counted(sum(row.number for row in proof.census), "object")
    canvas.text(total, x + width, y + 8, 12, palette.muted, align="right")
    y += 20
    for row in proof.census:
        if -_ROW < y < canvas.height:
            middle = y + _ROW / 2
            if picture := _thumbnail(row.apgcode, round(_THUMBNAIL * canvas.scale)):
                colour = palette.coral if row.apgcode.startswith("xq") else palette.cobalt
                canvas.stamp_centred(picture, (x + _THUMBNAIL / 2, middle), colour)
            taken = canvas.text(f"{row.number:,}", x + width, middle, align="right")
            canvas.text(row.name, x + 32, middle, room=width - taken - 44)
        y += _ROW
    return y


@lru_cache(maxsize=256)
def _thumbnail(apgcode: str, side: int) -> Mask | None:
    try:
        pattern = Pattern.from_text(apgcode)
    except PatternError:  # an object that is too large to have a full code
        return None
    if pattern.bounding_box is None or (size := min(side // 5, side // max(pattern.bounding_box[2:]))) < 1:
        return None
    tile = np.full((size, size), 255, np.uint8)
    if size > 2:
        tile[-1] = tile[:, -1] = 0
    return Mask(np.kron(pattern.to_array(), tile).astype(np.uint8))
