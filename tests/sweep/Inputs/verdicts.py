"""Prints each line of a report on standard input as its values, its status and reason, and the fields that are named."""

import json
import sys

for line in map(json.loads, sys.stdin):
    verdict = [line.get("rejected_by", line["status"]), line.get("reason", line.get("same_as", ""))]
    fields = [json.dumps(line.get(name)) for name in sys.argv[1:]]
    print(*(json.dumps(value) for value in line["params"].values()), *verdict, *fields)
