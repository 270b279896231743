import sys
from pathlib import Path

import wavefold

result = wavefold.sweep(Path(sys.argv[1]), {"N": [0, 1, 2, 3, 9]}, max_lds_bytes=128)
texts = [result.mlir(candidate) for candidate in result.survivors]
assert wavefold.dedup(texts * 2) == [0, 1, 0, 1]
assert wavefold.fingerprint(texts) == [candidate.fingerprint for candidate in result.survivors]
print(*wavefold.canonicalize(texts))
