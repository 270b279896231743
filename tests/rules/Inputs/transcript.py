"""Runs the commands in the `console` blocks of a page, and fails unless each prints what the page shows."""

import difflib
import re
import subprocess
import sys
from pathlib import Path

blocks = re.findall(r"^```console\n(.*?)^```", Path(sys.argv[1]).read_text(), re.MULTILINE | re.DOTALL)
steps = [step.partition("\n") for block in blocks for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
for command, _, shown in steps:
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    difference = list(difflib.unified_diff(shown.rstrip().splitlines(), done.stdout.rstrip().splitlines(), lineterm=""))
    if difference or bool(done.returncode) != ("error:" in shown):
        sys.exit("\n".join([f"$ {command}", *difference, f"status {done.returncode}"]))
print(f"{len(steps)} commands")
