"""The prompt and the page, which cover the rest of the window."""

import os
from functools import partial
from pathlib import Path

from hashlife.viewer._model import commands
from hashlife.viewer._model.browser import Browser
from hashlife.viewer._model.prompt import Choice, Page, Prompt, Question
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect
from hashlife.viewer._paint.masks import Point
from hashlife.viewer._paint.thumbnails import thumbnail, thumbnail_of_text
from hashlife.viewer._paint.widgets import button, scroll_bar

PADDING, _CHOICE_ROW, _MOST_CHOICES = 20, 30, 14
_PREVIEW, _THUMBNAIL, _LABEL_WIDTH = 160, 24, 96
_HEAD, _FOOT = 94, 58


def open_dialog(canvas: Canvas, session: Session, rect: Rect) -> None:
    window = Rect(0, 0, canvas.width, canvas.height)
    canvas.fill(window, canvas.palette.background, 0.66)
    canvas.card(rect, radius=12)
    canvas.controls = [
        Control("outside", window, lambda _: commands.press(session, "Esc")),
        Control("dialog", rect),
    ]


def key_button(canvas: Canvas, session: Session, label: str, key: str, right: float, y: float) -> None:
    act = partial(commands.press, session, key)
    button(
        canvas, session, label, Rect(right - 68, y - 15, 68, 30), label=label, primary=key == "Enter", act=act
    )


