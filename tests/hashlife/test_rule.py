import pickle
import random
import re
from pathlib import Path

import naive
import pytest
from golly import needs_bgolly, run_golly
from hypothesis import given
from hypothesis import strategies as st

from hashlife import Pattern, PatternError, Rule, load
from hashlife._rule_names import RULE_NAMES

LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]
LIFE_AS_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
EVERY_NEIGHBOURHOOD = [
    (6 * (cells % 32) + bit % 3, 6 * (cells // 32) + bit // 3)
    for cells in range(512)
    for bit in range(9)
    if cells >> bit & 1
]


def random_hensel_rule(chance):
    def counts(first):
        text = ""
        for count in range(first, 9):
            letters = "".join(letter for letter in LETTERS[count] if chance.random() < 0.5)
            if letters or chance.random() < 0.5:
                text += f"{count}{chance.choice(['', '-']) if letters else ''}{letters}"
        return text

    return f"B{counts(1)}/S{counts(0)}"


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        *[(life, "B3/S23") for life in ["b3s23", "S23/B3", "23/3", "Life", " B3 / S32 ", "B3/S23:T0,0"]],
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        *[(life, "B3/S23") for life in ["23/3/2", "B3/S23/2", "B3/S23/C2", "B3/S23/G2", "g2b3s23"]],
        *[
            (life, "B3/S23")
            for life in ["LifeHistory", "History", "LifeSuper", "Life-History", "Conway’s Life"]
        ],
        ("B36/S23History:T8", "B36/S23:T8,8"),
        ("/2/2", "B2/S"),
        ("day-&-night", "B3678/S34678"),
        ("high_life", "B36/S23"),
        ("Conway--", "B3/S2-ei3"),
        ("2×2", "B36/S125"),
        ("34 Life", "B34/S34"),
        ("DryLife", "B37/S23"),
        ("MAZE", "B3/S12345"),
        ("Morley:P9", "B368/S245:P9,9"),
        ("tlife", "B3/S2-i34q"),
        ("/2", "B2/S"),
        ("b3s2acekn34q", "B3/S2-i34q"),
        ("B3aceijknqry/S23", "B3/S23"),
        ("AntiLife", "B0123478/S01234678"),
        ("23/30", "B03/S23"),
        *[(text, "B2/S34H") for text in ["b2s34h", "34/2H", "34/2/2H", "B2omp/S34HHistory"]],
        ("b2o3-pos2mo4h:t8", "B2o3m/S2-p4H:T8,8"),
        ("b31s10v", "B13/S01V"),
        ("B/SV", "B/SV"),
        *[(LIFE_AS_MAP + end, LIFE_AS_MAP) for end in ["", "==", "History", "==Super"]],
        ("mapa+/Bcz==History:p9", "MAPa+/Bcw:P9,9"),
        ("MAPAsuper", "MAPAsupeg"),
        ("MAPAsuperSuper", "MAPAsupeg"),
        ("life:t64", "B3/S23:T64,64"),
        ("23/3:p5,7", "B3/S23:P5,7"),
    ],
)
def test_spellings(typed, canonical):
    assert str(Rule(typed)) == canonical
    assert {Rule(typed), pickle.loads(pickle.dumps(Rule(typed)))} == {Rule(canonical)}


def test_the_manual_lists_every_name():
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    rows = re.findall(r"([^\s;][^;`\n]*) `(B\S+)`[;.]", manual.partition("### Names")[2].partition("##")[0])
    listed = {name: rule for names, rule in rows for name in names.split(", ")}
    assert listed == {name: str(Rule(name)) for names in RULE_NAMES.values() for name in names}


