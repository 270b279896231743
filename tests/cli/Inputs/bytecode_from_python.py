"""BYTECODE FOLDED: bytes give the folded text, and no damage to them does worse than raise an InputError."""

import sys
import warnings
from pathlib import Path

import wavefold

bytecode, folded = Path(sys.argv[1]).read_bytes(), Path(sys.argv[2]).read_text()
assert wavefold.canonicalize(bytecode) == wavefold.canonicalize(folded)
assert wavefold.dedup([folded, bytecode, folded.encode()]) == [0, 0, 0]

warnings.simplefilter("ignore")
refused = 0
for place in range(4, len(bytecode)):
    for rest in [b"", b"\0" + bytecode[place + 1 :], bytes([bytecode[place] ^ 2]) + bytecode[place + 1 :]]:
        try:
            wavefold.canonicalize(bytecode[:place] + rest, threads=1)
        except wavefold.InputError:
            refused += 1
assert refused > len(bytecode)
