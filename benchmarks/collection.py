"""What is proved of Golly's collection, and how long giving up takes: python benchmarks/collection.py"""

import statistics
import sys
import warnings

import peers

from hashlife import PatternError, load

SETUP = "from hashlife.analysis import identify\nstart = hashlife.load({!r})\n"
SCRIPTS = (".lua", ".py", ".txt", ".zip")


def main() -> None:
    if not peers.has_golly():
        sys.exit(peers.GET_GOLLY)
    files = (file for folder in ("Life", "HashLife") for file in (peers.GOLLY_PATTERNS / folder).rglob("*.*"))
    warnings.simplefilter("ignore")
    proved, giving_up = 0, []
    peers.print_header("not proved", "time and memory")
    for file in sorted(file for file in files if file.suffix not in SCRIPTS):
        try:
            load(file)
        except PatternError:
            continue
        run = peers.ours(SETUP.format(str(file)), "found = identify(start)", "bool(found.certificate)", 1)
        proved += run.answer
        if not run.answer:
            giving_up.append(run.seconds)
            peers.print_row(file.name, run)
    median = statistics.median(giving_up)
    print(f"\n{proved} are proved. The other {len(giving_up)} take a median of {median:.1f} s.")


if __name__ == "__main__":
    main()
