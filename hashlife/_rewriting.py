"""A pattern goes back in its own file with all that the file holds, or not at all."""

from hashlife._formats.kinds import closing_prose
from hashlife._formats.writing import check_no_marks_lost
from hashlife._marked_boards import has_further_states, is_marked
from hashlife._marks import RUNNING_DROPS, State
from hashlife._pattern import Pattern, with_credits


def for_rewriting(path: str, loaded: Pattern, has_another_rule: bool, is_run: bool) -> Pattern:
    if has_another_rule and not is_marked(loaded):
        check_no_marks_lost(path, 1, "--rule drops the marks")
    elif is_run and has_further_states(loaded):
        check_no_marks_lost(path, State.WALL, RUNNING_DROPS)
    if prose := closing_prose(path):
        loaded = with_credits(loaded, loaded)
        return loaded.replace(comments=[*loaded.comments, *prose])
    return loaded
