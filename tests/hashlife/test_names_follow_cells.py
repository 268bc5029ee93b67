from hashlife import load


def test_a_name_and_comments_stay_only_with_what_they_describe():
    r, far = load("r-pentomino"), load("block").shift(50, 0)
    for same in (
        r.advance(9),
        r.shift(1, 1).rotate(),
        r - far,
        r.replace(rule="Life"),
        load("r-pentomino", "23/3"),
    ):
        assert (same.name, same.comments) == (r.name, r.comments)
    for other in (
        r | far,
        r.crop(0, 0, 2, 2),
        r.envelope(3),
        r.replace(rule="B36/S23"),
        load("r-pentomino", "B36/S23"),
    ):
        assert (other.name, other.comments) == ("", ())
