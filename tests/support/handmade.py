"""Certificates made without the prover, by a naive stepper on sets of cells."""

import re
from collections import Counter

LIFE = "B3/S23"
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def cells(rle, x=0, y=0):
    found, left = set(), x
    for digits, tag in re.findall(r"(\d*)([bo$])", rle):
        count = int(digits or 1)
        if tag == "o":
            found.update((x + n, y) for n in range(count))
        x, y = (left, y + count) if tag == "$" else (x + count, y)
    return found


def corner(board):
    return min((x for x, _ in board), default=0), min((y for _, y in board), default=0)


def moved(board, dx, dy):
    return {(x + dx, y + dy) for x, y in board}


def encoded(board):
    left, top = corner(board)
    runs, column, row = [], left, top
    for y, x in sorted((y, x) for x, y in board):
        if y > row:
            runs.append([y - row, "$"])
            column, row = left, y
        if x > column:
            runs.append([x - column, "b"])
        if runs and runs[-1][1] == "o":
            runs[-1][0] += 1
        else:
            runs.append([1, "o"])
        column = x + 1
    return {"x": left, "y": top, "rle": "".join(f"{n if n > 1 else ''}{tag}" for n, tag in runs) + "!"}


def advanced(board, generations=1, rule=LIFE):
    """Run an outer-totalistic rule, on the plane or on a grid."""
    births, survivals, grid, width, height = re.fullmatch(r"B(\d*)/S(\d*):?(.?)(\d*),?(\d*)", rule).groups()
    width, height = int(width or 0), int(height or 0)

    def wrapped(x, y):
        return (x + width // 2) % width - width // 2, (y + height // 2) % height - height // 2

    for _ in range(generations):
        touched = [(x + dx, y + dy) for x, y in board for dx, dy in AROUND]
        if grid == "T":
            touched = [wrapped(*cell) for cell in touched]
        if grid == "P":
            touched = [cell for cell in touched if wrapped(*cell) == cell]
        counts = Counter(touched)
        board = {c for c in {*counts, *board} if str(counts[c]) in (survivals if c in board else births)}
    return board


def stated_part(board, period, displacement=(0, 0)):
    return {**encoded(board), "period": period, "displacement": list(displacement)}


def part(board, rule=LIFE):
    later = board
    for period in range(1, 200):
        later = advanced(later, 1, rule)
        dx, dy = (new - old for new, old in zip(corner(later), corner(board), strict=True))
        if later == moved(board, dx, dy):
            return stated_part(board, period, (dx, dy))
    raise ValueError("not a part")


def certificate(start, generation, parts, rule=LIFE, start_generation=0):
    return {
        "format": "hashlife-certificate",
        "version": 1,
        "rule": rule,
        "start": {"generation": start_generation, **encoded(start)},
        "generation": generation,
        "parts": parts,
    }


def clusters(board):
    """The groups of cells that are at least 3 from all others."""
    remaining = set(board)
    for seed in sorted(board):
        if seed in remaining:
            remaining.remove(seed)
            cluster = [seed]
            for x, y in cluster:
                near = {(x + dx, y + dy) for dx in range(-2, 3) for dy in range(-2, 3)} & remaining
                remaining -= near
                cluster += near
            yield set(cluster)


def side_by_side(*boards, rule=LIFE):
    """Claim that these parts are settled from the start."""
    return certificate(set().union(*boards), 0, [part(board, rule) for board in boards], rule)


def at_time(stated, time, rule=LIFE):
    """The cells of a certificate's part, some generations before or after the certificate's own."""
    laps, phase = divmod(time, stated["period"])
    dx, dy = stated["displacement"]
    return advanced(cells(stated["rle"], stated["x"] + laps * dx, stated["y"] + laps * dy), phase, rule)


def settled(start, generation, rule=LIFE, wait=0):
    """Claim a generation, with the parts seen as clusters `wait` generations later and run backwards."""
    later = [part(cluster, rule) for cluster in clusters(advanced(start, generation + wait, rule))]
    parts = [{**stated, **encoded(at_time(stated, -wait, rule))} for stated in later]
    return certificate(start, generation, parts, rule)


def settled_on_grid(start, rule):
    seen, board = {}, frozenset(start)
    while board not in seen:
        seen[board] = len(seen)
        board = frozenset(advanced(board, 1, rule))
    parts = [stated_part(board, len(seen) - seen[board])] if board else []
    return certificate(start, seen[board], parts, rule)