@given(st.randoms(use_true_random=True).map(random_hensel_rule))
def test_the_canonical_text_means_the_same_rule(text):
    again = Rule(str(Rule(text)))
    assert (str(again), again._table) == (str(Rule(text)), Rule(text)._table)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B2/S37H", "only 6 neighbours"),
        ("B2/S015V", "only 4 neighbours"),
        ("B2a/S3H", "no arrangement 2a"),
        ("B2o/S3", "no arrangement 2o"),
        ("B1o/S3H", "no arrangement 1o"),
        ("B2o/S3V", "no arrangement 2o"),
        *[(text, "86, 22 or 6") for text in ["MAP", "MAPAAAAAAA", "MAPAAA-AA", LIFE_AS_MAP[:-1]]],
        *[(text, "Generations") for text in ["B2/S34/3H", "g3b2s34h", "B2/S1/C4V", f"{LIFE_AS_MAP}/3"]],
        ("23/3/4", "multi-state"),
        ("B2/S/C3", "multi-state"),
        ("/2/3", "Generations"),
        ("23/3/22", "Generations"),
        ("g3b2s", "Generations"),
        ("Brian's Brain", "Generations"),
        ("W110", "one-dimensional"),
        *[(name, "unknown rule") for name in ["HighLife-", "Conway-", "Life+", "-Life", "Conway--1"]],
        ("WireWorld", "multi-state"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B39/S23", "only 8 neighbours"),
        ("B2z/S23", "no arrangement 2z"),
        ("B3-/S23", "letters must follow"),
        ("Nonsense", "unknown rule 'Nonsense'"),
        ("", "unknown rule"),
        ("B3/S23:K8*,6", "Klein bottle"),
        ("B3/S23:S8", "sphere"),
        ("B3/S23:C8,6", "cross-surface"),
        ("B3/S23:T8+1,6", "shifted"),
        ("B3/S23:T0,6", "infinite"),
        ("B3/S23:T", "invalid grid"),
        (f"B3/S23:T{10**19}", "limit"),
        ("B3/S" + "2" * 500, "limit"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        Rule(text)


@given(st.text("bBsS/0123489-aikzomphv:TP, _", max_size=30))
def test_any_text_is_a_rule_or_a_pattern_error(text):
    try:
        rule = Rule(text)
    except PatternError as error:
        assert "rule" in str(error) or "grid" in str(error)
    else:
        assert Rule(str(rule)) == rule


@pytest.mark.parametrize(
    "rule",
    [
        *["B2/S34H", "B2o3m4p/S2-p3o4mH", "B2m3p4o/S2p3-oH", "B13/S01V", "B03/S238", "B02/S14V", "B01/S2H"],
        *[naive.random_map_rule(random.Random(size), False, True, size) for size in (512, 128, 32)],
    ],
)
def test_every_neighbourhood_of_each_family(rule):
    assert set(Pattern(EVERY_NEIGHBOURHOOD, rule).advance(1).cells()) == naive.run(
        EVERY_NEIGHBOURHOOD, 1, rule
    )


def test_life_as_a_map_rule():
    assert Rule(LIFE_AS_MAP)._table == Rule("Life")._table


@pytest.fixture(scope="module")
def stepped_by_golly(tmp_path_factory):
    """Golly gets each rule as it was typed, so that a fault in our own spelling cannot hide."""
    folder, chance = tmp_path_factory.mktemp("hensel"), random.Random(1)
    body = Pattern(EVERY_NEIGHBOURHOOD).to_text()
    results = {}
    for rule in (random_hensel_rule(chance) for _ in range(40)):
        (folder / "start.rle").write_text(body.replace("B3/S23", rule))
        results[rule] = load(run_golly(folder / "start.rle", 1, folder / "next.mc"))
    return results


@needs_bgolly
def test_every_neighbourhood_of_hensel_rules_against_golly(each_kernel, stepped_by_golly):
    for rule, expected in stepped_by_golly.items():
        start = Pattern(EVERY_NEIGHBOURHOOD, rule)
        assert start.advance(1) == expected, rule
        assert start.replace(rule=f"{rule}:T500").advance(1).cells() == expected.cells(), rule
