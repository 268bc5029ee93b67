import random
from collections import Counter

import naive
import pytest
from hard_cases import HARD

from hashlife import Pattern, load
from hashlife._cells import tiles_of_cells
from hashlife._engine import kernel
from hashlife._internal import SYMMETRIES, pack, unpack
from hashlife.analysis import settle, verify
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import UNLIMITED, Meter
from hashlife.analysis._budget.race import first_found
from hashlife.analysis._objects.apgcode import apgcode_of
from hashlife.analysis._objects.separating import objects_in
from hashlife.analysis._proof import certificate
from hashlife.analysis._proof.prover import Prover
from hashlife.analysis._proof.quick import quick_prover

# Life, but a cell dies whose only neighbours are to the north and the east.
LOPSIDED_LIFE = naive.map_rule(
    [fate and n != 0b010_011_000 for n, fate in enumerate(naive.fates_of("B3/S23"))]
)


def facts_of(proof):
    """The proof as it stands at the settle generation, whenever its board was split."""
    placed = [(part.cycle, *part.at(proof.settles - proof.split_at)) for part in proof.parts]
    parts = [
        (sorted((x + dx, y + dy) for x, y in unpack(cells)), cycle.period, cycle.dx, cycle.dy)
        for cycle, cells, dx, dy in placed
    ]
    return proof.settles, proof.separated, sorted(parts)


def compared(patterns, checked=0):
    """The compiled prover's proofs, each of which must be the general one's. The first few are checked."""
    proofs = []
    for pattern in patterns:
        if quick := quick_prover(pattern.rule).prove(tiles_of_cells(pack(pattern.cells()))):
            general = first_found(
                [Prover(History(pattern, is_counted_exactly=True), Meter(UNLIMITED)).prove()]
            )
            assert facts_of(quick) == facts_of(general), pattern.to_text()
            if len(proofs) < checked:
                assert verify(certificate.of_parts(pattern, quick), pattern).generation == quick.settles
            proofs.append(quick)
    return proofs


@pytest.mark.parametrize(
    ("rule", "count"), [("B3/S23", 200), ("B36/S125", 60), ("B3/S2-i34q", 60), ("B368/S245", 30)]
)
def test_both_provers_give_the_same_proof_of_a_soup(rule, count):
    assert len(compared((Pattern.numbered_soup("agree", n, rule) for n in range(count)), 2)) > count // 2


@pytest.mark.parametrize("rule", ["B2/S34H", "B2o3m/S2-p4H", "B23/S1V", "B0123478/S01234678", LOPSIDED_LIFE])
def test_the_field_runs_every_family_whose_background_is_steady(each_kernel, rule):
    assert len(compared((Pattern.numbered_soup("families", n, rule) for n in range(6)), 1)) > 2


def test_both_provers_give_the_same_proof_of_a_pattern_that_fools_a_guess():
    patterns = [load(rle) for rle, *_ in HARD.values()]
    proofs = compared(pattern for pattern in patterns if max(pattern.bounding_box[2:]) < 10**6)
    assert any(proof.separated > proof.settles for proof in proofs)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_both_provers_agree_in_every_symmetry(symmetry):
    for rule, count in ("B3/S23", 4), ("B36/S125", 2), ("B3/S2-i34q", 2):
        soups = [Pattern.numbered_soup("mirror", n, rule, symmetry) for n in range(count)]
        assert compared(soups, checked=1)


@pytest.mark.parametrize("name", kernel.kernel_names())
def test_every_kernel_gives_the_same_proofs(name):
    usual = kernel.current_kernel()
    kernel.use_kernel(name)
    try:
        for rule in "B3/S23", "B36/S125", "B3/S2-i34q":
            assert compared(Pattern.numbered_soup("kernels", n, rule) for n in range(4))
    finally:
        kernel.use_kernel(usual)


def test_a_soups_escaping_glider_that_meets_something_much_later():
    chance, starts = random.Random(1), []
    for number in range(40):
        alone = settle(soup := Pattern.numbered_soup("later", number))
        for ship in (ship for ship in alone.ships[:1] if alone.generation < 600):
            (x, y), (dx, dy) = ship.position, ship.displacement
            laps = chance.randrange(100, 200)
            other = load(chance.choice(["block", "blinker", "r-pentomino", "pulsar"]))
            starts.append((alone, soup | other.shift(x + laps * dx + chance.randint(-4, 4), y + laps * dy)))
    proofs = compared((start for _, start in starts), checked=3)
    assert len(proofs) == len(starts)
    assert (
        sum(proof.settles > alone.generation + 300 for (alone, _), proof in zip(starts, proofs, strict=True))
        > 4
    )


def test_a_reaction_is_stepped_alike_wherever_it_lies_on_the_field(each_kernel):
    pi, block = load("3o$obo$obo!"), load("block")
    for far in [*range(200, 320, 7), *range(1300, 1390, 11)]:  # across a band's edge, and near the field's
        for start in pi | block.shift(far % 48, far), pi.shift(far, far) | block:
            assert compared([start]) or far > 1300


def test_ships_that_fly_abreast_cross_and_collide():
    chance = random.Random(2)

    def ship():
        turned = load(chance.choice(["glider", "glider", "lwss"])).rotate(chance.randrange(4))
        return turned.advance(chance.randrange(4)).shift(chance.randrange(90), chance.randrange(90))

    starts = [(ship() | ship() | ship() | ship() | ship()).replace(generation=0) for _ in range(60)]
    assert len(compared(starts, checked=3)) > 50


def test_settle_takes_the_fast_path_within_its_limit(monkeypatch):
    start = load("r-pentomino").shift(-(10**12), 77).replace(generation=10)
    assert not settle(start, limit=1112).proved
    monkeypatch.delattr(Prover, "prove")
    assert verify(settle(start, limit=1113).certificate, start).generation == 1113


@pytest.mark.parametrize(("across", "is_quick"), [(4, True), (24, False)])
def test_a_board_too_busy_for_the_fields_log_is_left_to_the_general_prover(across, is_quick):
    caterer = load("xp3_4hh186z07").cells()  # of period 3, so that its tiles never sleep
    cells = [(48 * i + x, 48 * j + y) for i in range(across) for j in range(across) for x, y in caterer]
    start = Pattern(cells) | load("diehard").shift(-60, 0)
    assert settle(start).generation == 130
    assert bool(compared([start])) == is_quick


@pytest.mark.parametrize(("rule", "symmetry"), [("B3/S23", "C1"), ("B3/S23", "D4_+1"), ("B36/S125", "C1")])
def test_the_shortcut_of_a_census_finds_the_same_objects(rule, symmetry):
    for number in range(100):
        settled = settle(Pattern.numbered_soup("islands", number, rule, symmetry))
        assert settled.census == Counter(
            apgcode_of(each.cycle) for each in objects_in(settled._outcome.fate.parts, UNLIMITED)
        )
