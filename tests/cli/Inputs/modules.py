"""modules.py COUNT CLASSES [BAD...]: prints a split file of five-line modules, of which CLASSES differ."""

import sys

count, classes, *bad = map(int, sys.argv[1:])
modules = (
    f"""func.func @f(%x{i}: i32) -> i32 {{
  %c = arith.constant {i % classes + 2} : i32
  %y = arith.xori %c, %{"missing" if i in bad else f"x{i}"} : i32
  return %y : i32
}}
"""
    for i in range(count)
)
sys.stdout.write("// -----\n".join(modules))