def paint_prompt(canvas: Canvas, session: Session, prompt: Prompt) -> None:
    palette, has_list = canvas.palette, prompt.picks_first or isinstance(prompt, Browser)
    width = min(680 if has_list else 540, canvas.width - 24)
    inner = width - 2 * PADDING
    note = prompt.error[:1].upper() + prompt.error[1:400] or prompt.hint
    foot = max(_FOOT, canvas.height_of(note, inner - 156, 12) + 24)
    rows = (
        max(1, min(_MOST_CHOICES, int((canvas.height - 24 - _HEAD - foot) // _CHOICE_ROW))) if has_list else 0
    )
    height = _HEAD + rows * _CHOICE_ROW + foot
    rect = Rect((canvas.width - width) / 2, max(12, (canvas.height - height) // 3), width, height)
    open_dialog(canvas, session, rect)
    x, right, y = rect.x + PADDING, rect.right - PADDING, rect.bottom - foot / 2 - 2
    taken = canvas.text(prompt.title, x, rect.y + 27, 16, bold=True)
    if isinstance(prompt, Browser):
        folder = end_of(canvas, prompt.folder, inner - taken - 24)
        canvas.text(folder, right, rect.y + 28, 12, palette.muted, align="right")
    _field(canvas, prompt, Rect(x, rect.y + 48, inner, 38))
    if has_list:
        prompt.rows = rows
        area = Rect(x, rect.y + _HEAD, inner - (_PREVIEW + 8) * prompt.picks_first, rows * _CHOICE_ROW)
        _choices(canvas, session, prompt, area)
        if prompt.picks_first:
            _preview(canvas, session, Rect(right - _PREVIEW, area.y, _PREVIEW, area.height))
    top = y - canvas.height_of(note, inner - 156, 12) / 2
    canvas.paragraph(note, x, top, inner - 156, 12, palette.coral if prompt.error else palette.muted)
    key_button(canvas, session, "Cancel", "Esc", right - 74, y)
    key_button(canvas, session, prompt.verb, "Enter", right, y)


def paint_page(canvas: Canvas, session: Session, page: Page) -> None:
    width = min(620, canvas.width - 24)
    indent = _LABEL_WIDTH * any(label for label, _ in page.rows[:50])
    room, shown, needed = width - 2 * PADDING - indent, 0, 0.0
    most = min(560, canvas.height - 96)
    for _, text in page.rows[page.first : page.first + 100]:
        if (tall := canvas.height_of(text, room) + 3) + needed > most and shown:
            break
        shown, needed = shown + 1, needed + tall
    scrolls = shown < len(page.rows)
    height = 72 + (most if scrolls else min(most, needed))
    rect = Rect((canvas.width - width) / 2, (canvas.height - height) // 3, width, height)
    open_dialog(canvas, session, rect)
    x, y = rect.x + PADDING, rect.y + 56
    canvas.text(page.title, x, rect.y + 29, 16, bold=True, room=width - 2 * PADDING - 80)
    key_button(canvas, session, "Close", "Esc", rect.right - PADDING, rect.y + 29)
    for label, text in page.rows[page.first : page.first + shown]:
        canvas.text(label, x, y + 9, 13, canvas.palette.muted)
        y = canvas.paragraph(text, x + indent, y, room) + 3
    if scrolls:
        track = Rect(rect.right - 16, rect.y + 56, 12, most)
        scroll_bar(canvas, track, page.first / len(page.rows), shown / len(page.rows))


def paint_question(canvas: Canvas, session: Session, question: Question) -> None:
    width = min(460, canvas.width - 24)
    inner = width - 2 * PADDING
    height = 50 + canvas.height_of(question.text, inner) + 68
    rect = Rect((canvas.width - width) / 2, (canvas.height - height) // 3, width, height)
    open_dialog(canvas, session, rect)
    x, y = rect.x + PADDING, rect.bottom - PADDING - 15
    canvas.text(question.title, x, rect.y + 29, 16, bold=True)
    canvas.paragraph(question.text, x, rect.y + 50, inner)
    key_button(canvas, session, "Cancel", "Esc", rect.right - PADDING, y)

    def answer(index: int) -> None:
        if session.dialog is question:
            question.chosen = index
            commands.press(session, "Enter")

    for index, label in enumerate(question.answers):
        place, chosen = Rect(x, y - 15, canvas.measure(label, 13) + 28, 30), index == question.chosen
        button(canvas, session, label, place, label=label, primary=chosen, act=partial(answer, index))
        x = place.right + 6


def end_of(canvas: Canvas, folder: Path, room: float) -> str:
    """The path, without as much of its start as must go for it to fit."""
    text = os.fspath(folder)[-200:]
    while len(text) > 2 and canvas.measure(text, 12) > room:
        text = "…" + text[2:]
    return text


def _choices(canvas: Canvas, session: Session, prompt: Prompt, area: Rect) -> None:
    palette, count = canvas.palette, len(prompt.choices)
    if not count and prompt.picks_first:
        canvas.text("Nothing here matches", area.x + 8, area.y + _CHOICE_ROW / 2, 13, palette.muted)
    for index, choice in enumerate(prompt.choices[prompt.first : prompt.first + prompt.rows], prompt.first):
        line = Rect(area.x, area.y + (index - prompt.first) * _CHOICE_ROW, area.width - 14, _CHOICE_ROW)
        y, chosen = line.middle[1], index == prompt.chosen
        if chosen or line.holds(canvas.pointer):
            canvas.fill(line, palette.cobalt, 0.2 if chosen else 0.08, radius=6)
        if choice.icon:
            canvas.icon(
                choice.icon, (line.x + 18, y), palette.cobalt if choice.icon == "open" else palette.muted
            )
        elif picture := thumbnail_of_text(str(choice.source), round(_THUMBNAIL * canvas.scale)):
            canvas.stamp_centred(picture, (line.x + 18, y), palette.cobalt)
        taken = canvas.text(choice.detail, line.right - 8, y, 12, palette.muted, align="right", room=150)
        canvas.text(choice.label, line.x + 40, y, room=line.width - taken - 60)
        hover = partial(prompt.choose, choice) if prompt.picks_first else None
        canvas.controls.append(
            Control(choice.label, line, partial(_choose, session, prompt, choice), hover=hover)
        )
    if count > prompt.rows:
        track = Rect(area.right - 12, area.y, 12, area.height)
        scroll_bar(canvas, track, prompt.first / count, prompt.rows / count)

        def drag_to(at: Point) -> None:
            prompt.scroll(round((at[1] - track.y) / track.height * count - prompt.rows / 2) - prompt.first)

        canvas.controls.append(Control("scroll", track, drag_to, drags=True))


def _preview(canvas: Canvas, session: Session, rect: Rect) -> None:
    palette, frame = canvas.palette, rect._replace(height=rect.width)
    canvas.fill(frame, palette.background, radius=8)
    if (preview := session.preview.answer) is None:
        return
    if preview.pattern and (picture := thumbnail(preview.pattern, round((rect.width - 20) * canvas.scale))):
        canvas.stamp_centred(picture, frame.middle, palette.cobalt)
    lines = [line for text in preview.lines for line in canvas.wrap(text[:200], 12, rect.width - 4)[:6]]
    for row, line in enumerate(lines[: int((rect.height - rect.width - 8) // 17)]):
        canvas.text(line, rect.x + 2, frame.bottom + 17 + 17 * row, 12, palette.muted)


def _choose(session: Session, prompt: Prompt, choice: Choice, _: Point) -> None:
    if session.prompt is prompt and prompt.choose(choice):
        commands.press(session, "Enter")


def _field(canvas: Canvas, prompt: Prompt, rect: Rect) -> None:
    palette, size, room = canvas.palette, 15, rect.width - 24
    canvas.fill(rect, palette.coral if prompt.error else palette.cobalt, radius=7)
    canvas.fill(rect.inset(1), palette.background, radius=6)
    start, before_caret = prompt.caret, 0.0
    while start and before_caret < room - 3 * size:
        start -= 1
        before_caret += canvas.measure(prompt.text[start], size)
    x, y = rect.x + 12, rect.middle[1]
    width = canvas.text(prompt.text[start:], x, y, size, room=room)
    if prompt.all_selected:
        canvas.fill(Rect(x - 1, y - 10, width + 2, 20), palette.cobalt, 0.25)
    else:
        canvas.fill(Rect(x + before_caret, y - 10, 1.5, 20), palette.cobalt)
