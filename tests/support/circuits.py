"""Conduits, ways to join them, and a naive trial of two inputs."""

from collections import Counter

from hashlife import Pattern, load
from hashlife._load import builtin_names
from hashlife.analysis import conduit

LIBRARY = [name for name in builtin_names() if "repeat time" in load(name).comments[0]]
AROUND = [complex(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def images(pattern):
    return [each.rotate(turns) for each in (pattern, pattern.flip()) for turns in range(4)]


def input_of(part):
    """The one ship or Herschel without which it repeats."""
    sheet = conduit(part)
    copies = part.find(load(sheet.input))
    [found] = [each for each in copies if (part - each).advance(sheet.period) == part - each]
    return found


def joined(first, second, generation, output):
    """The first with the ash of the second, placed to take what is `output` in that generation."""
    for image in images(second):
        signal = input_of(image)
        for phase in range(4):
            (x, y, _, _), (left, top, _, _) = signal.advance(phase).bounding_box, output.bounding_box
            if signal.advance(phase).shift(left - x, top - y) == output:
                assert output <= first.advance(generation)
                return first | (image - signal).shift(left - x, top - y)


def _cells(pattern):
    return {complex(*cell) for cell in pattern.cells()}


def _run(cells, generations):
    """Life alone, which makes it several times as quick as the naive stepper for all rules."""
    for _ in range(generations):
        counts = Counter([cell + step for cell in cells for step in AROUND])
        cells = {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}
    return cells


def _body(herschel):
    """What it is 22 generations on, but for its glider."""
    later = Pattern((int(cell.real), int(cell.imag)) for cell in _run(herschel, 22))
    return _cells(later - later.find(load("glider"))[0])


def naive_trial(part, time_to_recover):
    """A function that says whether two inputs, so far apart, leave what each would leave alone."""
    sheet, signal = conduit(part), input_of(part)
    first, ash, removals = _cells(signal), _cells(part - signal), []
    for output in sheet.outputs:
        if output.name == "Herschel":
            there = part.advance(output.generation).find(load("herschel"))
            [herschel] = [each for each in there if each.bounding_box[:2] == output.position]
            removals.append((output.generation + 22, _body(_cells(herschel))))

    def follow(cells, changes, end):
        now = 0
        for time, toggled in sorted(changes, key=lambda change: change[0]):
            cells, now = _run(cells, time - now) ^ toggled, time
        return _run(cells, end - now)

    end = max([0, *(each.generation for each in sheet.outputs)]) + time_to_recover
    end += -end % sheet.period
    alone = follow(ash | first, removals, end)
    ships = alone - ash
    assert ash <= alone and len(ships) == 5 * (len(sheet.outputs) - len(removals))  # all are gliders

    def two_pass(spacing):
        changes = [*removals, *((time + spacing, body) for time, body in removals)]
        if sheet.input == "Herschel":
            changes.append((spacing, first))
        else:
            lap = min(_run(first, 4), key=_order) - min(first, key=_order)
            changes.append((0, {cell + -spacing // 4 * lap for cell in _run(first, -spacing % 4)}))
        return follow(ash | first, changes, end + spacing) == alone | _run(ships, spacing)

    return two_pass


def _order(cell):
    return cell.real, cell.imag
