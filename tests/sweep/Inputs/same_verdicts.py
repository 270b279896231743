"""same_verdicts.py REPORT REPORT: whether two reports say the same of each configuration, in any order."""

import json
import sys
from pathlib import Path


def verdicts(path):
    lines = map(json.loads, Path(path).read_text().splitlines())
    return {json.dumps(line["params"], sort_keys=True): (line["fingerprint"], line.get("reason")) for line in lines}


first, second = map(verdicts, sys.argv[1:])
assert first == second
assert len(set(first.values())) > 10
