"""The cell states of rules with markings, such as LifeHistory. Their odd states are alive."""

WALL_STATE = 6


def bad_state_message(state: int, states: int) -> str:
    if state == WALL_STATE < states:
        return "a cell in state 6 kills its neighbours, which no two-state rule can do"
    return f"a cell is in state {state}, but the rule has only states 0 to {states - 1}"
