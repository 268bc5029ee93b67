"""Compares the two checkers on seeded certificates, true and tampered with. It needs `make formal`.

python tests/fuzz/compare_checkers.py [COUNT]
"""

import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "support"))
import two_checkers

two_checkers.find_program()
versions, verdicts, rules = Counter(), Counter(), set()
for seed in range(int(sys.argv[1]) if sys.argv[1:] else 1000):
    true, altered, verdict = two_checkers.compare_seed(seed)
    versions[true["version"]] += 1
    verdicts[verdict] += 1
    rules.add(true["rule"])
    if verdict == "accepted":
        changed = [key for key in true if true[key] != altered[key]]
        print(f"Seed {seed} is still true, with a change to {changed}.", flush=True)
print(f"The checkers agree. True, by version: {dict(versions)}, in {len(rules)} rules.")
print(f"Tampered with: {dict(verdicts)}.")
