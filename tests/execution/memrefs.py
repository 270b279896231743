"""Programs over memref. The generator knows the real layout of each view, and stays within its bounds."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import pairwise
from math import prod

from program import Generator, Program, Value, listed

Known = int | None  # What a type says of a number.


def spelled(number: Known) -> str:
    return "?" if number is None else str(number)


def product(*numbers: Known) -> Known:
    return 0 if 0 in numbers else None if None in numbers else prod(n for n in numbers if n is not None)


def row_major(sizes: list[Known]) -> list[Known]:
    return [product(*sizes[i + 1 :]) for i in range(len(sizes))]


@dataclass(frozen=True)
class View:
    name: str
    sizes: list[int]
    numbers: list[int]  # The offset, and then the strides.
    shape: list[Known]
    layout: list[Known] | None = None  # Like `numbers`; None is the identity.

    @property
    def type(self) -> str:
        shape = "".join(f"{spelled(size)}x" for size in self.shape)
        if self.layout is None:
            return f"memref<{shape}i32>"
        offset, *strides = map(spelled, self.layout)
        return f"memref<{shape}i32, strided<[{listed(strides)}], offset: {offset}>>"

    @property
    def value(self) -> Value:
        return Value(self.name, self.type)

    @property
    def known(self) -> list[Known]:
        return [0, *row_major(self.shape)] if self.layout is None else self.layout


def made(p: Program, text: str, view: View) -> View:
    """The text ends where the type of the result goes."""
    return replace(view, name=p.op(f"{text} {view.type}", view.type).name)


def plain(sizes: list[int], shape: list[Known]) -> View:
    return View("", sizes, [0, *(prod(sizes[i + 1 :]) for i in range(len(sizes)))], shape)


def blurred(p: Program, numbers: list[int] | list[Known], probability: float) -> list[Known]:
    return [None if p.chance(probability) else number for number in numbers]


def mixed(p: Program, numbers: list[int], known: list[Known]) -> str:
    return listed(p.index(number) if static is None else number for number, static in zip(numbers, known))


def dynamic_sizes(p: Program, view: View) -> str:
    return listed(p.index(size) for size, static in zip(view.sizes, view.shape) if static is None)


def some_sizes(p: Program) -> list[int]:
    return [p.pick([1, 2, 3, 4, 4, 6]) for _ in range(p.pick([1, 1, 2, 2, 3]))]


def allocation(p: Program, name: str, sizes: list[int], dynamic: float) -> View:
    view = plain(sizes, blurred(p, sizes, dynamic))
    return made(p, f"memref.{name}({dynamic_sizes(p, view)}) :", view)


def on_memory(p: Program, function: str, value: Value, words: int) -> None:
    address = p.op(f"memref.extract_aligned_pointer_as_index {value} : {value.type} -> index", "index", False)
    p.visible.remove(address)  # It changes from run to run.
    p.call(function, address, p.constant(words, shield=False))


def buffer(p: Program, sizes: list[int], dynamic: float = 0) -> View:
    view = allocation(p, "alloca", sizes, dynamic)
    on_memory(p, "draw_memory", view.value, prod(sizes))
    return view


def observe_buffer(p: Program, view: View) -> None:
    on_memory(p, "observe_memory", view.value, prod(view.sizes))


def cast(p: Program, view: View, target: View) -> View:
    return made(p, f"memref.cast {view.value} : {view.type} to", target)


def relaxed(p: Program, view: View, layout: bool = True) -> View:
    """A cast that mostly forgets numbers, and sometimes learns them."""
    target = replace(view, shape=blurred(p, view.sizes if p.chance(0.3) else view.shape, 0.6))
    if layout and (view.layout or p.chance(0.3)):
        target = replace(target, layout=blurred(p, view.known, 0.5))
    return cast(p, view, target)


def subview(p: Program, view: View) -> View:
    whole, dynamic = p.chance(0.35), p.pick([0, 0, 0.4])
    starts = [0 if whole else p.between(0, size - 1) for size in view.sizes]
    steps = [1 if whole else p.pick([1, 1, 2]) for _ in view.sizes]
    sizes = [n if whole else p.between(1, (n - 1 - a) // s + 1) for n, a, s in zip(view.sizes, starts, steps)]
    known = [blurred(p, numbers, dynamic) for numbers in (starts, sizes, steps)]
    lists = "".join(f"[{mixed(p, *each)}]" for each in zip((starts, sizes, steps), known))
    terms = [view.known[0], *map(product, known[0], view.known[1:])]
    offset = None if None in terms else sum(term or 0 for term in terms)
    kept = [i for i, size in enumerate(known[1]) if size != 1] if p.chance(0.3) else []
    kept = kept or list(range(len(sizes)))
    numbers = [view.numbers[0] + sum(a * b for a, b in zip(starts, view.numbers[1:]))]
    numbers += [view.numbers[1 + i] * steps[i] for i in kept]
    layout = [offset, *(product(view.known[1 + i], known[2][i]) for i in kept)]
    target = View("", [sizes[i] for i in kept], numbers, [known[1][i] for i in kept], layout)
    if target.shape == view.shape and layout == view.known:
        target = replace(target, layout=view.layout)
    return made(p, f"memref.subview {view.value}{lists} : {view.type} to", target)


def transposed(p: Program, view: View) -> View:
    order = p.shuffled(range(len(view.sizes)))
    rows = [0, *(1 + i for i in order)]
    sizes, shape = [view.sizes[i] for i in order], [view.shape[i] for i in order]
    target = View("", sizes, [view.numbers[i] for i in rows], shape, [view.known[i] for i in rows])
    permutation = f"({listed(f'd{i}' for i in sorted(order))}) -> ({listed(f'd{i}' for i in order)})"
    return made(p, f"memref.transpose {view.value} {permutation} : {view.type} to", target)


def reinterpreted(p: Program, view: View, source: Value | None = None) -> View:
    """The same elements, or those at the start of the buffer."""
    source, dynamic = source or view.value, p.pick([0, 0.5])
    numbers = [p.pick([0, view.numbers[0]]), *view.numbers[1:]]
    target = View("", view.sizes, numbers, blurred(p, view.sizes, dynamic), blurred(p, numbers, dynamic))
    offset, strides = mixed(p, numbers[:1], target.known), mixed(p, numbers[1:], target.known[1:])
    lists = f"offset: [{offset}], sizes: [{mixed(p, view.sizes, target.shape)}], strides: [{strides}]"
    if view.layout is None and target.known == [0, *row_major(target.shape)] and not dynamic:
        target = replace(target, layout=None)
    return made(p, f"memref.reinterpret_cast {source} to {lists} : {source.type} to", target)


def metadata(p: Program, view: View) -> list[Value]:
    types = ["memref<i32>", *["index"] * (1 + 2 * len(view.sizes))]
    return p.results(f"memref.extract_strided_metadata {view.value} : {view.type} -> {listed(types)}", types)


def rebuilt(p: Program, view: View) -> View:
    base, offset, *numbers = metadata(p, view)
    if p.chance(0.5):
        return reinterpreted(p, view, base)
    rank = len(view.sizes)
    lists = f"offset: [{offset}], sizes: [{listed(numbers[:rank])}], strides: [{listed(numbers[rank:])}]"
    target = replace(view, shape=[None] * rank, layout=[None] * (rank + 1))
    return made(p, f"memref.reinterpret_cast {base} to {lists} : {base.type} to", target)


def use(p: Program, view: View) -> None:
    place = f"{view.value}[{listed(p.draw_between(0, size - 1) for size in view.sizes)}]"
    kind = p.between(0, 9)
    if kind < 4:
        p.observe(p.op(f"memref.load {place} : {view.type}", "i32"))
    elif kind < 8:
        p.line(f"memref.store {p.draw('i32')}, {place} : {view.type}")
    else:
        p.line(f"memref.prefetch {place}, read, locality<1>, data : {view.type}" * (kind == 8))
        p.observe(p.op(f"memref.atomic_rmw addi {p.draw('i32')}, {place} : (i32, {view.type}) -> i32", "i32"))
    if p.chance(0.4):
        p.observe(
            p.op(f"memref.dim {view.value}, {p.constant(p.between(0, len(view.sizes) - 1))} : {view.type}", "index")
        )
    if p.chance(0.25):  # The stride of a dimension of 1 means nothing.
        _, offset, *numbers = metadata(p, view)
        strides = [stride for stride, size in zip(numbers[len(view.sizes) :], view.sizes) if size > 1]
        p.observe(offset, numbers[0], *strides)


def views(p: Program) -> None:
    view = base = buffer(p, some_sizes(p), 0.2)
    favourite = p.pick([subview, subview, transposed, reinterpreted, relaxed])
    for _ in range(p.between(1, 3)):
        view = p.pick([favourite, favourite, favourite, subview, relaxed, relaxed, rebuilt])(p, view)
    use(p, view)
    observe_buffer(p, base)


def reshapes(p: Program) -> None:
    """Each shape groups the same factors, and the groups of neighbouring shapes nest."""
    factors = [p.pick([1, 2, 2, 3]) for _ in range(p.between(2, 4))]
    unknown = p.between(0, 7)  # The lowering crashes on a group with two dynamic sizes.
    known = [None if i == unknown else factor for i, factor in enumerate(factors)]

    def grouped(cuts: list[int]) -> View:
        groups = list(pairwise([0, *cuts, len(factors)]))
        return plain([prod(factors[a:b]) for a, b in groups], [product(*known[a:b]) for a, b in groups])

    cuts = [i for i in range(1, len(factors)) if p.chance(0.5)]
    view = base = buffer(p, grouped(cuts).sizes)
    if view.shape != grouped(cuts).shape:
        view = cast(p, view, grouped(cuts))
    for _ in range(p.between(1, 3)):
        expands = p.chance(1 - len(cuts) / (len(factors) - 1))
        pool = [i for i in range(1, len(factors)) if (i in cuts) != expands]
        others = sorted(set(cuts) ^ set(p.shuffled(pool)[: p.between(1, 2)]))
        fine, coarse = (others, cuts) if expands else (cuts, others)
        edges = [0, *(fine.index(cut) + 1 for cut in coarse), len(fine) + 1]
        groups, target = [list(range(a, b)) for a, b in pairwise(edges)], grouped(others)
        shape = f"output_shape [{mixed(p, target.sizes, target.shape)}]" if expands else ""
        name = "expand_shape" if expands else "collapse_shape"
        view, cuts = made(p, f"memref.{name} {view.value} {groups} {shape} : {view.type} into", target), others
    use(p, view)
    observe_buffer(p, base)


def byte_views(p: Program) -> None:
    base = source = p.op("memref.alloca() {alignment = 4} : memref<1024xi8>", "memref<1024xi8>")
    on_memory(p, "draw_memory", base, 256)
    if p.chance(0.3):
        source = p.op(f"memref.view {base}[{p.constant(p.pick([0, 0, 4]))}][] : {base.type} to {base.type}", base.type)
    if p.chance(0.5):
        source = p.convert("memref.cast", source, "memref<?xi8>")
    sizes = some_sizes(p)
    view = plain(sizes, blurred(p, sizes, 0.5))
    use(
        p,
        made(
            p,
            f"memref.view {source}[{p.index(4 * p.between(0, 9))}][{dynamic_sizes(p, view)}] : {source.type} to",
            view,
        ),
    )
    on_memory(p, "observe_memory", base, 256)


def copies(p: Program) -> None:
    sizes = some_sizes(p)
    bases = [buffer(p, sizes), buffer(p, sizes)]
    source, target = (relaxed(p, base) if p.chance(0.6) else base for base in bases)
    target = source if p.chance(0.3) else target
    p.line(f"memref.copy {source.value}, {target.value} : {source.type} to {target.type}")
    for base in bases:
        observe_buffer(p, base)


def heap(p: Program) -> None:
    size = p.between(1, 4)
    view = allocation(p, "alloc", [size], 0.5)
    if p.chance(0.4):
        view = made(p, f"memref.realloc {view.value} : {view.type} to", plain([size + 1], [size + 1]))
    place = f"{view.value}[{p.constant(size - 1)}] : {view.type}"
    p.line(f"memref.store {p.draw('i32')}, {place}")
    if p.chance(0.5):
        p.observe(p.op(f"memref.load {place}", "i32"))
        view = relaxed(p, view, layout=False)
    p.line(f"memref.dealloc {view.value} : {view.type}")


def scopes(p: Program) -> None:
    if p.chance(0.4):
        outer, stored = buffer(p, [2]), p.draw("i32")
        with p.region_op("memref.alloca_scope"):
            p.line(f"memref.store {stored}, {outer.value}[{p.constant(1)}] : {outer.type}")
        observe_buffer(p, outer)
    with p.region_op(f"scf.if {p.draw('i1')}"):
        with p.region_op("memref.alloca_scope"):
            view = buffer(p, [2], 0.3) if p.chance(0.7) else allocation(p, "alloca", [2], 0)
            p.line(f"memref.store {p.draw('i32')}, {view.value}[{p.constant(1)}] : {view.type}")
            p.observe(
                p.op(f"memref.load {view.value}[{p.constant(1)}] : {view.type}", "i32")
                if p.chance(0.7)
                else p.draw("i8")
            )
        if p.chance(0.3):
            p.observe(p.draw("i8"))


def stack_depth(p: Program) -> None:
    """A loop, a scope and perhaps a test, nested in any order, around an alloca that would add up to a deep stack."""
    zero, one, trips, test = p.constant(0), p.constant(1), p.index(8), p.draw("i1")
    counter = p.fresh("index")
    loops = [f"scf.for {counter} = {zero} to {trips} step {one}", f"affine.for {counter} = 0 to 8"]
    loops += [f"scf.parallel ({counter}) = ({zero}) to ({trips}) step ({one})", f"scf.forall ({counter}) in (8)"]
    words, size = p.pick([(1024, "{}"), (8192, "{}"), (8192, "?")])
    type, operand = f"memref<{size.format(words)}xi32>", p.index(words) if size == "?" else ""
    heads = p.shuffled([p.pick(loops), "memref.alloca_scope", *[f"scf.if {test}"] * p.between(0, 1)])
    with ExitStack() as regions:
        regions.enter_context(p.region_op(f"scf.for {p.fresh('index')} = {zero} to {p.hidden(8)} step {one}"))
        for head in heads:
            regions.enter_context(p.region_op(head))
        on_memory(p, "draw_memory", p.op(f"memref.alloca({operand}) : {type}", type), 1)
    p.call("observe_stack")


def guarded_alloca(p: Program) -> None:
    """Only a small buffer goes on the stack."""
    words = p.pick([p.hidden(1 << 16), p.hidden(4), p.constant(1 << 16)])
    fits = p.op(f"arith.cmpi ult, {words}, {p.hidden(1024)} : index", "i1")
    with p.region_op(f"scf.if {fits}"):
        with p.region_op("memref.alloca_scope"):
            on_memory(p, "draw_memory", p.op(f"memref.alloca({words}) : memref<?xi32>", "memref<?xi32>"), 1)
        p.line("} else {")
        p.call("observe_stack")


def outgrown_buffer(p: Program) -> None:
    """The buffer is large enough for the runtime to notice a leak."""
    old = allocation(p, "alloc", [1 << 14], 0)
    on_memory(p, "draw_memory", old.value, 1)
    new = made(p, f"memref.realloc {old.value} : {old.type} to", plain([1 << 15], [1 << 15]))
    p.line(f"memref.dealloc {new.value} : {new.type}")


def repeated_loads(p: Program) -> None:
    """Equal loads, with stores through an alias and whole regions between them, for CSE to merge or not."""
    base, places = buffer(p, [2]), [p.constant(0), p.draw_between(0, 1)]
    aliases, total = [base, base, reinterpreted(p, base)], p.draw("i32")
    test, bounds = p.draw("i1"), [p.constant(number) for number in (0, 2, 1)]

    def accumulated(stores: bool) -> Value:
        view = p.pick(aliases)
        place = f"{view.value}[{p.pick(places)}] : {view.type}"
        result = p.binary("addi", total, p.op(f"memref.load {place}", "i32"))
        p.line(f"memref.store {result}, {place}" * stores)
        return result

    for _ in range(p.between(2, 5)):
        if p.chance(0.25):
            loop = f"scf.for {p.fresh('index')} = {bounds[0]} to {bounds[1]} step {bounds[2]}"
            with p.region_op(p.pick([f"scf.if {test}", loop])):
                accumulated(True)
        else:
            total = accumulated(p.chance(0.3))
    p.observe(total)
    observe_buffer(p, base)


def annotations(p: Program) -> None:
    view = buffer(p, some_sizes(p))
    value, kind = view.value, p.between(0, 2)
    if kind == 0:
        for _ in range(2):
            value = p.op(f"memref.assume_alignment {value}, {p.pick([2, 4, 4])} : {view.type}", view.type)
    elif kind == 1:
        for type in p.pick([[view.type], [view.type.replace(">", ", 1>"), view.type]]):
            value = p.convert("memref.memory_space_cast", value, type)
    p.observe(p.op(f"memref.rank {value} : {view.type}", "index"))
    use(p, replace(view, name=value.name))


def reshaped_size(p: Program) -> None:
    view, shape = buffer(p, [12]), p.op("memref.alloca() : memref<2xindex>", "memref<2xindex>")
    for position, size in enumerate(p.pick([(3, 4), (6, 2)])):
        p.line(f"memref.store {p.index(size)}, {shape}[{p.constant(position)}] : {shape.type}")
    position, type = p.index(p.between(0, 1)), "memref<?x?xi32>"
    reshaped = p.op(f"memref.reshape {view.value}({shape}) : ({view.type}, {shape.type}) -> {type}", type)
    p.line(f"memref.store {p.constant(99)}, {shape}[{position}] : {shape.type}")
    p.observe(p.op(f"memref.dim {reshaped}, {position} : {type}", "index"))


GENERATORS: dict[Generator, int] = {
    views: 35,
    reshapes: 20,
    byte_views: 4,
    copies: 3,
    heap: 5,
    scopes: 3,
    stack_depth: 6,
    guarded_alloca: 2,
    outgrown_buffer: 1,
    repeated_loads: 8,
    annotations: 3,
    reshaped_size: 1,
}
