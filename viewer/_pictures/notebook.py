"""HTML for Jupyter. It has no script and fetches nothing, so it shows offline and in untrusted notebooks."""

import base64
import io
from html import escape
from itertools import islice

from hashlife import Pattern, PatternError
from hashlife._internal import Law, footprint
from hashlife._support.numbers import counted
from hashlife.analysis import Identity, Settlement
from hashlife.analysis._internal import identity_details, identity_headline, identity_omissions, name_under
from hashlife.viewer._pictures.chart import chart_of
from hashlife.viewer._pictures.render import Request, write_picture
from hashlife.viewer._pictures.vector import FONTS
from hashlife.viewer._pictures.vector_chart import chart_svg
from hashlife.viewer._pictures.words import safe_line, title_of
from hashlife.viewer._scene.palette import DARK, css

_PICTURE = Request(largest=(720, 560))
_PORTRAIT = Request(largest=(560, 400))
_THUMBNAIL = Request(size=(48, 48), region="all", bare=True)
_CHART_SIZE = (680, 250)
_MOST_COMMENTS, _LONGEST_COMMENT = 6, 200
_MOST_KINDS, _LONGEST_CODE = 24, 24
_MOST_CELLS_AS_RLE, _LONGEST_RLE = 20_000, 50_000
_CELL = "display:table-cell;padding-right:16px"
_MUTED = f"color:{css(DARK.muted)};font-size:12px"


def pattern_html(pattern: Pattern) -> str:
    picture = _png(pattern, _PICTURE, safe_line(repr(pattern), _LONGEST_COMMENT))
    lines = [safe_line(comment, _LONGEST_COMMENT) for comment in pattern.comments[:_MOST_COMMENTS]]
    if left_out := len(pattern.comments) - len(lines):
        lines.append(f"and {counted(left_out, 'more line')}")
    # A width of 0 with a least width of 100% wraps the text to the picture.
    below = _block("padding:0 28px 16px", *map(_line, lines), _rle(pattern))
    return _card("0", picture, _block(f"{_MUTED};width:0;min-width:100%", below))


def identity_html(identity: Identity) -> str:
    rows = [
        _block("display:table-row", _line(label, f"{_CELL};{_MUTED};white-space:nowrap"), _line(value, _CELL))
        for label, value in identity_details(identity)
    ]
    words = _block(
        f"padding:0 28px 16px;max-width:{_CHART_SIZE[0]}px",
        _line(identity_headline(identity), "font-size:17px;margin-bottom:8px"),
        _block("display:table", *rows),
        *(_line(omission, _MUTED) for omission in identity_omissions(identity)),
        _rle(identity.pattern),
    )
    return _card("0", _png(identity.pattern, _PORTRAIT, title_of(identity.pattern)), words)


def _rle(pattern: Pattern) -> str:
    """The cells and the rule, in a box that one click selects."""
    if footprint(pattern).population > _MOST_CELLS_AS_RLE or len(rle := _bare_rle(pattern)) > _LONGEST_RLE:
        return _line("The RLE is too long to show here: use .to_text() or .save().", _MUTED)
    return _line(
        rle,
        "margin-top:8px;max-height:8em;overflow:auto;white-space:pre;font-family:monospace;font-size:12px;"
        "user-select:all;-webkit-user-select:all",
    )


def _bare_rle(pattern: Pattern) -> str:
    return pattern.replace(name="", comments=(), generation=Law.of(pattern).parity).to_text().strip()


def settlement_html(settlement: Settlement) -> str:
    chart = chart_of(settlement, None, _CHART_SIZE[0])
    curve = chart_svg(chart, _CHART_SIZE, DARK).encode()
    return _card(
        "18px 22px",
        _line(title_of(settlement.pattern), "font-size:17px"),
        _block(f"margin:4px 0 14px;max-width:{_CHART_SIZE[0]}px", *_summary(settlement, chart.subtitle)),
        _image(curve, "svg+xml", "The population by generation"),
        _census(settlement),
        _rle(settlement.pattern),
    )


def _summary(settlement: Settlement, verdict: str) -> list[str]:
    if not settlement.proved:
        return [_line(f"Not proved, after looking as far as generation {settlement.looked_to:,}.")]
    least, most = settlement.population_range or (0, 0)
    swing = f"From then on the population ranges from {least:,} to {most:,}."
    return [_line(f"{verdict}."), _line(swing, _MUTED) if least < most else ""]


def _census(settlement: Settlement) -> str:
    if not settlement.census:
        return ""
    entries = [
        _census_entry(code, count, settlement.pattern)
        for code, count in islice(settlement.census.items(), _MOST_KINDS)
    ]
    left_out = len(settlement.census) - len(entries)
    return _block(
        f"margin-top:12px;max-width:{_CHART_SIZE[0]}px",
        *entries,
        _line(f"and {counted(left_out, 'more kind')}: see .census", _MUTED) if left_out else "",
    )


def _census_entry(apgcode: str, count: int, pattern: Pattern) -> str:
    code = safe_line(apgcode, _LONGEST_CODE)
    try:
        thumbnail = _png(Pattern.from_text(apgcode, pattern.rule), _THUMBNAIL, code)
    except PatternError:  # the code of an oversized object does not hold its cells
        thumbnail = ""
    words = _line(f"{count:,} × {name_under(pattern.rule, apgcode) or code}") + _line(code, _MUTED)
    return _block(
        "display:inline-block;vertical-align:top;width:226px;margin:4px 0",
        _block("display:inline-block;vertical-align:middle;width:58px", thumbnail),
        _block("display:inline-block;vertical-align:middle;width:162px", words),
    )


def _card(padding: str, *contents: str) -> str:
    """A card with its own background, so that it reads the same in a light or a dark notebook."""
    style = (
        f"display:inline-block;max-width:100%;box-sizing:border-box;padding:{padding};border-radius:8px;"
        f"overflow:hidden;overflow-wrap:anywhere;background:{css(DARK.background)};color:{css(DARK.text)};"
        f"font-family:{FONTS};font-size:14px;line-height:1.45"
    )
    # The classes ask MathJax 2 and 3 to leave dollar signs alone.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(contents)}</div>'


def _block(style: str, *contents: str) -> str:
    return f'<div style="{style}">{"".join(contents)}</div>'


def _line(text: str, style: str = "") -> str:
    return _block(style, escape(text))


def _png(pattern: Pattern, request: Request, description: str) -> str:
    file = io.BytesIO()
    write_picture(file, pattern, request)
    return _image(file.getvalue(), "png", description)


def _image(content: bytes, kind: str, description: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="display:block;max-width:100%;margin:0">'
