"""many_blocks.py SHAPE COUNT: prints a function of about COUNT blocks that a naive pass takes quadratic time on."""

import sys


def backward_chain(count):
    yield "cf.br ^b0(%a : i32)"
    for i in reversed(range(count)):
        yield f'^b{i}(%x{i}: i32): "t.use"(%x{i}) : (i32) -> ()\ncf.br ^b{i + 1}(%x{i} : i32)'
    yield f"^b{count}(%r: i32): return"


def constant_past_dead_loops(count):
    yield "%true = arith.constant true\ncf.br ^b0(%true : i1)"
    for i in range(count // 2):
        yield f"^b{i}(%x{i}: i1): cf.cond_br %x{i}, ^b{i + 1}(%true : i1), ^loop{i}"
        yield f'^loop{i}: %more{i} = "t.test"() : () -> i1\ncf.cond_br %more{i}, ^loop{i}, ^b{i + 1}(%c : i1)'
    yield f"^b{count // 2}(%r: i1): return"


def ring_of_empty_blocks(count):
    yield "cf.br ^b0"
    for i in range(count // 2):
        yield f'^b{i}: %x{i} = "t.test"() : () -> i1\ncf.cond_br %x{i}, ^ring{i}, ^b{i + 1}'
        yield f"^ring{i}: cf.br ^ring{(i + 1) % (count // 2)}"
    yield f"^b{count // 2}: return"


def dead_arguments(count):
    yield "cf.br ^b0(%a : i32)"
    for i in range(count):
        yield f'^b{i}(%x{i}: i32): %y{i} = arith.muli %x{i}, %a : i32\n%more{i} = "t.test"() : () -> i1'
        yield f"cf.cond_br %more{i}, ^b{i}(%y{i} : i32), ^b{i + 1}(%y{i} : i32)"
    yield f"^b{count}(%r: i32): return"


def spaced_ifs(count):
    for i in range(count):
        yield f'%dead{i} = arith.muli %a, %a : i32\nscf.if %c {{ "t.use"(%c) : (i1) -> () }}'
    yield "return"


SHAPES = [backward_chain, constant_past_dead_loops, ring_of_empty_blocks, dead_arguments, spaced_ifs]
shape = next(shape for shape in SHAPES if shape.__name__ == sys.argv[1])
print("func.func @f(%a: i32, %c: i1) {", *shape(int(sys.argv[2])), "}", sep="\n")
