"""A search's findings as one HTML page, which has no script and fetches nothing."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape

from hashlife import Pattern, PatternError, Rule
from hashlife._internal import box_of_board, rasterise
from hashlife._support.numbers import counted
from hashlife._support.text import one_line
from hashlife.analysis._objects.census import commonest_first
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._search.report import (
    FIGURES,
    figures_of,
    headline,
    lifespan_bands,
    listed,
    title_of,
    title_of_finds,
)
from hashlife.analysis._search.result import rare_objects
from hashlife.analysis._search.sources import Source
from hashlife.analysis._search.tally import RANKINGS, Tally
from hashlife.analysis._search.wishes import Wish

_LEAST_SIDE, _LONGEST_SIDE = 7, 256  # of a picture, in its own squares
_LONGEST_TILED_SIDE = 40
_RLE_COLUMNS = 72  # that fit in its box
_LONGEST_FILE_NAME = 80
MOST_SHOWN = 20  # of the starts that grow, and of those that are not proved
_STYLE = """
:root { color-scheme: dark }
body { margin: 0 auto; max-width: 1100px; padding: 24px; background: #0b0d12; color: #e8ebf3;
       font: 15px/1.45 system-ui, sans-serif }
h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere } h2 { margin: 36px 0 10px; font-size: 19px }
a { color: #96b4ff } nav a { margin-right: 16px; white-space: nowrap }
p, small, th { color: #8f98ac } small { display: block; font-size: 12px }
svg { width: 72px; height: 72px; fill: #96b4ff; background: #13161e; border-radius: 6px; vertical-align: top }
.object { display: inline-block; width: 265px; margin: 0 0 12px; vertical-align: top }
td .object { margin: 0; text-align: left; white-space: normal }
.object div { display: inline-block; width: 172px; margin-left: 12px; word-wrap: break-word }
.object small { max-height: 52px; overflow: auto }
table { width: 100%; border-collapse: collapse }
th, td { padding: 6px 16px 6px 0; border-bottom: 1px solid #2c3242; text-align: right; white-space: nowrap }
th { font-weight: normal } th:last-child, td:last-child { width: 100%; padding-right: 0; text-align: left }
.bar { height: 14px; background: #96b4ff; border-radius: 2px }
textarea { box-sizing: border-box; width: 100%; min-width: 74ch; min-height: 72px; padding: 6px; border: 0;
           border-radius: 6px; background: #13161e; color: #8f98ac; font: 12px monospace;
           vertical-align: top; field-sizing: content }
"""


def file_of_record(ranking: str, rank: int) -> str:
    return f"{ranking}/{rank:02}.rle"


def file_of_start(folder: str, number: int) -> str:
    return f"{folder}/{number}.rle"


def file_of_object(code: str) -> str:
    if len(code) > _LONGEST_FILE_NAME:
        code = f"{code[: _LONGEST_FILE_NAME - 13]}-{hashlib.sha256(code.encode()).hexdigest()[:12]}"
    return f"objects/{code}.rle"


def page(source: Source, tally: Tally, wish: Wish | None) -> str:
    sections, title = list(_sections(source, tally)), _text(source.title)
    links = " ".join(f'<a href="#part-{at}">{_text(name)}</a>' for at, (name, _) in enumerate(sections))
    body = "\n".join(
        f'<h2 id="part-{at}">{_text(name)}</h2>\n{html}' for at, (name, html) in enumerate(sections)
    )
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>\n"
        f"<p>{_text(headline(source, tally, wish))}</p>\n<nav>{links}</nav>\n{body}\n</html>\n"
    )


def _sections(source: Source, tally: Tally) -> Iterator[tuple[str, str]]:
    noun, rule = source.noun.title(), Rule(source.rule)

    def row(file: str, number: int, *facts: str) -> list[str]:
        start = source.pattern(tally.keys[number])
        text = start.to_text().rstrip()
        lines = sum(len(line) // _RLE_COLUMNS + 1 for line in text.splitlines())
        rle = f'<textarea readonly rows="{lines}" aria-label="RLE">{escape(text)}</textarea>'
        return [_picture(start), f'<a href="{file}" title="{file}">{number}</a>', *facts, rle]

    if tally.finds:
        wanted = (
            row(file_of_start("finds", find.number), find.number, *figures_of(find, ","))
            for find in tally.finds
        )
        yield title_of_finds(tally, len(tally.finds)), _table(["", noun, *FIGURES, "RLE"], wanted)
    if tally.census:
        yield "Census", "\n".join(_object(code, n, rule) for code, n in commonest_first(tally.census).items())
    if bands := lifespan_bands(tally):
        tallest = max(bands.values())
        bars = (
            [
                f"from {band:,}",
                f"{n:,}",
                f'<div class="bar" style="width:{n / tallest:.1%};min-width:{bool(n):d}px"></div>',
            ]
            for band, n in bands.items()
        )
        yield "Lifespans", _table(["Lifespan", f"{noun}s", ""], bars)
    for ranking in filter(tally.records, RANKINGS):
        ranked = enumerate(tally.records(ranking), 1)
        lives = (row(file_of_record(ranking, at), life.number, *figures_of(life, ",")) for at, life in ranked)
        yield title_of(ranking, tally), _table(["", noun, *FIGURES, "RLE"], lives)
    if rare := rare_objects(tally):
        finds = (
            row(file_of_object(code), numbers[0], _object(code, tally.census[code], rule))
            for code, numbers in rare.items()
        )
        yield "Rare objects", _table(["", f"First {noun.lower()}", "", "RLE"], finds)
    for title, folder, numbers in (
        ("Growing", "growing", tally.growing),
        ("Not proved", "unproved", tally.unproved),
    ):
        if numbers:
            more = f"<p>After these come {listed(numbers[MOST_SHOWN:])}.</p>" * (len(numbers) > MOST_SHOWN)
            starts = (row(file_of_start(folder, number), number) for number in numbers[:MOST_SHOWN])
            yield title, _table(["", noun, "RLE"], starts) + more
    if tally.bad:
        errors = "".join(f"<li>{_text(error)}</li>" for error in tally.errors)
        yield "Skipped", f"<p>{counted(tally.bad, 'bad pattern')}.</p><ul>{errors}</ul>"


def _object(code: str, count: int, rule: Rule) -> str:
    picture = _svg(
        _LEAST_SIDE, f'<text x="3.5" y="4.5" font-size="3" text-anchor="middle">{_text(code[:2])}</text>'
    )
    with suppress(PatternError):  # the codes of growth and of very large objects do not hold their cells
        picture = _picture(Pattern.from_text(code, rule))
    words = f"<b>{count:,}</b> {_text(name_under(rule, code) or '')}<small>{_text(code)}</small>"
    return f'<div class="object">{picture}<div>{words}</div></div>'


def _picture(pattern: Pattern) -> str:
    left, top, width, height = box_of_board(pattern)
    scale = (max(width, height) // (_LONGEST_SIDE + 1)).bit_length()
    side = max((max(width, height) >> scale) + 2, _LEAST_SIDE)
    across, down = (width >> scale) + 2 * bool(scale), (height >> scale) + 2 * bool(scale)
    pixels = rasterise(pattern, (left >> scale, top >> scale, across, down), scale) if pattern else b""
    tile, x, y = 0.86 if side <= _LONGEST_TILED_SIDE else 1, (side - across) / 2, (side - down) / 2
    path = "".join(
        f"M{x + at % across:g} {y + at // across:g}h{tile}v{tile}h-{tile}z"
        for at, alive in enumerate(pixels)
        if alive
    )
    return _svg(side, f'<path d="{path}"/>')


def _svg(side: int, content: str) -> str:
    return f'<svg viewBox="0 0 {side} {side}">{content}</svg>'


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    head = "".join(f"<th>{title}</th>" for title in header)
    body = "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><tr>{head}</tr>\n{body}</table>"


def _text(words: str) -> str:
    return escape(one_line(words))
