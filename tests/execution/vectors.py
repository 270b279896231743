"""Programs over vectors. A vector is built backwards: a random op that can give its type, on operands built alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import prod

from program import Generator, Program, Value, listed
from scalars import PREDICATES

MOST_LANES = 16


@dataclass(frozen=True)
class Type:
    """With no dimensions, it is the scalar."""

    shape: tuple[int, ...]
    element: str = "i32"

    def __str__(self) -> str:
        return f"vector<{''.join(f'{size}x' for size in self.shape)}{self.element}>" if self.shape else self.element

    @property
    def lowered(self) -> str:
        if len(self.shape) == 1:
            return str(self)
        return f"!llvm.array<{self.shape[0]} x {self.shaped(*self.shape[1:]).lowered}>"

    def shaped(self, *shape: int) -> "Type":
        return replace(self, shape=shape)


def some_shape(p: Program) -> tuple[int, ...]:
    shape = tuple(p.pick([1, 1, 2, 2, 3, 4]) for _ in range(p.pick([1, 1, 1, 2, 2, 3])))
    return shape if prod(shape) <= 8 else some_shape(p)


def drawn(p: Program, type: Type) -> Value:
    if not type.shape:
        return p.draw(type.element)
    if type.element == "i1":
        wide = replace(type, element="i32")
        return p.op(f"arith.cmpi slt, {drawn(p, wide)}, {p.constant('dense<2>', str(wide))} : {wide}", str(type))
    lanes = p.ask("draw_float_lanes" if type.element == "f32" else "draw_integer_lanes")
    value = p.op(f'"llvm.load"({lanes}) : (!llvm.ptr) -> {type.lowered}', type.lowered, False)
    return value if value.type == str(type) else p.convert("builtin.unrealized_conversion_cast", value, str(type))


def observe(p: Program, value: Value, type: Type) -> None:
    if not type.shape:
        return p.observe(value)
    if type.element == "i1":
        type = replace(type, element="i32")
        value = p.convert("arith.extui", value, str(type))
    if value.type != type.lowered:
        value = p.convert("builtin.unrealized_conversion_cast", value, type.lowered)
    p.line(f'"llvm.store"({value}, {p.ask("blank_lanes")}) : ({value.type}, !llvm.ptr) -> ()')
    p.call("observe_lanes")


def constant(p: Program, type: Type) -> Value:
    def literal(shape: tuple[int, ...]) -> str:
        if shape:
            return f"[{listed(literal(shape[1:]) for _ in range(shape[0]))}]"
        return str(p.between(0, 1 if type.element == "i1" else 99))

    return p.constant(
        f"dense<{literal(type.shape if p.chance(0.6) else ())}>" if type.shape else literal(()), str(type)
    )


def mask(p: Program, type: Type) -> Value:
    bounds = [p.pick([size, size, p.between(0, size)]) for size in type.shape]
    if p.chance(0.5):
        return p.op(f"vector.constant_mask {bounds if all(bounds) else [0] * len(bounds)} : {type}", str(type))
    operands = [p.pick([p.constant(n + p.pick([0, 0, 1, -1])), p.draw_between(-1, n + 1)]) for n in bounds]
    return p.op(f"vector.create_mask {listed(operands)} : {type}", str(type))


def built(p: Program, type: Type, depth: int, favourite: "Producer | None" = None) -> Value:
    while depth > 0 and prod(type.shape) <= MOST_LANES and len(type.shape) < 4:
        producer = favourite if favourite and p.chance(0.25) else p.pick(PRODUCERS)
        if not type.shape or (value := producer(p, type, depth - 1)):
            return value if type.shape else extract(p, type, depth - 1)
    if p.chance(0.5) and (value := p.reused(str(type))):
        return value
    if type.element == "i1" and type.shape and p.chance(0.7):
        return mask(p, type)
    return constant(p, type) if p.chance(0.3) else drawn(p, type)


def position(p: Program, sizes: tuple[int, ...], innermost: bool) -> str:
    """Only the innermost index can stay dynamic through the lowering."""
    indices: list[object] = [p.between(0, size - 1) for size in sizes]
    if innermost and p.chance(0.15):
        indices[-1] = p.index(p.between(0, sizes[-1] - 1))
    return f"[{listed(indices)}]"


def extract(p: Program, type: Type, depth: int) -> Value:
    outer = tuple(p.between(1, 3) for _ in range(p.pick([1, 1, 1, 2, 0] if type.shape else [1, 1, 2])))
    source = built(p, type.shaped(*outer, *type.shape), depth, extract)
    return p.op(f"vector.extract {source}{position(p, outer, not type.shape)} : {type} from {source.type}", str(type))


def inserted(p: Program, part: Value, whole: Value, place: str) -> Value:
    return p.op(f"vector.insert {part}, {whole}{place} : {part.type} into {whole.type}", whole.type)


def insert(p: Program, type: Type, depth: int) -> Value:
    rank = p.between(p.chance(0.9), len(type.shape))
    value = built(p, type, depth, insert)
    for _ in range(p.pick([1, 1, 2, 3])):
        part = built(p, type.shaped(*type.shape[rank:]), p.pick([0, 0, depth]))
        value = inserted(p, part, value, position(p, type.shape[:rank], rank == len(type.shape)))
    return value


def broadcast(p: Program, type: Type, depth: int) -> Value:
    shape = [p.pick([1, size, size]) for size in type.shape[p.between(0, len(type.shape)) :]]
    return p.convert("vector.broadcast", built(p, type.shaped(*shape), depth, shape_cast), str(type))


def shape_cast(p: Program, type: Type, depth: int) -> Value:
    solid = [size for size in type.shape if size > 1] or [1]
    shapes = [type.shape, solid, [1, *solid], [*solid, 1], [*type.shape, 1], p.shuffled(type.shape), [prod(solid)]]
    return p.convert("vector.shape_cast", built(p, type.shaped(*p.pick(shapes)), depth, broadcast), str(type))


def transpose(p: Program, type: Type, depth: int) -> Value | None:
    if len(type.shape) == 1 and p.chance(0.9):
        return None
    order = p.shuffled(range(len(type.shape)))
    source = built(p, type.shaped(*(type.shape[order.index(i)] for i in sorted(order))), depth, transpose)
    return p.op(f"vector.transpose {source}, {order} : {source.type} to {type}", str(type))


def sliced(p: Program, source: Value, offsets: list[int], type: Type) -> Value:
    lists = f"offsets = {offsets}, sizes = {list(type.shape[: len(offsets)])}, strides = {[1] * len(offsets)}"
    return p.op(f"vector.extract_strided_slice {source} {{{lists}}} : {source.type} to {type}", str(type))


def extract_slice(p: Program, type: Type, depth: int) -> Value:
    margins = [p.between(0, 2) for _ in range(p.between(1, len(type.shape)))]
    shape = [*(size + margin for size, margin in zip(type.shape, margins)), *type.shape[len(margins) :]]
    source = built(p, type.shaped(*shape), depth, insert_slice)
    return sliced(p, source, [p.between(0, margin) for margin in margins], type)


def insert_slice(p: Program, type: Type, depth: int) -> Value:
    skipped = p.pick([0, p.between(0, len(type.shape) - 1)])
    sizes = [1 if i < skipped else p.pick([size, p.between(1, size)]) for i, size in enumerate(type.shape)]
    offsets = [p.between(0, whole - size) for whole, size in zip(type.shape, sizes)]
    whole, part_type = built(p, type, depth, insert_slice), type.shaped(*sizes[skipped:])
    part = sliced(p, whole, offsets, part_type) if not skipped and p.chance(0.15) else built(p, part_type, depth // 2)
    lists = f"offsets = {offsets}, strides = {[1] * len(part_type.shape)}"
    return p.op(f"vector.insert_strided_slice {part}, {whole} {{{lists}}} : {part.type} into {type}", str(type))


def shuffle(p: Program, type: Type, depth: int) -> Value:
    count, *rest = type.shape
    size = p.pick([count, (count + 1) // 2, p.between(1, 3)])
    lanes = [p.between(0, 2 * size - 1) for _ in range(count)]
    if size == count and p.chance(0.5):
        lanes = [i + start for start in [p.pick([0, size])] for i in range(count)]
    elif 2 * size == count and p.chance(0.5):
        lanes = [i // 2 + i % 2 * size for i in range(count)]
    first, second = (built(p, type.shaped(size, *rest), each) for each in (depth, 0))
    return p.op(f"vector.shuffle {first}, {second} {lanes} : {first.type}, {second.type}", str(type))


def elements_of(p: Program, type: Type, depth: int) -> list[Value]:
    source = built(p, type, depth, broadcast)
    return p.results(f"vector.to_elements {source} : {type}", [type.element] * prod(type.shape))


def from_elements(p: Program, type: Type, depth: int) -> Value:
    count, scalar, kind = prod(type.shape), type.shaped(), p.between(0, 5)
    if kind < 2:
        elements = elements_of(p, type, depth)
        elements = p.shuffled(elements) if kind else elements
    elif kind == 2:
        source, row = built(p, type.shaped(2, count), 0), p.between(0, 1)
        text = f"{scalar} from {source.type}"
        elements = [p.op(f"vector.extract {source}[{row}, {i}] : {text}", str(scalar)) for i in range(count)]
    else:
        choices = [(constant if kind == 3 else drawn)(p, scalar) for _ in range(p.between(1, 3))]
        elements = [p.pick(choices) for _ in range(count)]
    return p.op(f"vector.from_elements {listed(elements)} : {type}", str(type))


Producer = Callable[[Program, Type, int], Value | None]
PRODUCERS: list[Producer] = [extract, insert, extract_slice, insert_slice, shuffle, from_elements]
PRODUCERS += [broadcast, shape_cast, transpose] * 2


def rearrangements(p: Program) -> None:
    type = Type(() if p.chance(0.2) else some_shape(p))
    observe(p, built(p, type, p.pick([2, 2, 2, 3])), type)


def transposes(p: Program) -> None:
    type = Type(tuple(p.shuffled(p.pick([(1, 2), (2, 2), (2, 3), (1, 2, 3), (1, 1, 4), (2, 2, 2)]))))
    observe(p, p.pick([transpose, transpose, shape_cast, extract])(p, type, 1) or drawn(p, type), type)


def masks(p: Program) -> None:
    type = Type(some_shape(p), "i1")
    observe(p, p.pick([extract, extract_slice, shape_cast, transpose])(p, type, 0) or mask(p, type), type)


def splats(p: Program) -> None:
    scalars, type = [p.draw("i32"), p.draw("i32")], Type((2, 2))
    whole, row = (p.convert("vector.broadcast", p.pick([scalars[0], *scalars]), str(t)) for t in (type, Type((2,))))
    kind = p.between(0, 3)
    if kind == 0:
        value = inserted(p, row, whole, "[1]")
    elif kind == 1:
        lists = "{offsets = [1, 0], strides = [1]}"
        value = p.op(f"vector.insert_strided_slice {row}, {whole} {lists} : {row.type} into {type}", str(type))
    elif kind == 2:
        other = p.convert("vector.broadcast", scalars[0], str(type))
        value = p.op(f"vector.shuffle {whole}, {other} [3, 0] : {type}, {type}", str(type))
    else:
        pair = [p.convert("vector.broadcast", scalar, "vector<i32>") for scalar in scalars]
        type = Type((1,))
        value = p.op(f"vector.shuffle {listed(pair)} [{p.between(0, 1)}] : vector<i32>, vector<i32>", str(type))
    observe(p, value, type)


def long_constants(p: Program) -> None:
    """Beyond 256 lanes, a run of inserts is folded at once. The runtime holds fewer, so rows are observed."""
    type, row = Type((p.between(65, 70), 4)), Type((4,))
    rows = [p.between(0, type.shape[0] - 1) for _ in range(3)]
    values = [constant(p, type)]
    for _ in range(p.between(2, 5)):
        place = [p.pick(rows), p.between(0, 3)][: p.between(1, 2)]
        part = constant(p, type.shaped(*type.shape[len(place) :]))
        values.append(inserted(p, part, values[-1], str(place)))
    for value in (values[-1], p.pick(values)):
        for index in rows:
            observe(p, p.op(f"vector.extract {value}[{index}] : {row} from {type}", str(row)), row)


def bit_casts(p: Program) -> None:
    def of(width: int) -> Type:
        return Type((128 // width,), f"i{width}")

    value = p.pick([constant, drawn])(p, of(p.pick([8, 16, 32])))
    for _ in range(p.between(1, 2)):
        type = of(p.pick([8, 16, 32, 64]))
        value = p.convert("vector.bitcast", value, str(type))
    observe(p, value, type)


def elementwise(p: Program) -> None:
    type = Type((p.between(1, 4),))
    flags, left, right = replace(type, element="i1"), constant(p, type), constant(p, type)
    kind = p.between(0, 2)
    if kind == 0:
        value = p.binary(p.pick(["addi", "subi", "muli", "xori", "maxsi", "minui"]), left, right)
    elif kind == 1:
        value = p.op(f"arith.select {constant(p, flags)}, {left}, {right} : {flags}, {type}", str(type))
    else:
        indices = str(replace(type, element="index"))
        pair = p.shuffled(
            [p.op(f"vector.step : {indices}", indices), p.constant(f"dense<{p.between(-1, 5)}>", indices)]
        )
        value, type = p.op(f"arith.cmpi {p.pick(PREDICATES)}, {listed(pair)} : {indices}", str(flags)), flags
    observe(p, value, type)


def masked(p: Program, flags: Value, text: str, type: str) -> Value:
    return p.op(f"vector.mask {flags} {{ {text} }} : {flags.type} -> {type}", type)


def reductions(p: Program) -> None:
    type = Type(tuple(p.pick([1, 1, 2]) for _ in range(p.between(1, 2))))
    source, kind = drawn(p, type), p.pick(["add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor"])
    if len(type.shape) == 1:
        result = type.shaped()
        text = f"vector.reduction <{kind}>, {source}, {drawn(p, result)} : {type} into i32"
    else:
        axes = p.pick([[0], [1], [0, 1]])
        result = type.shaped(*(size for axis, size in enumerate(type.shape) if axis not in axes))
        text = f"vector.multi_reduction <{kind}>, {source}, {drawn(p, result)} {axes} : {type} to {result}"
    if p.chance(0.5):
        observe(p, masked(p, built(p, replace(type, element="i1"), 0), text, str(result)), result)
    observe(p, p.op(text, str(result)), result)


def empty_masks(p: Program) -> None:
    type = Type((p.between(1, 4),))
    flags, value, other = built(p, replace(type, element="i1"), 0), drawn(p, type), drawn(p, type)
    text = f"vector.mask {flags}, {other} {{ vector.yield {value} : {type} }} : {flags.type} -> {type}"
    observe(p, p.op(text, str(type)), type)


def dot_product(p: Program, left: Value, right: Value, start: Value) -> Value:
    maps = "[affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]"
    traits = f'{{indexing_maps = {maps}, iterator_types = ["reduction"]}}'
    types = f"{left.type}, {right.type} into {start.type}"
    return p.op(f"vector.contract {traits} {left}, {right}, {start} : {types}", start.type)


def contractions(p: Program) -> None:
    element, add, zero = p.pick([("i32", "addi", "0"), ("f32", "addf", "0.0")])
    type = Type((p.between(1, 3),), element)
    dot = dot_product(p, drawn(p, type), drawn(p, type), p.constant(zero, element))
    addend = p.draw("i32") if element == "i32" else p.convert("arith.sitofp", p.draw("i8"), "f32")
    flags = "fastmath<reassoc>" if element == "f32" else ""  # Sums of small whole numbers are exact in any order.
    p.observe(p.binary(add, *p.shuffled([dot, addend]), flags))


def cancelling_sums(p: Program) -> None:
    """Two large lanes cancel exactly in any order, so a small addend survives only if it is added after both."""
    type, large = Type((2,), "f32"), p.ask("same_f32", p.constant(f"{p.between(1, 9)}.0e9", "f32"))
    pair = listed(p.shuffled([large, p.op(f"arith.negf {large} : f32", "f32")]))
    lanes, zero = p.op(f"vector.from_elements {pair} : {type}", str(type)), p.constant("0.0", "f32")
    if p.chance(0.6):
        total = dot_product(p, lanes, p.constant("dense<1.0>", str(type)), zero)
    else:
        total = p.op(f"vector.reduction <add>, {lanes}, {zero} : {type} into f32", "f32")
    p.observe(p.binary("addf", *p.shuffled([total, p.draw("f32")])))


GENERATORS: dict[Generator, int] = {
    rearrangements: 110,
    transposes: 25,
    masks: 12,
    splats: 4,
    long_constants: 2,
    bit_casts: 4,
    elementwise: 8,
    reductions: 8,
    empty_masks: 1,
    contractions: 2,
    cancelling_sums: 3,
}
