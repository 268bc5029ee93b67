"""The names by which rules are known. docs/formats.md lists them."""

import re

RULE_NAMES = {
    "B3/S23": ["Life", "Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"],
    "B1/S1": ["Gnarl"],
    "B1/S012345678": ["H-Trees"],
    "B1357/S1357": ["Replicator"],
    "B1357/S02468": ["Fredkin", "Replicator 2"],
    "B2/S": ["Seeds"],
    "B2/S0": ["Live Free or Die"],
    "B234/S": ["Serviettes", "Persian Rug"],
    "B25678/S5678": ["Iceballs"],
    "B3/S012345678": ["Life without Death", "Flakes"],
    "B3/S023": ["DotLife"],
    "B3/S0248": ["Star Trek"],
    "B3/S12": ["Flock"],
    "B3/S1234": ["Mazectric"],
    "B3/S12345": ["Maze"],
    "B3/S1237": ["SnowLife"],
    "B3/S124": ["Corrosion of Conformity"],
    "B3/S13": ["LowLife"],
    "B3/S238": ["EightLife", "Pulsar Life"],
    "B3/S45678": ["Coral"],
    "B34/S34": ["3-4 Life"],
    "B34/S456": ["Bacteria"],
    "B345/S2": ["Blinkers"],
    "B345/S4567": ["Assimilation"],
    "B345/S5": ["LongLife"],
    "B3457/S4568": ["Gems"],
    "B34578/S456": ["Gems Minor"],
    "B35/S23": ["Grounded Life"],
    "B35678/S4678": ["Holstein"],
    "B35678/S5678": ["Diamoeba"],
    "B357/S1358": ["Amoeba"],
    "B357/S238": ["Pseudo Life"],
    "B3578/S24678": ["Geology"],
    "B36/S12": ["HighFlock"],
    "B36/S125": ["2x2"],
    "B36/S23": ["HighLife"],
    "B36/S238": ["IronLife"],
    "B367/S23": ["DrighLife"],
    "B3678/S235678": ["Stains"],
    "B3678/S34678": ["Day & Night", "Day and Night"],
    "B368/S238": ["LowDeath"],
    "B368/S245": ["Morley", "Move"],
    "B37/S1234": ["Mazectric with Mice"],
    "B37/S12345": ["Maze with Mice"],
    "B37/S23": ["DryLife"],
    "B378/S235678": ["Coagulations"],
    "B38/S23": ["Pedestrian Life"],
    "B38/S238": ["HoneyLife"],
    "B45678/S2345": ["Walled Cities"],
    "B4678/S35678": ["Anneal"],
    "B5678/S45678": ["Vote"],
    "B2-a/S12": ["Just Friends"],
    "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e": ["Snowflakes"],
    "B2i34c/S2-i3": ["Salad"],
    "B2in3/S123a": ["Goat Flock"],
    "B2n3/S23-q": ["LeapLife"],
    "B3/S2-ei3": ["Conway--"],
    "B3/S2-i34q": ["tlife"],
    "B3/S234c": ["Conway++"],
    "B36/S2-i34q": ["tHighLife"],
    "B37/S2-i34q": ["tDryLife"],
    "B0123478/S01234678": ["AntiLife"],
    "B2/S34H": ["Hexagonal Life"],
}
# These are known only so that a refusal can say what kind of rule each is.
_UNSUPPORTED_NAMES = {
    "/2/3": ["Brian's Brain"],
    "345/2/4": ["Star Wars"],
    "R5,C2,M1,S34..58,B34..45,NM": ["Bosco's Rule"],
}


def rule_called(name: str) -> str | None:
    """The rule that has this name, whatever its case and the punctuation between its words."""
    return _RULES.get(_key(name))


def _key(name: str) -> str:
    # A sign at the end belongs to the name: Conway-- is not Conway.
    key = "".join(name.lower().replace("×", "x").split())
    return re.sub(r"(?<=[a-z0-9])[-_]?[&'’]?[-_]?(?=[a-z0-9])", "", key)


_RULES = {_key(name): rule for rule, names in (RULE_NAMES | _UNSUPPORTED_NAMES).items() for name in names}
