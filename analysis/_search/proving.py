"""A worker's job: proves some starts, and tallies them."""

import time
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from hashlife import Pattern, PatternError, PatternWarning, Rule
from hashlife._internal import Law, Tiles, numbered_soups
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._growth.form import Form
from hashlife.analysis._objects.census import codes_in, codes_of
from hashlife.analysis._proof.outcome import Stop, find_outcome
from hashlife.analysis._proof.parts import Proof, population_at
from hashlife.analysis._proof.quick import quick_prover
from hashlife.analysis._proof.soup_run import SoupRun
from hashlife.analysis._search.growers import census_of_growth
from hashlife.analysis._search.requests import Request
from hashlife.analysis._search.sources import Job, Source
from hashlife.analysis._search.tally import BIN_WIDTH, SAMPLES_KEPT, Life, Tally

_SOUPS_TRIED = 16
_EXPLODED_CELLS, _EXPLODED_BY = 10_000, 24_000  # cells and generation: far beyond the soups of Life
_GENERATIONS_A_LOOK = 300  # a multiple of the common periods, and no power of 2, which would hide replicators
_LOW_EFFORT = 0.01


class Done(NamedTuple):
    tally: Tally
    items_a_second: float
    warnings: list[str]
    rows: Sequence[tuple[int, str]] = ()


def do_job(source: Source, effort: float, job: Job, request: Request | None = None) -> Done:
    began, tally, rule = time.perf_counter(), Tally(place=job.end), Rule(source.rule)
    left, doubts = dict[int, list[str]](), []
    quick, allowance = quick_prover(rule), Limits(effort=effort).allowance(0)
    for key, start in source.starts(job.items):
        if isinstance(start, PatternWarning):
            doubts.append(str(start))
            continue
        tally.keys[number := len(tally.keys)] = key
        if isinstance(start, Tiles):
            if remains := quick.run(start, allowance, _remains):
                lifespan, final, left[number] = remains
                tally.lives.append(Life(number, lifespan, start.population(), final))
                continue
            start = source.pattern(key)
        if isinstance(start, PatternError):
            tally.errors.append(str(start))
            doubts.append(f"skipped {start}")
        else:
            left[number] = _prove(tally, number, start, effort)
    tally.soups, tally.bad = len(tally.keys), len(tally.errors)
    tally.histogram.update(life.lifespan // BIN_WIDTH * BIN_WIDTH for life in tally.lives)
    tally.census = Counter(chain.from_iterable(left.values()))
    wanted = set(tally.census)
    for number, codes in left.items():
        for code in wanted.intersection(codes):
            (samples := tally.samples.setdefault(code, [])).append(number)
            if len(samples) == SAMPLES_KEPT:
                wanted.remove(code)
    rows = request.answer(source, tally, left) if request else []
    tally.trim()
    rate = len(job.items) / max(time.perf_counter() - began, 1e-6)
    return Done(tally, rate, doubts, rows)


def _remains(run: SoupRun, settles: int) -> tuple[int, int, list[str]]:
    return settles, *run.remains(settles, codes_of)


def _prove(tally: Tally, number: int, start: Pattern, effort: float) -> list[str]:
    """Notes what becomes of a start, and gives the codes of what it leaves."""
    outcome = find_outcome(start, Limits(effort=effort))
    found = outcome.fate
    if isinstance(found, Proof):
        final = population_at(found.parts, found.time)
        tally.lives.append(Life(number, found.settles, start.population, final))
        return codes_in(found.parts)
    if isinstance(found, Form):
        tally.growing.append(number)
        return census_of_growth(outcome, found, effort)
    if isinstance(found, Stop):
        tally.unproved.append(number)
    else:  # a giant, which has no census
        lifespan = found.board.generation - start.generation
        tally.lives.append(Life(number, lifespan, start.population, found.board.population))
    return []


def explosion_notice(seed: str, rule: Rule, effort: float) -> str | None:
    """What to tell the user if some of the first soups explode, for those will take nearly all the time."""
    exploded = sum(_explodes(seed, number, rule) for number in range(_SOUPS_TRIED))
    if not exploded:
        return None
    sooner = f"try --effort {_LOW_EFFORT} to give up on it sooner, or " if effort > _LOW_EFFORT else ""
    return (
        f"soups explode in {rule}: {exploded} of {_SOUPS_TRIED} tried grew past {_EXPLODED_CELLS:,} cells. "
        f"Such a soup uses all its effort and is seldom proved, so {sooner}"
        "choose a rule in which soups die down"
    )


def _explodes(seed: str, number: int, rule: Rule) -> bool:
    [soup] = numbered_soups(rule, seed, [number], "C1")
    if quick_prover(rule).prove(soup):
        return False
    stepper, population = Law(rule).stepper(soup), 0
    for _ in range(_EXPLODED_BY // _GENERATIONS_A_LOOK):
        stepper.run(_GENERATIONS_A_LOOK)
        earlier, population = population, stepper.board.population()
        if population == earlier or population > _EXPLODED_CELLS:
            break
    return population > _EXPLODED_CELLS
