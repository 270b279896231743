"""large.py COUNT [FIRST [MIDDLE [LAST]]]: prints functions that share aliases and call each other.

The three texts go before, among and after them.
"""

import sys

count = int(sys.argv[1])
first, middle, last = [*sys.argv[2:], "", "", ""][:3]
print('#unused = #my.unused<1>\n#inner = #my.inner<"a">\n#outer = #my.outer<#inner, #map1>\n!t = !my.type<#outer>')
print("\n".join(f"#m{i} = affine_map<(d0) -> (d0 * {i + 2} + 1)>" for i in range(7)))
print(first)
for i in range(count):
    print(f"""func.func @f{i}(%x: index, %t: !t) -> index {{
  %c = arith.constant {i % 5} : index
  %y = arith.addi %x, %c : index
  %z = affine.apply #m{(count - i) // 3 % 7}(%y)
  "my.use{i % 3}"(%z) {{note = {"#outer" if i == count - 2 else "#my.plain<2>"}}} : (index) -> ()
  %r = call @f{(i + count // 2) % count}(%z, %t) : (index, !t) -> index
  return %r : index
}}""")
    if i % 9 == 4:
        print('"my.global"() ({\n  %v = "my.value"() : () -> i32\n  "my.end"(%v) : (i32) -> ()\n}) : () -> ()')
    if i == count // 2:
        print(middle)
print(last)
