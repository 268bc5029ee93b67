"""What a search is asked to find, read from words such as "2 blocks, glider"."""

import difflib
import re
import warnings
from collections import Counter
from dataclasses import dataclass
from functools import cache

from hashlife import Pattern, PatternError, PatternWarning, Rule
from hashlife._internal import apgcodes_by_name, builtin_names, load_named, orientations_of, spelling_key
from hashlife._support.text import listed, one_line, shortened
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._growth.form import Form
from hashlife.analysis._objects.census import codes_in, commonest_first
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._proof.outcome import find_outcome
from hashlife.analysis._proof.parts import Proof
from hashlife.analysis._results.wording import census_in_words
from hashlife.analysis._search.growers import census_of_growth
from hashlife.analysis._search.sources import require_the_plane

_COMMA = r"(?<!\d),|,(?!\d{3}[ ,])"  # but not that of "1,000 blocks"
_COUNTED = r"(\d[\d,]{0,17})(?: ?[×*] ?| ?x | )(.+)"
_CODE_WITH_CELLS = r"x[spq]\d+_\w+"
_CODE_WITHOUT_CELLS = r"ov_[spq]\d+|yl\d+_\w+|zz_(?:linear|quadratic)"
_PLURALS = {"s": "", "es": "", "ves": "f", "ies": "y"}


@dataclass(frozen=True)
class Wish:
    rule: Rule
    is_exact: bool
    counts: Counter[str]  # by apgcode, or by name where each way that the object lies may have its own code

    @classmethod
    def read(cls, text: str, is_exact: bool, rule: Rule) -> "Wish":
        require_the_plane(rule)
        if spelling_key(text) == "nothing":
            return cls(rule, True, Counter())
        counts = Counter[str]()
        for phrase in filter(str.strip, re.split(_COMMA, " ".join(text.lower().split()))):
            # Some names have an "and" in them.
            for piece in [phrase] if _term(phrase) else filter(str.strip, re.split(r"\band\b", phrase)):
                if not (term := _term(piece)):
                    raise _unknown(phrase if _close_names(phrase, 0.9) else piece)
                counts.update({label: term[0] * each for label, each in _census_of(term[1], rule).items()})
        if not counts:
            raise PatternError("say what is wanted, such as '2 block, glider' or 'nothing'")
        return cls(rule, is_exact, Counter(commonest_first(counts)))

    @property
    def option(self) -> str:
        return "makes" if self.is_exact else "has"

    @property
    def identity(self) -> str:
        counts = ", ".join(f"{count} {label}" for label, count in self.counts.items())
        return f"--{self.option} {counts or 'nothing'}"

    @property
    def in_words(self) -> str:
        how = "exactly" if self.is_exact else "at least"
        return f"{how} {census_in_words(self.counts, self.rule)}" if self.counts else "nothing"

    def is_met_by(self, codes: list[str]) -> bool:
        if _codes_depend_on_orientation(self.rule):
            codes = [code if code in self.counts else name_under(self.rule, code) or code for code in codes]
        census = Counter(codes)
        return census == self.counts if self.is_exact else census >= self.counts


def _codes_depend_on_orientation(rule: Rule) -> bool:
    return len(orientations_of(rule)) < len(orientations_of(Rule()))


def _term(phrase: str) -> tuple[int, str] | None:
    """A count, and a code or a name. "4 boats" is four boats, and not the oscillator that is so called."""
    counted = re.fullmatch(_COUNTED, phrase.strip())
    if counted and (word := _word(counted[2])):
        if not (count := int(counted[1].replace(",", ""))):
            raise PatternError(f"a count must be at least 1, and that of {shortened(word)} is 0")
        return count, word
    return (1, word) if (word := _word(phrase.strip())) else None


def _word(typed: str) -> str | None:
    if re.fullmatch(f"{_CODE_WITH_CELLS}|{_CODE_WITHOUT_CELLS}", typed):
        return typed
    singulars = (
        typed[: found.start()] + singular + typed[found.end() :]
        for plural, singular in _PLURALS.items()
        for found in re.finditer(rf"{plural}\b", typed)
    )
    return next(filter(None, (_names().get(spelling_key(each)) for each in (typed, *singulars))), None)


@cache
def _names() -> dict[str, str]:
    return {spelling_key(name): name for name in (*builtin_names(), *apgcodes_by_name())}


def _close_names(phrase: str, cutoff: float) -> list[str]:
    counted, known = re.fullmatch(_COUNTED, phrase.strip()), _names() | {"nothing": "nothing"}
    typed = spelling_key(counted[2] if counted else phrase)[:255]
    return [known[key] for key in difflib.get_close_matches(typed, known, cutoff=cutoff)]


def _unknown(phrase: str) -> PatternError:
    if spelling_key(phrase) == "nothing":
        return PatternError("'nothing' must stand alone")
    near = [repr(name) for name in _close_names(phrase, 0.65)]
    hint = f"did you mean {listed(near, 'or')}?" if near else "'hashlife patterns WORD' searches the names"
    return PatternError(f"there is no object {shortened(one_line(phrase.strip()))!r}; {hint}")


def _census_of(word: str, rule: Rule) -> dict[str, int]:
    """What a search's census calls the thing, which may be several objects."""
    if re.fullmatch(_CODE_WITHOUT_CELLS, word):
        return {re.sub("(?<=^zz_).*", lambda kind: kind[0].upper(), word): 1}
    is_code = bool(re.fullmatch(_CODE_WITH_CELLS, word))
    given = Pattern.from_text(word, rule) if is_code else load_named(word, rule)
    by_name = not is_code and _codes_depend_on_orientation(rule)
    images = [each.rotate(turns) for each in (given, given.flip()) for turns in range(4)]
    codes = next(filter(None, map(_lasting_codes, images if by_name else [given])), None)
    if codes is None:
        raise PatternError(f"{shortened(word)} is not proved to last in {rule}, so no census holds it")
    if len(codes) > 1:
        pieces = census_in_words(commonest_first(codes), rule)
        notice = f"a census counts {shortened(word)} as {pieces}, so those are looked for however they lie"
        warnings.warn(notice, PatternWarning, stacklevel=1)
    return Counter((by_name and name_under(rule, code)) or code for code in codes)


def _lasting_codes(pattern: Pattern) -> list[str]:
    """Those of its objects if it repeats, or of its engines if it grows."""
    fate = (outcome := find_outcome(pattern, Limits())).fate
    if isinstance(fate, Form):
        return [code for code in census_of_growth(outcome, fate, 1) if code.startswith(("yl", "zz"))]
    return codes_in(fate.parts) if isinstance(fate, Proof) and not fate.settles else []
