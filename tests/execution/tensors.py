"""Programs over tensor, linalg and bufferization. The generator knows the real sizes of each tensor."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from math import prod

from memrefs import Known, blurred, mixed, product, spelled
from program import Generator, Program, Value, listed


@dataclass(frozen=True)
class Tensor:
    sizes: list[int]
    shape: list[Known]
    name: str = ""

    @property
    def type(self) -> str:
        return f"tensor<{''.join(f'{spelled(size)}x' for size in self.shape)}i32>"

    @property
    def typed(self) -> str:
        return f"{self.name} : {self.type}"


def made(p: Program, text: str, like: Tensor) -> Tensor:
    return replace(like, name=p.op(text, like.type, False).name)


def dynamic_sizes(p: Program, t: Tensor) -> str:
    return listed(p.index(size) for size, known in zip(t.sizes, t.shape) if known is None)


def cast(p: Program, t: Tensor, shape: list[Known]) -> Tensor:
    result = Tensor(t.sizes, shape)
    return made(p, f"tensor.cast {t.typed} to {result.type}", result)


def recast(p: Program, t: Tensor) -> Tensor:
    return cast(p, t, blurred(p, t.sizes, p.pick([0, 0.5, 1])))


def sometimes_recast(p: Program, t: Tensor) -> Tensor:
    return recast(p, t) if p.chance(0.3) else t


def scalar(p: Program) -> Value:
    """Fills and pads often get the same value."""
    return (p.chance(0.8) and p.reused("i32")) or p.pick([p.draw, lambda type: p.constant(7, type)])("i32")


def empty(p: Program, sizes: list[int], dynamic: float = 0.3) -> Tensor:
    t = Tensor(sizes, blurred(p, sizes, dynamic))
    return made(p, f"tensor.empty({dynamic_sizes(p, t)}) : {t.type}", t)


def filled(p: Program, init: Tensor) -> Tensor:
    return made(p, f"linalg.fill ins({scalar(p)} : i32) outs({init.typed}) -> {init.type}", init)


def with_body(p: Program, head: str, tail: str, t: Tensor, uniform: Value | None) -> Tensor:
    """A tensor.pad or generate."""
    indices = [p.fresh("index") for _ in t.sizes]
    with p.region_op(head, [t.type], tail) as [result]:
        p.line(f"^bb0({listed(f'{index}: index' for index in indices)}):")
        value = uniform or p.op(f"arith.index_cast {p.pick(indices)} : index to i32", "i32", False)
        p.line(f"tensor.yield {value} : i32")
    return replace(t, name=result.name)


def fresh(p: Program, sizes: list[int]) -> Tensor:
    static, vague, kind = Tensor(sizes, list(sizes)), Tensor(sizes, blurred(p, sizes, 0.5)), p.between(0, 8)
    if kind <= 2:
        return filled(p, empty(p, sizes))
    if kind == 3:
        return with_body(p, f"tensor.generate {dynamic_sizes(p, vague)}", f": {vague.type}", vague, None)
    if kind == 4:
        return made(p, f"tensor.splat {scalar(p)} : {static.type}", static)
    if kind == 5 and prod(sizes) <= 8:
        make = p.pick([scalar, lambda p: p.constant(p.between(0, 9), "i32")])
        return made(p, f"tensor.from_elements {listed(make(p) for _ in range(prod(sizes)))} : {static.type}", static)
    data = "".join(f"{p.between(0, 255):02X}000000" for _ in range(1 if kind == 6 else prod(sizes)))
    return made(p, f'arith.constant dense<"0x{data}"> : {static.type}', static)


def window(p: Program, t: Tensor, sizes: list[int] | None = None) -> tuple[str, Tensor]:
    """The text of a window into a tensor, and the type of its slice."""
    sizes = sizes or [size if p.chance(0.5) else p.between(1, size) for size in t.sizes]
    strides = [2 if 2 * size - 1 <= whole and p.chance(0.2) else 1 for size, whole in zip(sizes, t.sizes)]
    offsets = [p.between(0, whole - (size - 1) * step - 1) for size, whole, step in zip(sizes, t.sizes, strides)]
    dynamic = p.pick([0, 0, 0.5])
    lists = [(numbers, blurred(p, numbers, dynamic)) for numbers in (offsets, sizes, strides)]
    return " ".join(f"[{mixed(p, *each)}]" for each in lists), Tensor(*lists[1])


def sliced(p: Program, t: Tensor, place: str, part: Tensor) -> Tensor:
    return made(p, f"tensor.extract_slice {t.name}{place} : {t.type} to {part.type}", part)


def inserted(p: Program, part: Tensor, t: Tensor, place: str) -> Tensor:
    return made(p, f"tensor.insert_slice {part.name} into {t.name}{place} : {part.type} into {t.type}", t)


def slices(p: Program, t: Tensor) -> Tensor:
    place, part = window(p, t)
    for _ in range(p.between(0, 2)):
        source = sliced(p, t, place, part) if p.chance(0.3) else cast(p, fresh(p, part.sizes), part.shape)
        t = inserted(p, source, t, place)
    return sliced(p, t, place, part) if p.chance(0.6) else t


def pad(p: Program, t: Tensor) -> Tensor:
    most, dynamic = p.pick([0, 1, 1, 2]), p.pick([0, 0.5])
    low, high = ([p.between(0, most) for _ in t.sizes] for _ in "lh")
    known_low, known_high = blurred(p, low, dynamic), blurred(p, high, dynamic)
    sizes = [sum(parts) for parts in zip(t.sizes, low, high)]
    shape = [None if None in parts else size for size, *parts in zip(sizes, t.shape, known_low, known_high)]
    result = Tensor(sizes, shape)
    head = f"tensor.pad {t.name} low[{mixed(p, low, known_low)}] high[{mixed(p, high, known_high)}]"
    return with_body(p, head, f": {t.type} to {result.type}", result, scalar(p) if p.chance(0.85) else None)


def pads(p: Program, t: Tensor) -> Tensor:
    t = pad(p, t)
    if p.chance(0.5):
        return pad(p, t) if p.chance(0.6) else t
    whole = filled(p, empty(p, [size + p.pick([0, 1, size]) for size in t.sizes], 0))
    place, part = window(p, whole, t.sizes)
    return inserted(p, cast(p, t, part.shape), whole, place)


def collapse(p: Program, t: Tensor) -> Tensor:
    if len(t.sizes) < 2:
        return t
    at = p.between(0, len(t.sizes) - 2)
    groups = [[i, i + 1] if i == at else [i] for i in range(len(t.sizes)) if i != at + 1]
    sizes = [prod(t.sizes[i] for i in group) for group in groups]
    result = Tensor(sizes, [product(*(t.shape[i] for i in group)) for group in groups])
    return made(p, f"tensor.collapse_shape {t.name} {groups} : {t.type} into {result.type}", result)


def expand(p: Program, t: Tensor) -> Tensor:
    if len(t.sizes) > 3:
        return t
    at = p.between(0, len(t.sizes) - 1)
    inner = p.pick([n for n in (1, 2, 3) if t.sizes[at] % n == 0])
    groups = [[i, i + 1] if i == at else [i + (i > at)] for i in range(len(t.sizes))]
    outer = t.sizes[at] // inner
    sizes = [*t.sizes[:at], outer, inner, *t.sizes[at + 1 :]]
    result = Tensor(sizes, [*t.shape[:at], t.shape[at] and outer, inner, *t.shape[at + 1 :]])
    shape = mixed(p, sizes, result.shape)
    return made(
        p, f"tensor.expand_shape {t.name} {groups} output_shape [{shape}] : {t.type} into {result.type}", result
    )


def reshapes(p: Program, t: Tensor) -> Tensor:
    for _ in range(p.between(1, 3)):
        t = p.pick([collapse, expand])(p, t)
    return t


def reshape(p: Program, t: Tensor) -> Tensor:
    for _ in range(p.between(1, 2)):
        sizes = p.pick([t.sizes, t.sizes[::-1], [prod(t.sizes)]])
        result, kind = Tensor(sizes, blurred(p, sizes, p.pick([0, 1]))), f"tensor<{len(sizes)}xindex>"
        shape = p.op(f"tensor.from_elements {listed(map(p.index, sizes))} : {kind}", kind, False)
        t = made(p, f"tensor.reshape {t.name}({shape}) : ({t.type}, {kind}) -> {result.type}", result)
    return t


def concat(p: Program, t: Tensor) -> Tensor:
    axis = p.between(0, len(t.sizes) - 1)
    parts = [t, *(fresh(p, t.sizes) for _ in range(p.between(0, 2)))]
    sizes = [size * len(parts) if i == axis else size for i, size in enumerate(t.sizes)]
    result = Tensor(sizes, blurred(p, sizes, 0.4))
    names, types = listed(part.name for part in parts), listed(part.type for part in parts)
    return made(p, f"tensor.concat dim({axis}) {names} : ({types}) -> {result.type}", result)


def insert(p: Program, t: Tensor) -> Tensor:
    place = listed(p.index(p.between(0, size - 1)) for size in t.sizes)
    t = made(p, f"tensor.insert {scalar(p)} into {t.name}[{place}] : {t.type}", t)
    p.observe(p.op(f"tensor.extract {t.name}[{place}] : {t.type}", "i32"))
    return t


def generic(p: Program, t: Tensor) -> Tensor:
    """At times the maps reach only the diagonal. Bufferization then loses the rest of an init that is not read."""
    init, rank = sometimes_recast(p, fresh(p, t.sizes)), len(t.sizes)
    loops = 1 if len(set(t.sizes)) == 1 and p.chance(0.5) else rank
    map = f"affine_map<({listed(f'd{i}' for i in range(loops))}) -> ({listed(f'd{i % loops}' for i in range(rank))})>"
    kinds = listed(['"parallel"'] * loops)
    head = f"linalg.generic {{indexing_maps = [{map}, {map}], iterator_types = [{kinds}]}}"
    value, old = p.fresh("i32"), p.fresh("i32")
    with p.region_op(f"{head} ins({t.typed}) outs({init.typed})", [init.type], f"-> {init.type}") as [result]:
        p.line(f"^bb0({value}: i32, {old}: i32):")
        if loops < rank or p.chance(0.6):
            index = p.op(f"linalg.index {p.between(0, loops - 1)} : index", "index", False)
            value = p.binary("addi", p.binary("xori", value, old), p.convert("arith.index_cast", index, "i32"))
        p.line(f"linalg.yield {value} : i32")
    return replace(init, name=result.name)


def copy(p: Program, t: Tensor) -> Tensor:
    init = t if p.chance(0.2) else fresh(p, t.sizes)
    return made(p, f"linalg.copy ins({t.typed}) outs({init.typed}) -> {init.type}", init)


def relayouts(p: Program, t: Tensor) -> Tensor:
    for _ in range(p.between(1, 2)):
        pairs = list(zip(t.sizes, t.shape))
        if p.chance(0.6) or len(pairs) > 3:
            order = p.shuffled(range(len(pairs)))
            name, detail, pairs = "transpose", f"permutation = {order}", [pairs[i] for i in order]
        else:
            added = [p.between(0, len(pairs))] * p.chance(0.8)
            name, detail = "broadcast", f"dimensions = {added}"
            for place in added:
                pairs.insert(place, (2, 2))
        init = Tensor([size for size, _ in pairs], [known for _, known in pairs])
        init = made(p, f"tensor.empty({dynamic_sizes(p, init)}) : {init.type}", init)
        t = made(p, f"linalg.{name} ins({t.typed}) outs({init.typed}) {detail}", init)
    return t


def loop(p: Program, t: Tensor) -> Tensor:
    """At times each trip makes the tensor larger."""
    t, grows = cast(p, t, [None] * len(t.sizes)), p.chance(0.3)
    carried = replace(t, name=p.fresh(t.type).name)
    head = f"scf.for {p.fresh('index')} = {p.index(0)} to {p.index(2)} step {p.index(1)}"
    with p.region_op(f"{head} iter_args({carried.name} = {t.name}) -> ({t.type})", [t.type]) as [result]:
        text = f"tensor.concat dim(0) {carried.name}, {carried.name} : ({t.type}, {t.type}) -> {t.type}"
        next = made(p, text, t) if grows else insert(p, carried)
        copied = made(p, f"bufferization.alloc_tensor() copy({next.name}) : {t.type}", t) if grows else next
        p.line(f"scf.yield {copied.typed}")
    return recast(p, Tensor([t.sizes[0] * (4 if grows else 1), *t.sizes[1:]], t.shape, result.name))


def tiles(p: Program, t: Tensor) -> Tensor:
    """Each trip replaces one row. A loop of one trip may write the same output twice."""
    t, trips, row = sometimes_recast(p, t), p.pick([1, t.sizes[0]]), [1, *t.sizes[1:]]
    rest, index, shared = [0] * (len(row) - 1), p.fresh("index"), p.fresh(t.type)
    parts = [cast(p, fresh(p, row), blurred(p, row, 0.3)) for _ in range(p.between(0, 1 + (trips < t.sizes[0])))]
    windows = [f"[{mixed(p, row, part.shape)}] {[1] * len(row)}" for part in parts]
    with p.region_op(f"scf.forall ({index}) in ({trips}) shared_outs({shared} = {t.name}) -> ({t.type})", [t.type]) as [
        result
    ]:
        with p.region_op("scf.forall.in_parallel"):
            for offset, part, extent in zip([index, 1], parts, windows):
                place = f"[{listed([offset, *rest])}] {extent}"
                p.line(f"tensor.parallel_insert_slice {part.name} into {shared}{place} : {part.type} into {t.type}")
    return replace(t, name=result.name)


def any_layout(t: Tensor) -> str:
    return f"memref{t.type[6:-1]}, strided<[{listed('?' * len(t.sizes))}], offset: ?>>"


def through_buffer(p: Program, t: Tensor) -> Tensor:
    if p.chance(0.3):
        init = Tensor(t.sizes, blurred(p, t.sizes, 0.5))
        init = made(p, f"bufferization.alloc_tensor({dynamic_sizes(p, init)}) : {init.type}", init)
        p.observe(p.op(f"tensor.dim {init.name}, {p.constant(0)} : {init.type}", "index"))
        text = f"bufferization.materialize_in_destination {t.name} in {init.name}"
        return made(p, f"{text} : ({t.type}, {init.type}) -> {init.type}", init)
    buffer = p.op(f"bufferization.to_buffer {t.typed} to {any_layout(t)}", any_layout(t), False)
    if p.chance(0.6):
        p.observe(p.op(f"memref.dim {buffer}, {p.constant(0)} : {buffer.type}", "index"))
    return made(p, f"bufferization.to_tensor {buffer} restrict : {buffer.type} to {t.type}", t)


def into_slice(p: Program, t: Tensor) -> Tensor:
    """A vector fills a tensor, of which the start goes into another."""
    size, vector = p.between(1, t.sizes[0]), f"vector<{t.sizes[0]}xi32>"
    if len(t.sizes) > 1:
        return t
    zero, full, t = p.constant(0), fresh(p, t.sizes), recast(p, t)
    lanes = p.op(f"vector.transfer_read {t.name}[{zero}], {scalar(p)} : {t.type}, {vector}", vector)
    full = made(p, f"vector.transfer_write {lanes}, {full.name}[{zero}] : {vector}, {full.type}", full)
    length = p.hidden(size)
    part = sliced(p, full, f"[0] [{length}] [1]", Tensor([size], [None]))
    return inserted(p, part, fresh(p, t.sizes), f"[{t.sizes[0] - size}] [{length}] [1]")


def observe(p: Program, t: Tensor) -> None:
    sizes = [p.op(f"tensor.dim {t.name}, {p.constant(i)} : {t.type}", "index") for i in range(len(t.sizes))]
    p.observe(*sizes)
    if p.chance(0.1):
        p.observe(p.op(f"tensor.rank {t.typed}", "index"))
    if p.chance(0.3):
        place = listed(p.index(p.between(0, size - 1)) for size in t.sizes)
        p.observe(p.op(f"tensor.extract {t.name}[{place}] : {t.type}", "i32"))
    zero, one, indices = p.constant(0), p.constant(1), [p.fresh("index") for _ in sizes]
    memref = any_layout(t)
    buffer = p.chance(0.2) and p.op(f"bufferization.to_buffer {t.typed} to {memref}", memref, False)
    with ExitStack() as loops:
        for index, size in zip(indices, sizes):
            loops.enter_context(p.region_op(f"scf.for {index} = {zero} to {size} step {one}"))
        read = f"memref.load {buffer}" if buffer else f"tensor.extract {t.name}"
        p.observe(p.op(f"{read}[{listed(indices)}] : {memref if buffer else t.type}", "i32"))


STEPS: list[Callable[[Program, Tensor], Tensor]] = [
    *(recast, slices, slices, pads, pads, reshapes, reshapes, reshape, concat),
    *(insert, generic, generic, copy, relayouts, relayouts, loop, tiles, through_buffer, into_slice),
]


def pipelines(p: Program) -> None:
    t = fresh(p, [p.pick([1, 2, 2, 3, 4]) for _ in range(p.between(1, 2))])
    for _ in range(p.between(1, 2)):
        t = p.pick(STEPS)(p, sometimes_recast(p, t))
    observe(p, sometimes_recast(p, t))


GENERATORS: dict[Generator, int] = {pipelines: 80}
