"""Certificates made without the prover, by a naive stepper on sets of cells."""

import re

import naive

LIFE = "B3/S23"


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


def advanced(board, generations=1, rule=LIFE, since=0):
    return naive.run(board, generations, rule, since)


def background_period(rule):
    return 1 if naive.background(rule, 0) == naive.background(rule, 1) else 2


def stated_part(board, period, displacement=(0, 0)):
    return {**encoded(board), "period": period, "displacement": list(displacement)}


def part(board, rule=LIFE, generation=0):
    later, step = board, background_period(rule)
    for period in range(step, 200, step):
        later = advanced(later, step, rule, generation)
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


def side_by_side(*boards, rule=LIFE, since=0):
    """Claim that these parts are settled from the start."""
    return certificate(
        set().union(*boards), since, [part(board, rule, since) for board in boards], rule, since
    )


def at_time(stated, time, rule=LIFE, generation=0):
    """The cells of a certificate's part, some generations before or after the certificate's own."""
    laps, phase = divmod(time, stated["period"])
    dx, dy = stated["displacement"]
    board = cells(stated["rle"], stated["x"] + laps * dx, stated["y"] + laps * dy)
    return advanced(board, phase, rule, generation)


def settled(start, generation, rule=LIFE, wait=0, since=0):
    """Claim a generation, with the parts seen as clusters `wait` generations later and run backwards."""
    seen = generation + wait
    later = [part(cluster, rule, seen) for cluster in clusters(advanced(start, seen - since, rule, since))]
    parts = [{**stated, **encoded(at_time(stated, -wait, rule, seen))} for stated in later]
    return certificate(start, generation, parts, rule, since)


def settled_on_grid(start, rule, since=0):
    seen, board, now = {}, frozenset(start), since
    while (state := (board, bool(board) and naive.background(rule, now))) not in seen:
        seen[state] = now
        board, now = frozenset(advanced(board, 1, rule, now)), now + 1
    parts = [stated_part(board, now - seen[state])] if board else []
    return certificate(start, seen[state], parts, rule, since)


def growth(start, generation, lap, lap_number, pieces, rule="B3/S23"):
    return {
        "format": "hashlife-certificate",
        "version": 2,
        "rule": rule,
        "start": {"generation": 0, **encoded(start)},
        "generation": generation,
        "lap": lap,
        "lap_number": lap_number,
        "pieces": [{**encoded(board), "corners": [list(u) for u in corners]} for board, corners in pieces],
    }


def add_square(squares, board, level):
    """Lists a square that has its top-left corner at (0, 0), and returns its number."""
    if not board:
        return 0
    if level == 3:
        squares.append("".join("".join(".*"[(x, y) in board] for x in range(8)) + "$" for y in range(8)))
    else:
        half = 1 << level - 1
        quarters = [
            {(x % half, y % half) for x, y in board if (y // half, x // half) == divmod(n, 2)}
            for n in range(4)
        ]
        squares.append([level, *(add_square(squares, quarter, level - 1) for quarter in quarters)])
    return len(squares)
