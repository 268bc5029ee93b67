import pytest
import two_checkers

from hashlife.analysis import checker


@pytest.fixture(autouse=True)
def both_checkers(monkeypatch):
    """Where the formal checker is built, it must agree on every certificate that these tests check."""
    if two_checkers.PROGRAM:
        monkeypatch.setattr(checker, "check", two_checkers.check_with_both)
