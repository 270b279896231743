"""Programs over affine. The numbers are small, so nothing overflows, and every divisor is positive."""

from math import prod

from memrefs import buffer, observe_buffer, relaxed
from program import Generator, Program, Value, listed, typed, types_of


def expression(p: Program, inputs: list[str], depth: int) -> str:
    if not depth or p.chance(0.15):
        return p.pick(inputs) if p.chance(0.85) else str(p.between(-8, 8))
    left, factor = expression(p, inputs, depth - 1), p.pick([1, 2, 2, 3, 4, 4, 6, 8])
    kind = p.between(0, 9)
    if kind < 4:
        return f"({left} {p.pick('++-')} {expression(p, inputs, depth - 1)})"
    if kind < 6:
        return f"({left} * {p.pick([factor, factor, -factor])})"
    return f"({left} {p.pick(['mod', 'floordiv', 'ceildiv'])} {factor})"


def symbol(p: Program) -> Value:
    """Only at the top of the function, where every index is a valid symbol."""
    if p.chance(0.25):
        return p.constant(p.between(-9, 9))
    return (p.chance(0.5) and p.reused("index")) or p.draw_between(-20, 20)


def mapped(p: Program, results: list[str], operands: list[Value], kind: str = "map") -> str:
    """The last operand is the symbol s0, and the others are dimensions."""
    dimensions = listed(f"d{i}" for i in range(len(operands) - 1))
    joint = "->" if kind == "map" else ":"
    return f"affine_{kind}<({dimensions})[s0] {joint} ({listed(results)})>({listed(operands[:-1])})[{operands[-1]}]"


def expressions(p: Program, operands: list[Value], count: int, depth: int) -> list[str]:
    inputs = [*(f"d{i}" for i in range(len(operands) - 1)), "s0"]
    return [expression(p, inputs, p.between(0, depth)) for _ in range(count)]


def applied(p: Program, operands: list[Value], depth: int, shield: bool = True) -> Value:
    return p.op(f"affine.apply {mapped(p, expressions(p, operands, 1, depth), operands)}", "index", shield)


def composed_symbol(p: Program) -> Value:
    return applied(p, [symbol(p)], 1) if p.chance(0.4) else symbol(p)


def compositions(p: Program) -> None:
    extreme = p.pick(["apply", "apply", "min", "max"])
    value = symbol(p)
    for _ in range(p.between(1, 3)):
        operands = p.shuffled([value, *(symbol(p) for _ in range(p.between(0, 2)))])
        name = p.pick([extreme, extreme, "apply"])
        results = expressions(p, operands, 1, 3) if name == "apply" else expressions(p, operands, p.between(1, 3), 2)
        if name != "apply" and p.chance(0.3):
            results.append(p.pick([results[0], "s0"]))
        value = p.op(f"affine.{name} {mapped(p, results, operands)}", "index")
    p.observe(value)


def symbolic_divisors(p: Program) -> None:
    divisor = p.constant(p.between(1, 5)) if p.chance(0.3) else p.draw_between(1, 6)
    terms = ["d0", "d0 * s0", "s0", "s0 * 2", "d1", "d1 * s0", "d0 mod s0", "(d0 floordiv s0) * s0", "3"]
    dividend = p.pick(terms) + "".join(f" {p.pick('+-')} {p.pick(terms)}" for _ in range(p.between(0, 2)))
    result = f"({dividend}) {p.pick(['mod', 'floordiv', 'ceildiv', '+'])} s0"
    p.observe(p.op(f"affine.apply {mapped(p, [result], [symbol(p), symbol(p), divisor])}", "index"))


def bound(p: Program, keyword: str) -> str:
    if p.chance(0.5):
        return str(p.between(-4, 4) + 4 * (keyword == "min"))
    operands = [composed_symbol(p) for _ in range(p.between(1, 2))]
    return f"{keyword} {mapped(p, expressions(p, operands, p.between(1, 2), 1), operands)}"


def loop(p: Program) -> None:
    counter, offset = p.fresh("index"), symbol(p)
    head = f"affine.for {counter} = {bound(p, 'max')} to {bound(p, 'min')} step {p.between(1, 4)}"
    inits = [p.draw("i32") for _ in range(p.between(0, 2))]
    arguments = [p.fresh("i32") for _ in inits]
    if inits:
        head += f" iter_args({listed(f'{a} = {b}' for a, b in zip(arguments, inits))}) -> ({types_of(inits)})"
    with p.region_op(head, ["i32"] * len(inits)) as results:
        if p.chance(0.6):
            p.observe(applied(p, [counter, offset], 2, False), *arguments)
        p.line(f"affine.yield {typed([p.pick([*arguments, *arguments, *inits]) for _ in inits])}")
    p.observe(*results)


def parallel_loop(p: Program) -> None:
    counter, lower, upper = p.fresh("index"), composed_symbol(p), composed_symbol(p)
    with p.region_op(f"affine.parallel ({counter}) = (symbol({lower})) to ({upper} + 3) step ({p.between(1, 3)})"):
        p.observe(applied(p, [counter, lower], 2, False))


