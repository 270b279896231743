"""attributes.py FILE: checks that an extended attribute of FILE outlives `wavefold-opt --in-place`."""

import contextlib
import os
import subprocess
import sys

file = sys.argv[1]
with contextlib.suppress(OSError):
    os.setxattr(file, "user.origin", b"a\0b")
before = {name: os.getxattr(file, name) for name in os.listxattr(file)}
subprocess.run(["wavefold-opt", "--canonicalize", "--in-place", file], check=True)
assert {name: os.getxattr(file, name) for name in os.listxattr(file)} == before
