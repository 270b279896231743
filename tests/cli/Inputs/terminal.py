"""Prints what a terminal gets from a run whose input comes slowly, with line breaks for carriage returns."""

import os
import subprocess
import sys
import time

text = sys.stdin.buffer.read()
screen, device = os.openpty()
command = ["wavefold-opt", "--split-input-file", "--threads=1", "-o", os.devnull, *sys.argv[1:]]
with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=device) as process:
    process.stdin.write(text[: len(text) // 2])
    time.sleep(0.7)
    process.communicate(text[len(text) // 2 :])
os.write(device, b"end\n")
shown = b""
while not shown.endswith(b"end\r\n"):
    shown += os.read(screen, 4096)
print(shown.decode().replace("\r\n", "\n").replace("\r", "\n"))
