"""fields.py REPORT FIELD...: prints those fields of each line, after checking that it is UTF-8 and JSON."""

import json
import sys
from pathlib import Path

for line in Path(sys.argv[1]).read_bytes().splitlines():
    row = json.loads(line.decode())
    print(*(json.dumps(row.get(field)) for field in sys.argv[2:]))
