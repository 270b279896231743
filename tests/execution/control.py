"""Programs over scf, cf and func. They observe values as they go, so a change of path or of order shows."""

from program import Generator, Program, Value, declared, listed, typed, types_of
from scalars import PREDICATES, compare, condition, leaf, negated

TYPES = ["i32", "i32", "i32", "i1"]


def value(p: Program, type: str) -> Value:
    if p.chance(0.25):
        return p.binary(p.pick(["addi", "subi", "xori"]), leaf(p, type), leaf(p, type))
    return (p.chance(0.7) and p.reused(type)) or leaf(p, type)


def some_types(p: Program) -> list[str]:
    return [p.pick(TYPES) for _ in range(p.between(0, 3))]


def observe_some(p: Program, values: list[Value]) -> None:
    p.observe(*(each for each in values if p.chance(0.7)))


def statements(p: Program, depth: int) -> None:
    if depth and p.chance(0.4):
        p.pick([branches, branches, *STRUCTURES])(p, depth - 1)
    if p.chance(0.5):
        p.observe(value(p, p.pick(TYPES)))


def body(p: Program, types: list[str], depth: int) -> None:
    with p.scope():
        statements(p, depth)
        p.line(f"scf.yield {typed([value(p, type) for type in types])}")


def branch(p: Program, test: Value, depth: int) -> list[Value]:
    types = some_types(p)
    with p.region_op(f"scf.if {test} -> ({listed(types)})", types) as results:
        body(p, types, depth)
        if types or p.chance(0.5):
            p.line("} else {")
            body(p, types, depth)
    return results


def branches(p: Program, depth: int = 1) -> None:
    test = condition(p)
    tests = [p.pick([test, test, negated(p, test)]) for _ in range(p.pick([0, 0, 1, 2]))]
    observe_some(p, [result for each in [test, *tests] for result in branch(p, each, depth)])


def nested_branches(p: Program, depth: int = 0) -> None:
    outer, inner, types = condition(p), condition(p), some_types(p)
    others, spare = [value(p, type) for type in types], {type: value(p, type) for type in types}
    with p.region_op(f"scf.if {outer} -> ({listed(types)})", types) as results:
        with p.region_op(f"scf.if {inner} -> ({listed(types)})", types) as nested:
            body(p, types, depth)
            p.line(f"}} else {{ scf.yield {typed(others)}")
        p.line(f"scf.yield {typed([p.pick([each, each, spare[each.type]]) for each in nested])}")
        p.line(f"}} else {{ scf.yield {typed([each if p.chance(0.8) else spare[each.type] for each in others])}")
    observe_some(p, results)


def switch(p: Program, depth: int = 1) -> None:
    flag, types = p.constant(p.between(0, 3)) if p.chance(0.3) else p.draw_between(0, 3), some_types(p)
    cases = [f"case {case}" for case in p.shuffled(range(4))[: p.between(0, 2)]] + ["default"]
    with p.region_op(f"scf.index_switch {flag} {'-> ' * bool(types)}{listed(types)} {cases[0]}", types) as results:
        body(p, types, depth)
        for case in cases[1:]:
            p.line(f"}} {case} {{")
            body(p, types, depth)
    observe_some(p, results)


def execute_region(p: Program, depth: int = 1) -> None:
    types = some_types(p)
    with p.region_op(f"scf.execute_region -> ({listed(types)}) {'no_inline' * p.chance(0.4)}", types) as results:
        if p.chance(0.4):
            graph(p)
        body(p, types, depth)
    observe_some(p, results)


def carried(p: Program) -> tuple[list[Value], str]:
    """The arguments that a loop carries, and the text that gives them their first values."""
    inits = [value(p, type) for type in some_types(p)]
    arguments = [p.fresh(init.type) for init in inits]
    return arguments, listed(f"{argument} = {init}" for argument, init in zip(arguments, inits))


def counted_loop(p: Program, depth: int = 1) -> None:
    """An i8 loop spans up to its whole range, but its last increment does not wrap."""
    type, unsigned = p.pick(["index", "i32", "i8"]), p.chance(0.25)
    least, most = (0, 255) if unsigned else (-128, 127)
    step = p.pick([1, 2, 3, 60])
    first = p.between(least + 3, most - step)
    last = min(first + p.pick([-3, 0, 1, step, step + 1, 3 * step]), most - step + 1)
    lower, upper = p.constant(first, type), p.constant(last, type)
    if type == "index" and p.chance(0.5):
        lower = p.draw_between(3, 9)
        upper = p.binary("addi", lower, p.constant(last - first), "overflow<nsw>") if last != first else lower
    stride, counter = p.constant(step, type), p.fresh(type)
    arguments, inits = carried(p)
    head = f"scf.for {'unsigned' * unsigned} {counter} = {lower} to {upper} step {stride}"
    if arguments:
        head += f" iter_args({inits}) -> ({types_of(arguments)})"
    types = [argument.type for argument in arguments]
    with p.region_op(f"{head} : {type}", types) as results, p.scope([counter, *arguments]):
        if p.chance(0.5):
            p.observe(counter)
        body(p, types, depth)
    observe_some(p, results)


