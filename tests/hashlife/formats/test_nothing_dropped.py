"""What a file asks for is done, warned of or refused: a second pattern, a rule, or cells from a script."""

import pytest
from naive import GLIDER
from samples import GLIDER_TEXTS, read_with_warnings

from hashlife import Pattern, PatternError

BLOCKS = {
    "rle": "#N Block\n#r 23/36\nx = 2, y = 2\n2o$2o!\n",
    "plaintext": "!Name: Block\n!Rule: B36/S23\nOO\nOO\n",
    "life105": "#Life 1.05\n#R 23/36\n#P 5 5\n**\n**\n",
    "life106": "#Life 1.06\n5 5\n5 6\n6 5\n6 6\n",
    "macrocell": "[M2]\n#R B36/S23\n**$**$\n4 0 0 0 1\n",
}
SECOND_PATTERN = "a second pattern was ignored"
BODY, ROWS = "bo$2bo$3o!\n", ".O.\n..O\nOOO\n"


@pytest.mark.parametrize("between", ["", "\n", "\nAnd here is a block.\n\n"])
@pytest.mark.parametrize("second", BLOCKS)
@pytest.mark.parametrize("first", BLOCKS)
def test_of_two_files_joined_only_the_first_is_read(first, second, between):
    alone = Pattern.from_text(GLIDER_TEXTS[first])
    pattern, warnings = read_with_warnings(GLIDER_TEXTS[first] + between + BLOCKS[second])
    assert (pattern, pattern.name, pattern.comments) == (alone, alone.name, alone.comments)
    assert [warning.partition(": ")[2] for warning in warnings] == [SECOND_PATTERN]


@pytest.mark.parametrize(
    "text",
    [
        f"! glider.cells\n{ROWS}! block.cells\nOO\nOO\n",
        f"!A glider\n{ROWS}\n!A block\nOO\nOO\n",
        f"!A glider\n{ROWS}!A block\nOO\nOO\n",
        f"!Name: Glider\n{ROWS}\n!A block\nOO\nOO\n",
        f"!Name: Glider\n{ROWS.strip()}!Name: Block\nOO\nOO",
        f"! glider.cells\n{ROWS.strip()}! block.cells\nOO\nOO",
        GLIDER_TEXTS["life106"].strip() + BLOCKS["life106"],
        "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n#D A block\n#N\n#P 9 9\n**\n**\n",
        f"{ROWS}!Name: Block\nOO\nOO\n",
        f"!Name: Glider\n{ROWS}\n2o$2o!",
        f"```\n{ROWS}```\n```\nOO\nOO\n```\n",
        f"[code]{ROWS}[/code]\nand\n[code]OO\nOO[/code]\n",
        f"A glider:\n{ROWS}\nA block:\nOO\nOO\n",
        "#B glider\n#P 0 0\n.*\n..*\n***\n#E\n#B block\n#P 0 0\n**\n**\n#E\n",
        "xq4_456\nxs4_33/b36s23\n",
        "010\n001\n111\n\n000\n101\n011\n",
        "# 0\n0 1 0\n0 0 1\n1 1 1\n# 1\n1 1\n1 1\n",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n\n[0, 0, 0]\n[1, 0, 1]\n[0, 1, 1]\n",
        "[[[0,1,0],[0,0,1],[1,1,1]], [[1,1],[1,1]]]",
        GLIDER_TEXTS["csv list"] + "x,y\n7,7\n",
        GLIDER_TEXTS["numpy"] * 2,
        GLIDER_TEXTS["json"] + '{"rule": "B2/S", "cells": [[7, 7]]}',
        "gen,x,y\n0,1,0\n0,2,1\n0,0,2\n0,1,2\n0,2,2\n1,7,7\n",
    ],
)
def test_other_second_patterns(text):
    pattern, warnings = read_with_warnings(text)
    assert pattern == Pattern(GLIDER)
    assert any(SECOND_PATTERN in warning for warning in warnings)


