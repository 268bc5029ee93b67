"""Works out a file's rule. A rule that the file states is used or refused, wherever it stands."""

import re

from hashlife._errors import PatternError
from hashlife._formats.source import Source, excerpt
from hashlife._marks import Marks, marks_named_by
from hashlife._rule import Rule, without_markings
from hashlife._rule_names import rule_called
from hashlife._support.regex import regex

MAP_RULE = rb"(?-i:MAP)(?:[\w+/]{86}|[\w+/]{22}|[\w+/]{6})(?=History|Super|[^\w+/]|$)"
RULESTRING_START = rb"(?:[BbSs]?\d*|[Bb]\d[-\w]{1,200})/|%b" % MAP_RULE
LABELLED_RULE = regex(  # such as "!Rule: HighLife", or Xlife's "#U name"
    rb"^[ \t]*+(?:(?:#CXRLE.*?\b|#[CDO]\b|[#!]++|x ?=[^#\n]*+#)?[ \t]*+rule(?:s|[ \t]?string)?"
    rb"(?:[ \t]*+[:=]|[ \t,;](?=%b|b\d|\w+life$))|#U[ \t](?=\S+[ \t]*$))[ \t]*+(.+)" % RULESTRING_START,
    re.IGNORECASE | re.MULTILINE,
)
_RULE_LINE = regex(
    rb"^[ \t]*+#[Rr](?:[ \t]++|(?=%b))(?![-+]?\d+,)(\S+)[ \t]*$" % RULESTRING_START, re.MULTILINE
)
_RULESTRING = regex(rf"(?:[bs]?[-\d]\S*|b)?/\S+|(?:b\d|{MAP_RULE.decode()})\S*", re.IGNORECASE)
_MENTIONED_RULE = regex(rb"\bB(?!3/S23(?![-\w]))\d[-\w]{0,200}/S[-\w]*|\b%b" % MAP_RULE, re.IGNORECASE)


class StatedRule:
    """The rule that a file states: in its header, or else on a `#R` line, or else in a comment or prose."""

    def __init__(self, source: Source, given: str | Rule | None) -> None:
        self._source, self._given = source, given
        self._statements: set[tuple[int, str]] = set()  # the place and the text of each
        self._in_header: tuple[int, str] | None = None

    def state(self, at: int, text: bytes, in_header: bool = False) -> None:
        statement = at, text[:1000].decode(errors="replace").strip(" \t\"'")
        self._statements.add(statement)
        if in_header:
            self._in_header = statement

    def states(self) -> int:
        """How many states the cells may be in. An unsupported rule is refused here, ahead of its cells."""
        if not self._statements:
            return without_markings(str(self._given))[1]
        at, text = self._foremost()
        if self._given is None:
            self._parsed(at, text)
        return without_markings("".join(text.split()))[1]

    def blank_marks(self) -> Marks | None:
        """Whether the pattern has marks is up to the rule that is used, so a plain one drops the file's."""
        if self._given is None and self._statements:
            return marks_named_by(self._foremost()[1])
        return marks_named_by(self._given)

    def rule(self) -> Rule:
        """The rule to use. It is known only once the end of the first pattern is."""
        if self._given is not None:
            return Rule(self._given)
        for line in self._source.find_all(_RULE_LINE, b"#"):
            self.state(line.start(1), line[1])
        if not self._statements:
            return self._rule_in_words()
        rule = self._parsed(*self._foremost())
        for at, text in sorted(self._statements):
            if not _means(text, rule):
                self._source.warn(at, f"the file states two rules: {rule} is used, and not {text[:60]!a}")
                break
        return rule

    def overridden(self) -> bool:
        """Whether the given rule differs from the stated one, which the name and comments are about."""
        if self._given is None or not self._statements:
            return False
        return not _means(self._foremost()[1], Rule(self._given))

    def _foremost(self) -> tuple[int, str]:
        return self._in_header or max(self._statements)

    def _parsed(self, at: int, text: str) -> Rule:
        try:
            return Rule(text)
        except PatternError as error:
            raise self._source.error(at, str(error)) from None

    def _rule_in_words(self) -> Rule:
        source = self._source
        if label := source.find(LABELLED_RULE, b"uU"):
            words = label[1][:1000].decode(errors="replace").partition("(")[0].strip(" \t.,;\"'")
            rulestring = _RULESTRING.match(re.sub(r" ?/ ?", "/", words))
            text = rulestring[0].rstrip(".,;") if rulestring else words
            if text and (" " not in text or rule_called(text)):
                if (rule := self._parsed(label.start(), text)) != Rule():
                    source.warn(label.start(), f"the rule {rule} was taken from the text beside the pattern")
                return rule
        if mention := label or source.find(_MENTIONED_RULE, b"/P"):
            shown = excerpt(mention[0].strip())
            source.warn(mention.start(), f"the text mentions {shown}, but sets no rule, so B3/S23 is used")
        return Rule()


def _means(text: str, rule: Rule) -> bool:
    try:
        return Rule(text) == rule
    except PatternError:
        return False
