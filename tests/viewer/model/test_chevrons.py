from hashlife import load
from hashlife.viewer._model.chevrons import Chevrons
from hashlife.viewer._scene.snapshot import Snapshot

VIEW = (-10, -10, 20, 20)
BLOCK, GLIDER = (Snapshot([load(name).shift(50, 0)]) for name in ("block", "glider"))


def test_counts_wait_only_briefly_and_only_in_play_with_the_view_still():
    for box, now, playing, right in [
        (VIEW, 0.1, True, 4),
        (VIEW, 0.3, True, 5),
        (VIEW, 0.1, False, 5),
        ((-9, -10, 20, 20), 0.1, True, 5),
    ]:
        chevrons = Chevrons()
        assert chevrons.counts(BLOCK, VIEW, 0, True).right == 4
        assert chevrons.counts(GLIDER, box, now, playing).right == right