def while_loop(p: Program, depth: int = 0) -> None:
    """Each test draws a new number, so the loop ends."""
    before, inits = carried(p)
    permutes = p.chance(0.3)
    passed = p.shuffled(before) if permutes else [p.fresh(type) for type in ["i32", *some_types(p)]]
    types = [each.type for each in passed]
    limit, predicate = p.constant(p.between(2, 5), "i32"), p.pick([each for each in PREDICATES if each != "ne"])
    with p.region_op(f"scf.while ({inits}) : ({types_of(before)}) -> ({listed(types)})", types) as results:
        with p.scope(before):
            statements(p, depth)
            drawn = p.convert("arith.index_cast", p.draw_between(0, 7), "i32")
            test = compare(p, predicate, drawn, limit)
            if not permutes:
                passed = [drawn, *(value(p, type) for type in types[1:])]
                if p.chance(0.4):
                    guarded = branch(p, test, 0)
                    passed = [p.pick([each, *(g for g in guarded * 3 if g.type == each.type)]) for each in passed]
            p.line(f"scf.condition({test}) {typed(passed)}")
        after = [p.fresh(type) for type in types]
        p.line(f"}} do {{ ^body({declared(after)}):")
        with p.scope(after):
            observe_some(p, after)
            if not permutes and p.chance(0.5):
                p.observe(compare(p, p.pick([predicate, p.pick(PREDICATES)]), after[0], limit))
            body(p, [each.type for each in before], depth)
    observe_some(p, results)


def dimensions(p: Program, literal: float) -> tuple[list[Value], str]:
    count = p.between(1, 2)
    lower, steps = [p.between(0, 3) for _ in range(count)], [p.between(1, 3) for _ in range(count)]
    upper = [first + p.pick([0, 1, 1, step, step + 1, 4]) for first, step in zip(lower, steps)]
    lists = [listed(n if p.chance(literal) else p.index(n) for n in numbers) for numbers in (lower, upper, steps)]
    counters = [p.fresh("index") for _ in range(count)]
    return counters, f"({listed(counters)}) = ({lists[0]}) to ({lists[1]}) step ({lists[2]})"


def parallel_loop(p: Program, depth: int = 1) -> None:
    """The lowered loop runs in order, and the rules keep that order."""
    (outer, head), (inner, inner_head) = dimensions(p, 0), dimensions(p, 0)
    if p.chance(0.5):
        with p.region_op(f"scf.parallel {head}"), p.region_op(f"scf.parallel {inner_head}"):
            p.observe(*outer, *inner)
        return
    with p.region_op(f"scf.parallel {head} init ({leaf(p, 'index')}) -> index", ["index"]) as results:
        term, pair = p.binary("addi", outer[0], outer[-1]), [p.fresh("index"), p.fresh("index")]
        with p.region_op(f"scf.reduce({term} : index)"):
            p.line(f"^combine({declared(pair)}):")
            p.line(f"scf.reduce.return {p.binary('addi', *pair)} : index")
    p.observe(*results)


def forall_loop(p: Program, depth: int = 1) -> None:
    counters, head = dimensions(p, 0.5)
    mapping = f"{{mapping = [{listed(f'#gpu.thread<{axis}>' for axis in 'xy'[: len(counters)])}]}}"
    with p.region_op(f"scf.forall {head}", tail=mapping * p.chance(0.3)):
        p.observe(*counters)


def graph(p: Program) -> None:
    """Blocks that end in the last. An edge goes back only on a newly drawn condition, so every cycle is left."""
    flag = p.constant(p.between(0, 3), "i32") if p.chance(0.2) else p.draw("i32")
    tests = [condition(p), p.draw("i1")]
    count = p.between(2, 6)
    labels = [f"^b{p.fresh('').name[2:]}" for _ in range(count + 1)]
    arguments = [[], *([p.fresh(type) for type in some_types(p)[:2]] for _ in range(count))]

    def edge(least: int, most: int) -> str:
        target = min(p.between(least, most), p.between(least, most))
        passed = [p.reused(each.type) or leaf(p, each.type) for each in arguments[target]]
        return f"{labels[target]}({typed(passed)})" if passed else labels[target]

    for block in range(count):
        if block:
            p.line(f"{labels[block]}({declared(arguments[block])}):")
        with p.scope(arguments[block]):
            if p.chance(0.6):
                p.observe(value(p, p.pick(TYPES)))
            kind = p.between(0, 9)
            if kind < 3:
                p.line(f"cf.br {edge(block + 1, count)}")
            elif kind == 3 and block:
                p.line(f"cf.cond_br {p.draw('i1')}, {edge(1, block)}, {edge(block + 1, count)}")
            elif kind < 7:
                p.line(f"cf.cond_br {p.pick(tests)}, {edge(block + 1, count)}, {edge(block + 1, count)}")
            else:  # The runner crashes on a switch with no case.
                cases = ["default", *p.shuffled(range(4))[: p.between(1, 3)]]
                p.line(f"cf.switch {flag} : i32, [{listed(f'{case}: {edge(block + 1, count)}' for case in cases)}]")
    p.line(f"{labels[count]}({declared(arguments[count])}):")
    p.visible += arguments[count]
    observe_some(p, arguments[count])


def never_taken(p: Program) -> None:
    true = p.constant(1, "i1") if p.chance(0.3) else compare(p, "ne", p.hidden(1), p.hidden(0))
    p.line(
        f'cf.assert {true}, "holds"' if p.chance(0.5) else f"cf.cond_br {true}, ^on, ^off\n^off: ub.unreachable\n^on:"
    )
    p.observe(true)


def indirect_call(p: Program) -> None:
    callee = p.op("func.constant @same_index : (index) -> index", "(index) -> index", False)
    p.observe(p.op(f"func.call_indirect {callee}({leaf(p, 'index')}) : {callee.type}", "index"))


STRUCTURES = [nested_branches, switch, execute_region, counted_loop, while_loop]
GENERATORS: dict[Generator, int] = {
    branches: 20,
    nested_branches: 8,
    switch: 8,
    execute_region: 8,
    counted_loop: 20,
    while_loop: 15,
    parallel_loop: 6,
    forall_loop: 6,
    graph: 30,
    never_taken: 4,
    indirect_call: 1,
}
