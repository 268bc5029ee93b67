import pytest
from hard_cases import HARD

from hashlife import Pattern, load
from hashlife._internal import pack, tiles_of_cells, unpack
from hashlife.analysis._proof.budget import Budget
from hashlife.analysis._proof.prover import Prover
from hashlife.analysis._proof.quick import prove_quickly
from hashlife.analysis._proof.race import first_found


def facts_of(proof):
    """The proof as it stands at the settle generation, whenever its board was split."""
    placed = [(part.cycle, *part.at(proof.settles - proof.split_at)) for part in proof.parts]
    parts = [
        (sorted((x + dx, y + dy) for x, y in unpack(cells)), cycle.period, cycle.dx, cycle.dy)
        for cycle, cells, dx, dy in placed
    ]
    return proof.settles, proof.separated, sorted(parts)


def compared(patterns):
    """The compiled prover's proofs, each of which must be the general one's."""
    proofs = []
    for pattern in patterns:
        if quick := prove_quickly(tiles_of_cells(pack(pattern.cells())), pattern.rule):
            general = first_found([Prover(pattern, Budget(pattern)).prove()])
            assert facts_of(quick) == facts_of(general), pattern.to_text()
            proofs.append(quick)
    return proofs


@pytest.mark.parametrize(
    ("rule", "count"), [("B3/S23", 400), ("B36/S125", 60), ("B3/S2-i34q", 60), ("B368/S245", 30)]
)
def test_both_provers_give_the_same_proof_of_a_soup(rule, count):
    assert len(compared(Pattern.numbered_soup("agree", n, rule) for n in range(count))) > count // 2


def test_both_provers_give_the_same_proof_of_a_pattern_that_fools_a_guess():
    patterns = [load(rle) for rle, *_ in HARD.values()]
    proofs = compared(pattern for pattern in patterns if max(pattern.bounding_box[2:]) < 10**6)
    assert any(proof.separated > proof.settles for proof in proofs)
