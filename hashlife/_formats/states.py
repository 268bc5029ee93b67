"""The cell states of rules with marks, such as LifeHistory. Their odd states are alive."""

LIVE = 1  # to a reader that is asked for one state's cells, this stands for every odd state


def bad_state_message(state: int, states: int) -> str:
    return f"a cell is in state {state}, but the rule has only states 0 to {states - 1}"