@pytest.mark.parametrize("cells", ["OO\nOO", "5 5\n5 6", "11\n11"])
def test_cells_above_a_header_are_the_first_pattern(cells):
    pattern, warnings = read_with_warnings(f"{cells}\n\nx = 3, y = 3\n{BODY}")
    assert pattern == read_with_warnings(cells)[0] != Pattern(GLIDER)
    assert warnings[-1] == f"line 4: {SECOND_PATTERN}"


STATED_RULES = [
    f"rule = RULE, x = 3, y = 3\n{BODY}",
    f"rule=RULE,x=3,y=3 {BODY}",
    f"RULE_KEY = RULE x = 3 y = 3\n{BODY}",
    f"x = 3, rule = RULE, y = 3\n{BODY}",
    f"y = 3, x = 3, rule = RULE\n{BODY}",
    f"rule = RULE, y = 3, x = 3\n{BODY}",
    f"rule = RULE\nx = 3, y = 3\n{BODY}",
    f"rule = RULE\n{BODY}",
    f"x = 3, y = 3, rule: RULE\n{BODY}",
    f'x = 3, y = 3, rule = "RULE"\n{BODY}',
    f"x = 3, y = 3, rules = RULE\n{BODY}",
    f"Try rule = RULE, x = 3, y = 3 {BODY}",
    f"x = 3, y = 3\n#r RULE\n{BODY}",
    "x = 3, y = 3\nbo$2bo$\n#r RULE\n3o!",
    f"x = 3, y = 3\n{BODY}#r RULE\n",
    f"#R RULE\n{ROWS}",
    "#R RULE\n" + GLIDER_TEXTS["life105"],
    "#R RULE\n" + GLIDER_TEXTS["life106"],
    GLIDER_TEXTS["life106"] + "#R RULE\n",
    GLIDER_TEXTS["macrocell"].replace("#R B3/S23\n", "") + "#R RULE\n",
    "#R RULE\n" + GLIDER_TEXTS["csv list"],
    "x,y,rule\n1,0,RULE\n2,1,\n0,2,\n1,2,\n2,2,\n",
    '{"Rule": "RULE", "grid": ["010", "001", "111"]}',
    "xq4_456/RULE",
]
RULES_IN_WORDS = [
    f"!Name: a\n!Rule: RULE\n{ROWS}",
    f"! rule = RULE (not Life)\n{ROWS}",
    f"{ROWS}!Rule: RULE.\n",
    f"Rule: RULE\n\n{ROWS}",
    f"rule = RULE\n{ROWS}",
    f"#C Rule: RULE\nx = 3, y = 3\n{BODY}",
    f"Rule: RULE\nx = 3, y = 3\n{BODY}",
    f"rule = RULE\n#C a comment\nx = 3, y = 3\n{BODY}",
    f"x = 3, y = 3 # rule = RULE\n{BODY}",
    f"#CXRLE Pos=0,0 Rule=RULE\nx = 3, y = 3\n{BODY}",
    f"x = 3, y = 3\n{BODY}rule = RULE\n",
    "#U RULE\n#P 0 0\n.*\n..*\n***\n",
    "# rule: RULE\n" + GLIDER_TEXTS["digits"],
    "rule,RULE\n" + GLIDER_TEXTS["csv list"],
    "xq4_456\nRule: RULE",
]


def stating(text, rule):
    return text.replace("RULE_KEY", "Rule").replace("RULE", rule)


@pytest.mark.parametrize("text", STATED_RULES)
def test_a_stated_rule_is_used(text):
    assert Pattern.from_text(stating(text, "B36/S23")) == Pattern(GLIDER, "B36/S23")


@pytest.mark.parametrize("text", RULES_IN_WORDS)
def test_a_rule_in_a_comment_or_in_prose_is_used(text):
    assert read_with_warnings(stating(text, "B36/S23"))[0] == Pattern(GLIDER, "B36/S23")


