"""Prints an acc.compute_region with three times as many captures as it needs."""

import sys

numbers = range(int(sys.argv[1]))
print("func.func @f(" + ", ".join(f"%x{i}: i32, %y{i}: i32" for i in numbers) + ") {")
print("acc.compute_region ins(" + ", ".join(f"%a{i} = %x{i}, %b{i} = %y{i}, %c{i} = %x{i}" for i in numbers) + ")")
print(": (" + ", ".join("i32, i32, i32" for _ in numbers) + ") {")
for i in numbers:
    print(f'%dead{i} = arith.muli %b{i}, %b{i} : i32\n"test.use"(%a{i}, %c{i}) : (i32, i32) -> ()')
print('} {origin = "acc.parallel"}\nreturn\n}')
