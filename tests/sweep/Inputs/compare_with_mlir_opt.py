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
MARKED = re.compile(r',\s*(%\w+): (\w+) \{wavefold\.param = "(\w+)"\}')


def expand(found, params):
    """The expressions of the template are Python's too, except for the division."""
    value = eval(found[1].replace("/", "//"), {"ceildiv": lambda a, b: -(-a // b), **params})
    return json.dumps(value).strip('"')


def written_in(text, params):
    text = re.sub(r"\$\{(.*?)\}", lambda found: expand(found, params), text)
    marked = list(MARKED.finditer(text))
    body = text.index("{\n", marked[-1].end()) + 2
    constants = ""
    for name, kind, parameter in (found.groups() for found in marked):
        constants += f"{name} = arith.constant {json.dumps(params[parameter])}{'' if kind == 'i1' else ' : ' + kind}\n"
    return MARKED.sub("", text[:body]) + constants + text[body:]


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
