"""What is proved, the census, and the document's comments."""

import re
from functools import partial

from hashlife._internal import has_walls
from hashlife._support.numbers import counted
from hashlife.viewer._model import visiting
from hashlife.viewer._model.prover import CensusRow, GrowthSummary, ProofSummary
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect, Tip
from hashlife.viewer._paint.masks import Point
from hashlife.viewer._paint.thumbnails import thumbnail_of_text
from hashlife.viewer._paint.widgets import button, caption, clickable
from hashlife.viewer._paint.wording import brief
from hashlife.viewer._scene.wording import kind_of

_ROW, _FLIGHT_ROW, _THUMBNAIL, _LABEL_WIDTH = 24, 17, 20, 58
_MOST_COMMENT_LINES = 4


def headline_of(session: Session) -> str:
    if proof := session.proof:
        return f"Settles at generation {brief(proof.generation, 40)}"
    growth = session.editor.run.prover.growth
    return growth.headline if growth else ""


def paint_readout(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    """Paints the verdict, and returns the y at which it ends. With no proof it says nothing of settling."""
    palette, proof, prover = canvas.palette, session.proof, session.editor.run.prover
    if not session.timeline.origin:
        return y
    headline = "What will become of it?" if session.hides_answer else headline_of(session)
    for line in canvas.wrap(headline, 16, width) if headline else ():
        canvas.text(line, x, y + 9, 16, palette.coral, bold=True)
        y += 22
    if session.hides_answer:
        button(canvas, session, "settled", Rect(x, y + 8, 140, 30), label="Reveal the answer")
        return y + 40
    if proof:
        return _settling(canvas, session, proof, x, y + 2, width)
    if prover.growth:
        return _growth(canvas, session, prover.growth, x, y + 4, width)
    if has_walls(session.timeline.origin):
        return (
            canvas.paragraph("Nothing can be proved with walls. Unmark them to analyse it.", x, y, width, 12)
            + 8
        )
    if not prover.searching:
        button(canvas, session, "harder", Rect(x, y, 130, 28), label="Analyse further")
        return y + 30
    if prover.looked_to > session.timeline.origin.generation:
        canvas.text(f"Analysing generation {brief(prover.looked_to)}…", x, y + 8, 13, palette.muted)
        caption(canvas, "Esc, when paused, stops it", x, y + 28)
    return y + 40


def paint_comments(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    """Paints their first lines, under a caption that keeps them from being taken for what is proved."""
    comments = session.document.drawing.comments
    if not comments or session.hides_answer:
        return y
    dated = session.document.comments_are_dated  # what they claim of the board may now be false
    shown = () if dated else comments[:_MOST_COMMENT_LINES]
    lines = [line for comment in shown for line in canvas.wrap(comment[:200], 12, width)]
    more = len(lines) > _MOST_COMMENT_LINES or shown != comments
    caption(canvas, "Comments, from before the edit" if dated else "Comments, not checked", x, y + 20)
    if more:
        canvas.text("Read all", x + width, y + 20, 12, canvas.palette.cobalt, align="right")
        clickable(canvas, session, "comments", Rect(x + width - 60, y + 10, 60, 20))
    y += 31
    for line in lines[:_MOST_COMMENT_LINES]:
        y = canvas.paragraph(line, x, y, width, 12)
    return y


def _settling(
    canvas: Canvas, session: Session, proof: ProofSummary, x: float, y: float, width: float
) -> float:
    for clause in re.split("(?<=,) ", f"Proved: {proof.remains}."):
        y = canvas.paragraph(clause, x, y, width)
    labels = {"settled": "Go there", "ash": "Ash", "parts": "Parts", "certificate": "Certificate"}
    if session.board.rule.grid or proof.ash_bounds is None:
        del labels["ash"]
    spare = width - 6 * (len(labels) - 1) - sum(canvas.measure(text, 13) for text in labels.values())
    left, y = x, y + 10
    for name, label in labels.items():
        rect = Rect(left, y, canvas.measure(label, 13) + spare / len(labels), 28)
        button(canvas, session, name, rect, label=label, on=name == "parts" and session.shows_parts)
        left = rect.right + 6
    return _census(canvas, session, proof, x, y + 40, width) if proof.census else y + 28


def _growth(
    canvas: Canvas, session: Session, growth: GrowthSummary, x: float, y: float, width: float
) -> float:
    for label, text in growth.details:
        caption(canvas, label, x, y + 9)
        y = canvas.paragraph(text, x + _LABEL_WIDTH, y, width - _LABEL_WIDTH) + 4
    button(canvas, session, "certificate", Rect(x, y + 6, 96, 28), label="Certificate")
    return y + 36


def _census(canvas: Canvas, session: Session, proof: ProofSummary, x: float, y: float, width: float) -> float:
    caption(canvas, "Census", x, y + 8)
    total = counted(sum(row.number for row in proof.census), "object")
    canvas.text(total, x + width, y + 8, 12, canvas.palette.muted, align="right")
    y += 20
    for row in proof.census:
        if -_ROW < y < canvas.height:
            _census_row(canvas, session, proof, row, Rect(x - 8, y, width + 16, _ROW))
        y += _ROW
        for flight, number in sorted(proof.flights.get(row.apgcode, {}).items()):
            caption(canvas, flight, x + 32, y + 7)
            canvas.text(f"{number:,}", x + width, y + 7, 12, canvas.palette.muted, align="right")
            y += _FLIGHT_ROW
    return y


def _census_row(canvas: Canvas, session: Session, proof: ProofSummary, row: CensusRow, rect: Rect) -> None:
    palette, kind, x, y = canvas.palette, kind_of(row.apgcode), rect.x + 8, rect.middle[1]
    tour = session.tour if session.tour and session.tour.apgcode == row.apgcode else None
    canvas.controls.append(Control(row.apgcode, rect, partial(_visit, session, proof, row)))
    if tour or rect.holds(canvas.pointer):
        canvas.fill(rect, *((palette.coral, 0.16) if tour else (palette.text, 0.065)), radius=6)
    if not tour and rect.holds(canvas.pointer):
        canvas.tip = Tip(rect, "Mark these, and go to each in turn")
    if picture := thumbnail_of_text(row.apgcode, round(_THUMBNAIL * canvas.scale)):
        canvas.stamp_centred(
            picture, (x + _THUMBNAIL / 2, y), palette.coral if kind == "spaceship" else palette.cobalt
        )
    count = f"{tour.index + 1:,} of {len(tour.tracks):,}" if tour else f"{row.number:,}"
    room = rect.width - 66 - canvas.text(count, rect.right - 8, y, align="right") - canvas.measure(kind, 12)
    caption(canvas, kind, x + 40 + canvas.text(row.name, x + 32, y, room=room), y)


def _visit(session: Session, proof: ProofSummary, row: CensusRow, _: Point) -> None:
    visiting.visit(session, proof, row)