def conditional(p: Program) -> None:
    operands = [composed_symbol(p) for _ in range(p.between(1, 2))]
    constraints = [f"{each} {p.pick(['>=', '>=', '=='])} 0" for each in expressions(p, operands, p.between(1, 2), 2)]
    if p.chance(0.15):
        constraints = [f"{p.between(0, 1)} == 0"]
    with p.region_op(f"affine.if {mapped(p, constraints, operands, 'set')}"):
        p.observe(operands[0])
        p.line("} else {")
        p.observe(*[operands[-1]] * p.pick([0, 2]))


def accesses(p: Program) -> None:
    base = buffer(p, [8])
    view, operands = relaxed(p, base, layout=False), [composed_symbol(p), composed_symbol(p)]
    for _ in range(2):
        inner = expression(p, [str(operands[0]), f"symbol({operands[1]})"], 2)
        place = f"{view.value}[{inner} mod 6]"
        kind = p.between(0, 3)
        if kind == 0:
            p.observe(p.op(f"affine.load {place} : {view.type}", "i32"))
        elif kind == 1:
            p.line(f"affine.store {p.draw('i32')}, {place} : {view.type}")
        elif kind == 2:
            p.line(f"affine.prefetch {place}, read, locality<1>, data : {view.type}")
        else:
            pair = p.op(f"affine.vector_load {place} : {view.type}, vector<2xi32>", "vector<2xi32>")
            p.line(f"affine.vector_store {pair}, {view.value}[{operands[1]} mod 5] : {view.type}, {pair.type}")
    observe_buffer(p, base)


def constant_load(p: Program) -> None:
    numbers = listed(f"[{p.between(0, 99)}, {p.between(0, 99)}]" for _ in range(3)) if p.chance(0.7) else ""
    literal = f"[{numbers}]" if numbers else p.between(0, 99)
    p.globals.append(f'memref.global "private" constant @table{p.seed} : memref<3x2xi32> = dense<{literal}>')
    table = p.op(f"memref.get_global @table{p.seed} : memref<3x2xi32>", "memref<3x2xi32>")
    p.observe(p.op(f"affine.load {table}[{p.index(p.between(0, 2))}, {p.between(0, 1)}] : {table.type}", "i32"))


def below(p: Program, size: int) -> Value:
    return p.constant(p.pick([0, p.between(0, size - 1)])) if p.chance(0.3) else p.draw_between(0, size - 1)


def basis(p: Program, sizes: list[int], outer: bool) -> str:
    return listed(size if p.chance(0.8) else p.index(size) for size in sizes[not outer :])


def linearized(p: Program, indices: list[Value], sizes: list[int]) -> Value:
    disjoint, text = "disjoint" * p.chance(0.75), basis(p, sizes, p.chance(0.7))
    return p.op(f"affine.linearize_index {disjoint} [{listed(indices)}] by ({text}) : index", "index")


def delinearized(p: Program, index: Value, sizes: list[int]) -> list[Value]:
    types, text = ["index"] * len(sizes), basis(p, sizes, p.chance(0.7))
    return p.results(f"affine.delinearize_index {index} into ({text}) : {listed(types)}", types)


def index_sizes(p: Program, least: int, most: int) -> list[int]:
    return [p.pick([1, 2, 2, 3, 4, 6]) for _ in range(p.between(least, most))]


def split_of_joined(p: Program) -> None:
    sizes = index_sizes(p, 1, 4)
    cut = p.between(0, len(sizes) - 1)
    others = p.pick([sizes, [*sizes[:cut], prod(sizes[cut:])], [prod(sizes[: cut + 1]), *sizes[cut + 1 :]]])
    if p.chance(0.3):
        sizes = [*p.shuffled(sizes[:cut]), *sizes[cut:]] if p.chance(0.5) else p.shuffled(sizes)
    p.observe(*delinearized(p, linearized(p, [below(p, size) for size in others], others), sizes))


def join_of_split(p: Program) -> None:
    sizes = index_sizes(p, 1, 4)
    parts = delinearized(p, below(p, prod(sizes)), sizes)
    first = p.between(0, len(sizes) - 1)
    last, ahead, behind = p.between(first + 1, len(sizes)), index_sizes(p, 0, 1), index_sizes(p, 0, 1)
    indices = [*(below(p, size) for size in ahead), *parts[first:last], *(below(p, size) for size in behind)]
    p.observe(linearized(p, indices, [*ahead, *sizes[first:last], *behind]), *parts[: p.between(0, 4)])


GENERATORS: dict[Generator, int] = {
    compositions: 45,
    symbolic_divisors: 5,
    loop: 15,
    parallel_loop: 3,
    conditional: 8,
    accesses: 8,
    constant_load: 2,
    split_of_joined: 12,
    join_of_split: 10,
}