@pytest.mark.parametrize("text", STATED_RULES + RULES_IN_WORDS)
def test_an_unsupported_rule_is_refused_unless_another_is_given(text):
    with pytest.raises(PatternError, match="Generations"):
        Pattern.from_text(stating(text, "B3/S23/3"))
    assert read_with_warnings(stating(text, "B3/S23/3"), "Seeds")[0] == Pattern(GLIDER, "B2/S")


@pytest.mark.parametrize(
    ("text", "rule", "warning"),
    [
        (f"!Rule: Day & Night\n{ROWS}", "B3678/S34678", "line 1: the rule B3678/S34678 was taken from"),
        (
            f"#r 23/36\nx = 3, y = 3, rule = Life\n{BODY}",
            "Life",
            "two rules: B3/S23 is used, and not '23/36'",
        ),
        (f"!Rule HighLife\n{ROWS}", "B36/S23", "line 1: the rule B36/S23 was taken from"),
        (f"!It also works in B36/S23.\n{ROWS}", "Life", "mentions 'B36/S23', but sets no rule"),
        (f"!Rules: move as you please\n{ROWS}", "Life", "but sets no rule"),
    ],
)
def test_warnings_about_the_rule(text, rule, warning):
    pattern, warnings = read_with_warnings(text)
    assert pattern == Pattern(GLIDER, rule)
    assert len(warnings) == 1
    assert warning in warnings[0]


@pytest.mark.parametrize(
    "text",
    [f"!Rule: Life\n!or B36/S23\n{ROWS}", f"#C Rule: B36/S23 too\nx = 3, y = 3, rule = B3/S23\n{BODY}"],
)
def test_a_comment_does_not_dispute_a_stated_rule(text):
    assert Pattern.from_text(text) == Pattern(GLIDER)


@pytest.mark.parametrize(
    ("script", "command"),
    [
        ("#C [[ PASTE 2o$2o! 10 10 ]]", "PASTE"),
        ("#C [[ ZOOM 4 ]]\n#C [[ RLE block 2o$2o!\n#C PASTET 5\n#C PASTE block 9 9 ]]", "PASTE"),
        ("[[ RANDWIDTH 16 RANDOMIZE ]]", "RANDOMIZE"),
        ("#C [[ RANDOMIZE2 ]]", "RANDOMIZE2"),
        ("#C [[PASTE o! 9 9]]", "PASTE"),
        ("#C [[ RANDCELLS ]]", "RANDCELLS"),
    ],
)
def test_a_script_that_places_cells_is_named(script, command):
    for text in (f"{script}\nx = 3, y = 3\n{BODY}", f"x = 3, y = 3\n{BODY}{script}"):
        pattern, warnings = read_with_warnings(text)
        assert pattern == Pattern(GLIDER)
        assert f"LifeViewer script sets with {command} were not placed" in warnings[-1]
    with pytest.raises(PatternError, match=command):
        Pattern.from_text(f"x = 0, y = 0\n{script}")


def test_a_script_that_places_nothing_passes():
    text = f'#C PASTE it [[ ZOOM 8 "Now PASTE it" ]] and PASTE\n#I found it\nx = 3, y = 3\n{BODY}'
    assert Pattern.from_text(text) == Pattern(GLIDER)


@pytest.mark.parametrize(
    "text",
    [
        "#B bar\n#P 0 0\n***\n#E\n#I :bar 0 0\n#I :bar 20 0\n",
        "#Life 1.05\n#P 0 0\n***\n#I glider -5 9 1 -1 30\n",
        "#I guns:gosper\n",
        "#P 0 0\n***\n#I glider 9 9 the trigger\n",
    ],
)
def test_xlife_includes_are_refused(text):
    with pytest.raises(PatternError, match="Xlife's #I"):
        Pattern.from_text(text)
