"""Tight memory, ten times the usual size, and the delay of Ctrl-C: python benchmarks/stress.py [JOB...]"""

import math
import sys
import tempfile

import peers

HASHLIFE = [sys.executable, "-P", "-m", "hashlife"]
NOVELTY = peers.GOLLY_PATTERNS / "HashLife/unlimited-novelty.mc"
# Each could begin a pattern, so a reader that looked on to the end from each would take quadratic time.
AWKWARD_PIECES = ("3o!", "xs4_33 ", "3o\nbo$2bo$3o\n", "...\n", "#\n", "-\n", "1\n", "[1\n", "OO\n!\n\n")
AWKWARD_PIECES += ('{"cells":[[5,5]]}',)
INTERRUPTIONS = """
import random, signal
signal.signal(signal.SIGALRM, signal.default_int_handler)
hashlife.set_memory_limit("2G")
generator, delays = random.Random(0), []
for _ in range(60):
    wait = generator.uniform(0.1, 1.5)
    due = time.perf_counter() + wait
    signal.setitimer(signal.ITIMER_REAL, wait)
    try:
        hashlife.Pattern.numbered_soup("stress", 0, "B3/S234").advance(10**9)
    except KeyboardInterrupt:
        delays.append(time.perf_counter() - due)
"""


def memory() -> None:
    if not peers.has_golly():
        print(peers.GET_GOLLY)
        return
    setup, work = f"start = hashlife.load({str(NOVELTY)!r})\n", "end = start.advance(2**20)"
    wanted = peers.ours(setup + "from hashlife._engine import store", work, "store.memory_used()", 1).answer
    free = peers.ours(setup, work, "end.population", 2)
    peers.print_header("unlimited-novelty to 2^20", "time", "peak resident", "times as slow")
    peers.print_row(
        f"no limit; uses {wanted >> 20} MB", f"{free.seconds:.1f} s", f"{free.megabytes:.0f} MB", ""
    )
    address_space = "import resource; resource.setrlimit(resource.RLIMIT_AS, (200 << 20,) * 2)\n"
    for title, limit in (
        (f"a quarter of that, {wanted >> 22} MB", f"hashlife.set_memory_limit({wanted // 4})"),
        ("`ulimit -v` of 200 MB", address_space + "hashlife.set_memory_limit(None)"),
    ):
        run = peers.ours(setup + limit, work, "end.population", 2)
        if run.answer != free.answer:
            sys.exit(f"{title}: the population is {run.answer}, not {free.answer}")
        peers.print_row(
            title, f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB", f"{run.seconds / free.seconds:.1f}"
        )


def print_growth(title: str, small: peers.Run, large: peers.Run) -> None:
    sizes = [f"{run.seconds:.1f} s, {run.megabytes:.0f} MB" for run in (small, large)]
    peers.print_row(
        title, *sizes, f"{large.seconds / small.seconds:.1f}", f"{large.megabytes / small.megabytes:.1f}"
    )


def settled_soup(side: int) -> peers.Run:
    setup = f"from hashlife.analysis import settle\nstart = hashlife.Pattern.soup({side}, {side}, 0.35)"
    return peers.ours(setup, "found = settle(start); assert found.certificate and found.census", repeats=1)


def loaded_rle(megabytes: int) -> peers.Run:
    side = math.isqrt(int(megabytes * 1e6 / 0.76))
    with tempfile.TemporaryDirectory() as folder:
        peers.ours("", f"hashlife.Pattern.soup({side}, {side}).save('{folder}/soup.rle')", repeats=1)
        return peers.ours("", f"hashlife.load('{folder}/soup.rle')", repeats=1)


def settled_batch(files: int) -> peers.Run:
    with tempfile.TemporaryDirectory() as folder:
        text = "hashlife.Pattern.numbered_soup('stress', n).to_text()"
        work = f"for n in range({files}): Path('{folder}', f'{{n}}.rle').write_text({text})"
        peers.ours("from pathlib import Path", work, repeats=1)
        seconds, output, megabytes = peers.process([*HASHLIFE, "settle", folder, "--csv", "--memory", "200M"])
        return peers.Run(seconds, output.count("\n"), megabytes)


def divided(piece: str, count: int) -> peers.Run:
    setup = f"from hashlife._formats.dividing import entries_in\ntext = {piece!r} * {count}"
    return peers.ours(setup, "sum(1 for _ in entries_in(text))", repeats=1)


def size() -> None:
    peers.print_header("job", "usual", "ten times the size", "× time", "× memory")
    print_growth("settle a soup, 1024 and 3200 a side", settled_soup(1024), settled_soup(3200))
    print_growth("load an RLE, 50 and 500 MB", loaded_rle(50), loaded_rle(500))
    print_growth("settle a folder, 1,000 and 10,000 files", settled_batch(1000), settled_batch(10_000))
    for piece in AWKWARD_PIECES:
        print_growth(f"divide 10^4 and 10^5 of {piece!r}", divided(piece, 10**4), divided(piece, 10**5))


def census() -> None:
    blinkers = "[M2]\n$.***$\n4 1 1 1 1\n" + "".join(f"{n + 3}{f' {n}' * 4}\n" for n in range(2, 11))
    boards = {"a million blinkers": blinkers}
    if peers.has_golly():
        boards["the metapixel galaxy"] = str(peers.GOLLY_PATTERNS / "HashLife/metapixel-galaxy.mc.gz")
    peers.print_header("census with `--memory 100M`", "time", "peak resident")
    for title, source in boards.items():
        seconds, _, megabytes = peers.process([*HASHLIFE, "census", source, "--memory", "100M"])
        peers.print_row(title, f"{seconds:.1f} s", f"{megabytes:.0f} MB")


def interruption() -> None:
    run = peers.ours("", INTERRUPTIONS, "max(delays)", repeats=1)
    print(
        f"\nThe slowest of 60 Ctrl-Cs, in a store of up to {run.megabytes:.0f} MB, took {run.answer:.2f} s."
    )


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (memory, size, census, interruption)}
    if set(sys.argv[1:]) - set(jobs):
        sys.exit(f"the jobs are: {', '.join(jobs)}")
    for name in sys.argv[1:] or jobs:
        jobs[name]()
