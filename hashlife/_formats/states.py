"""The rules that are a two-state rule with markings, such as LifeHistory. Their odd states are alive."""

import re

WALL_STATE = 6
_STATES = {"history": 7, "super": 26}


def without_markings(rule: str) -> tuple[str, int]:
    """The two-state rule within a rule's text, and how many states its files use."""
    match = re.fullmatch(r"([^:]+)(history|super)(:.*)?", rule, re.IGNORECASE | re.ASCII)
    return (match[1] + (match[3] or ""), _STATES[match[2].lower()]) if match else (rule, 2)


def bad_state_message(state: int, states: int) -> str:
    if state == WALL_STATE < states:
        return "a cell in state 6 kills its neighbours, which no two-state rule can do"
    return f"a cell is in state {state}, but the rule has only states 0 to {states - 1}"
