"""The lines with which the formats begin. They tell the formats apart, and show where a second pattern is."""

import re

_FLAGS = re.IGNORECASE | re.MULTILINE
_SIZE = rb"x\s*=\s*[-+]?\d++[\s,;]*y\s*=\s*[-+]?\d|y\s*=\s*[-+]?\d++[\s,;]*x\s*=\s*[-+]?\d"
_RLE = rb"(?:rule[ \t]*+=.{1,400}?\s{0,9}\b)?(?:%b)" % _SIZE
_ANY = (
    rb"[ \t]*+(?:(?P<macrocell>\[M2\].*)|(?P<life105>#[ \t]?Life[ \t]*1\.05\b.*)"
    rb"|(?P<life106>#[ \t]?Life[ \t]*1\.06\b.*)|(?P<mcell>#MCell)|(?P<rle>%b))" % _RLE
)
_NAMED_PLAINTEXT = rb"[ \t]*+!Name:.*+(?:\s*+!(?!Name:).*+)*+\s*+[.O*]++[ \t]*+$"
_BEGINNING = b"(?:%b|%b)" % (re.sub(rb"\?P<\w+>", b"?:", _ANY), _NAMED_PLAINTEXT)

HEADER = re.compile(b"^" + _ANY, _FLAGS)
HEADER_MARKS = b"=#["  # each header has one of these
HEADER_AFTER_COMMENTS = re.compile(
    rb"(?:(?!%b)[ \t]*+(?:[#!].*+)?\n)*+(%b)" % (_BEGINNING, _BEGINNING), _FLAGS
)
ROW_BEFORE_HEADER = re.compile(  # where files were joined, and the first had no final line end
    rb"^[-.O*\d \t]*[.O*\d](?=!Name:|! ?\S+\.cells$|#Life 1\.0)", re.MULTILINE
)
RLE_HEADER_AFTER_PROSE = re.compile(rb"^(?![ \t]*+[#!]).*?\b(%b)" % _RLE, _FLAGS)
PARTIAL_RLE_HEADER = re.compile(  # half of the size, or only a rule with RLE's runs after it
    rb"^[ \t]*+((?:rule[ \t]*+=.{1,400}?\s{0,9}\b)?[xy][ \t]*+="
    rb"|rule[ \t]*+=(?:.*[$!]|.*+\n(?:#.*+|[\d.a-y\s])*+(?:\$|(?<!\n)!)))",
    _FLAGS,
)
