"""compare_with_mlir_opt.py TEMPLATE REPORT KERNELS

Writes each candidate's constants into the template, as a user would, and runs mlir-opt until nothing changes.
A survivor must be that result, and a candidate must be rejected exactly if an assertion is left.
"""

import json
import re
import runpy
import sys
from pathlib import Path

agree = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "agree"))
written_in = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "instances.py"))["written_in"]

template, report, kernels = map(Path, sys.argv[1:])
lines = [json.loads(line) for line in report.read_text().splitlines()]
inputs = [written_in(template.read_text(), line["params"]) for line in lines]
results = agree["run"]([*agree["ORACLE"], *["--canonicalize", "--cse"] * 3], inputs)
for line, result in zip(lines, results, strict=True):
    messages = re.findall(r'cf\.assert %false, "(.*)"', result)
    assert result and (line["reason"] in messages if "reason" in line else not messages), line

kept = [(line, result) for line, result in zip(lines, results, strict=True) if line["status"] == "kept"]
expected = agree["read"]([result for _, result in kept])
actual = agree["read"]([(kernels / f"{line['candidate']}.mlir").read_text() for line, _ in kept])
different = [line["candidate"] for (line, _), a, b in zip(kept, expected, actual, strict=True) if not a or a != b]
assert not different, f"{len(different)} of {len(kept)} differ: {different}"
assert len(kept) >= 30, len(kept)
