"""Finds where tables of numbers start and end, and tells them from the numbers and brackets of prose."""

import re

from hashlife._formats import delimited, tables
from hashlife._formats.delimited import fields_in, fits, is_numbers
from hashlife._formats.finding_marked import marked_at
from hashlife._formats.headers import TITLE
from hashlife._formats.source import (
    COMMENT_MARKS,
    FENCES,
    Rows,
    end_of,
    line_end,
    next_data_line,
    next_line,
    rows_of,
)
from hashlife._support.regex import regex

_NUMBERS = rb'(?:(?:%b)(?![-+.\w])|[ \t,;|"])++' % tables.NUMBER.pattern.encode()
_LONE_NUMBER = rb"(?![01]{2,}+[ \t]*+$)\d++\.?[ \t]*+$"  # it may end a sentence, or begin wrapped RLE
_ROWS = rows_of(rb"(?!%b)(?:[0-9,; \t]++$|%b)|[\[(]%b[\])],?|\|[-:| ]++" % (_LONE_NUMBER, _NUMBERS, _NUMBERS))
_LINE_AND_RULE = regex(rb".*+(?:\n[ |:]*+-[- |:]*+(?=\n))?")  # as in a Markdown table
_OPEN = rb"(?:[\w.]++\(|[\[({])\s*+"  # with any name before it, as in array(
OPENING = regex(
    rb"""(?i)(?:\w[\w \[\].]{0,40}[=:][ \t]*+)?(?=(.))(?:%b)++(?:[-+\d"'\]]|true|false|\w++:)""" % _OPEN
)
LIKE_CELLS = regex(
    rb"""(?i)(?:%b){2,}+(?:[-+\d]|true|false|["']?\w++["']?\s*+:|["'][01.O*]++["'])"""  # rows or records
    rb"""|%b(?:(?:[-+.\w]*\d\.?[\s,;]++){5}[-+\d]|["'][-01.O*\d, ]++["'],|[-\d, ]++[\])][ ,]*+[\[(]-?\d)"""
    rb"""|\{\s*+["']?\w[^{}]{0,400}?:\s*+(?:%b|.*\by\W*:)"""
    % (_OPEN, _OPEN, _OPEN)  # an object with a list or a y
)
AFTER_BRACKETS = regex(rb"[ \t,;]*+(?:[#{\[\n]|\Z)")
_BRACKET = regex(  # strings, comments and pairs are passed over
    rb"""(?:[^][(){}"'#\n]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|["']|#.*+"""
    rb"|\[[-\d, ]*+\]|\n(?= *+[-\[(]))*+([\s\S]?)"
)
_FLAT_VALUE = regex(rb"[ \t,;]*+\n?[ \t]*+[\[({][^][(){}]*+[\])}]")


def begins(text: bytes, at: int, above: bytes, takes_any: bool, may_be_one_row: bool) -> bool:
    """Whether a table with a row on each line starts here. Unless `takes_any`, it must plainly hold cells."""
    if OPENING.match(text, at) and not _ROWS.match(text, at):
        return False
    below = end_of(_LINE_AND_RULE, text, at)
    first, second = _fields_at(text, at), _fields_at(text, next_data_line(text, below)[0])
    if not is_numbers(first):
        is_named = len(first) == len(second) > 1 and all(first[1:]) and is_numbers(second)
        is_named &= bool(re.search(b"[,;|]", text[at:below])) and not any(map(tables.NUMBER.fullmatch, first))
        return fits(second, first) or bool(is_named and (takes_any or _is_binary(second[1:])))
    if len(first) == 1 and not re.fullmatch("[01]{2,}", first[0]):  # a lone number is more likely prose
        return False
    if takes_any:
        return may_be_one_row or is_numbers(second) or bool(delimited.resembles(next_line(text, below)[1]))
    # Pairs just below a line of words are more likely to be figures, such as generations and populations.
    is_below_words = above and not above.startswith(COMMENT_MARKS + FENCES) and not above.endswith(b":")
    is_below_words = is_below_words and not text[max(at - 200, 0) : at].rstrip(b" \t\f").endswith(b"\n\n")
    is_pairs = len(first) == len(second) == 2 and not is_below_words
    return is_numbers(second) and (is_pairs or _is_binary(second[1:] or list(second[0])))


def rows_from(text: bytes, start: int) -> Rows:
    names, first_block = _fields_at(text, start), _ROWS.match(text, start)
    height = first_block[0].count(b"\n") if first_block else None

    def divides(end: int, at: int) -> bool:
        """A gap ends a grid if the next block has the same height, as generations do, or another width."""
        if TITLE.search(text, end, at):
            return True
        if height == 0 or text.count(b"\n", end, at) < 2 or not begins(text, at, b"", True, False):
            return False
        last, following, block = _fields_at(text, end - 1), _fields_at(text, at), _ROWS.match(text, at)
        is_same_height = len(last) != 2 and block is not None and block[0].count(b"\n") == height
        return is_same_height or delimited.width_of(last) != delimited.width_of(following)

    def resembles(line: bytes) -> object:
        return line.isdigit() or delimited.resembles(line) or fits(fields_in(line), names)

    return Rows(_ROWS, resembles, divides)


def end_of_brackets(text: bytes, start: int) -> int:
    """Values with no brackets inside go on, as one table's rows. One that is cut short hides no other."""
    opened = at = end_of(re.compile(rb"[\w.]*+."), text, start)
    depth, first_key = 1, re.match(rb'\{"\w+":', text[start : start + 100])
    while depth and (found := _BRACKET.match(text, at)) and found[1]:
        at = found.end()
        if found[1] != b"\n":
            depth += 1 if found[1] in b"[({" else -1
            continue
        end, (at, line) = at - 1, next_line(text, at)
        is_another = first_key and text.startswith(first_key[0], end + 1)
        if is_another or not line or line.startswith((b"!", *FENCES)) or marked_at(text, at, line):
            return end
    if not depth and _FLAT_VALUE.fullmatch(text, opened - 1, at):
        while (value := _FLAT_VALUE.match(text, at)) and value[0][-1] == text[at - 1]:
            at = value.end()
    return len(text) if depth else at


def _fields_at(text: bytes, at: int) -> list[str]:
    start = text.rfind(b"\n", 0, at) + 1
    return fields_in(text[start : line_end(text, at)]) if at < len(text) else []


def _is_binary(fields: list[str]) -> bool:
    return all(tables.whole_number(field) in (0, 1) for field in set(fields))
