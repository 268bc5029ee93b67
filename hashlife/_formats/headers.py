"""The lines with which the formats begin, and the comments that give a pattern a title."""

import re

from hashlife._support.regex import regex

_FLAGS = re.IGNORECASE | re.MULTILINE
_SIZE = rb"x\s*=\s*[-+]?\d++[\s,;]*y\s*=\s*[-+]?\d|y\s*=\s*[-+]?\d++[\s,;]*x\s*=\s*[-+]?\d"
_RLE = rb"(?:rule[ \t]*+=.{1,400}?\s{0,9}\b)?(?:%b)" % _SIZE

HEADER = regex(
    rb"(?P<macrocell>\[M2\])|(?P<life105>#[ \t]?Life[ \t]*1\.05\b)|(?P<life106>#[ \t]?Life[ \t]*1\.06\b)"
    rb"|(?P<mcell>#MCell)|(?P<rle>%b|[xy][ \t]*+=[^\n]{0,400}?\b(?:[xy]|rule)[ \t]*+=)" % _RLE,
    _FLAGS,
)
RLE_HEADER_AFTER_PROSE = regex(rb"(?![#!]).*?\b(%b)" % _RLE, _FLAGS)
PARTIAL_RLE_HEADER = regex(  # half of the size, or only a rule with RLE's runs after it
    rb"(?:rule[ \t]*+=.{1,400}?\s{0,9}\b)?[xy][ \t]*+=[ \t]*+[-+]?\d++[ \t]*+(?:[,;]|\n\s*+[\dbo.A]++[$!])"
    rb"|rule[ \t]*+=(?:.*[$!]|.*+\n(?:#.*+|(?-i:[\d.boA-X])|\s)*+(?<!\s)[$!])",
    _FLAGS,
)
TITLE = regex(rb"^[ \t]*+(?:! ?(?:Name:|Author:|\S+\.cells\b)|#[BN] \S|#CXRLE)", _FLAGS)
