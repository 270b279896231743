"""interrupt.py SIGNAL FILE: signals `wavefold-opt --in-place` while it is writing the new FILE.

With EDIT for the signal, it appends to FILE at that moment.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

action, file = sys.argv[1], Path(sys.argv[2]).resolve()
before = file.read_bytes()
# A test runner in the background may have been told to ignore the signal.
signal.signal(signal.SIGINT, signal.default_int_handler)


def is_writing(pid):
    try:
        targets = [os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()]
    except OSError:
        return False
    return str(file) in targets and any(t.startswith(f"{file.parent}/") and t != str(file) for t in targets)


process = subprocess.Popen(["wavefold-opt", "--split-input-file", "--in-place", "--threads=1", "--canonicalize", file])
while True:  # It runs only in short steps, so that it cannot finish unseen.
    process.send_signal(signal.SIGSTOP)
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]), "it finished too soon"
    if is_writing(process.pid):
        break
    process.send_signal(signal.SIGCONT)
    os.sched_yield()
if action == "EDIT":
    before += b"// an edit\n"
    with file.open("ab") as edited:
        edited.write(b"// an edit\n")
else:
    process.send_signal(signal.Signals[action])
process.send_signal(signal.SIGCONT)
assert process.wait() == (1 if action == "EDIT" else -signal.Signals[action])
assert file.read_bytes() == before
assert list(file.parent.iterdir()) == [file]
