"""Programs in the llvm dialect."""

from program import Generator, Program, Value, declared, typed

PAIR = "!llvm.struct<(i32, i64)>"
ROW = "!llvm.array<2 x struct<(i32, i64)>>"
MEMBERS = {f"!llvm.struct<(i32, {ROW}, {PAIR})>": ["i32", ROW, PAIR], ROW: [PAIR, PAIR], PAIR: ["i32", "i64"]}


def constant(p: Program, number: int, type: str) -> Value:
    """Lowering leaves many constants whose attribute is an index."""
    return p.op(f"llvm.mlir.constant({number} : {p.pick([type, 'index'])}) : {type}", type)


def place(p: Program, type: str) -> tuple[list[int], str]:
    position: list[int] = []
    while type in MEMBERS and (not position or p.chance(0.6)):
        position.append(p.between(0, len(MEMBERS[type]) - 1))
        type = MEMBERS[type][position[-1]]
    return position, type


def built(p: Program, type: str) -> Value:
    if type not in MEMBERS:
        return p.draw(type)
    listed = type == PAIR and p.chance(0.5)
    source = f"constant([{p.between(-9, 9)} : i32, {p.between(-9, 9)} : i64])" if listed else "zero"
    whole = p.op(f"llvm.mlir.{source} : {type}", type)
    for _ in range(p.between(0, 3)):
        position, member = place(p, type)
        whole = p.op(f"llvm.insertvalue {built(p, member)}, {whole}{position} : {type}", type)
    return whole


def aggregates(p: Program) -> None:
    whole = built(p, p.pick(list(MEMBERS)))
    for _ in range(3):
        value = whole
        while value.type in MEMBERS:
            position, member = place(p, value.type)
            value = p.op(f"llvm.extractvalue {value}{position} : {value.type}", member)
        p.observe(value)


def numbers(p: Program) -> None:
    type = p.pick(["i8", "i16", "i32"])
    left, right = constant(p, p.between(-128, 127), type), constant(p, p.between(0, 7), type)
    p.observe(p.op(f"llvm.{p.pick(['shl', 'or'])} {left}, {right} : {type}", type), p.convert("llvm.zext", left, "i64"))
    value = p.draw("i32")
    p.observe(p.op(f'llvm.icmp "{p.pick(["eq", "ne", "ule"])}" {value}, {value} : i32', "i1"))
    lanes = [p.convert("llvm.bitcast", each, "vector<1xi32>") for each in (value, p.draw("i32"))]
    value = p.op(f"llvm.shufflevector {lanes[0]}, {lanes[1]} [{p.between(0, 1)}] : vector<1xi32>", "vector<1xi32>")
    p.observe(p.convert("llvm.bitcast", p.convert("llvm.bitcast", value, "vector<2xi16>"), "i32"))


def addresses(p: Program) -> None:
    base = p.op(f"llvm.alloca {constant(p, 1, 'i32')} x {ROW} : (i32) -> !llvm.ptr", "!llvm.ptr")
    null = p.op("llvm.mlir.zero : !llvm.ptr", "!llvm.ptr")
    left, right = p.shuffled([base, null])
    p.observe(p.op(f'llvm.icmp "{p.pick(["eq", "ne"])}" {left}, {right} : !llvm.ptr', "i1"))
    indices = [
        constant(p, p.between(-2, 2), p.pick(["i8", "i64"])) if p.chance(0.7) else p.draw("i16")
        for _ in range(p.between(1, 2))
    ]
    names, types = typed(indices).split(" : ")
    moved = p.op(f"llvm.getelementptr {base}[{names}] : (!llvm.ptr, {types}) -> !llvm.ptr, {ROW}", "!llvm.ptr")
    moved = p.convert("llvm.addrspacecast", p.convert("llvm.addrspacecast", moved, "!llvm.ptr<1>"), "!llvm.ptr")
    p.observe(p.binary("subi", p.convert("llvm.ptrtoint", moved, "i64"), p.convert("llvm.ptrtoint", base, "i64")))


def branches(p: Program) -> None:
    """A join, of whose arguments only some are observed."""
    values, arguments = [p.draw("i32") for _ in range(3)], [p.fresh("i32") for _ in range(3)]
    edges = [f"^join({typed(p.shuffled(values))})" for _ in range(3)]
    if p.chance(0.5):
        p.line(f"llvm.cond_br {p.draw('i1')}, {edges[0]}, ^detour")
    else:
        p.line(f"llvm.switch {p.draw('i8')} : i8, {edges[0]} [0: ^detour, -1: {edges[1]}]")
    p.line(f"^detour:\nllvm.br {edges[2]}")
    p.line(f"^join({declared(arguments)}):")
    p.observe(*(each for each in arguments if p.chance(0.5)))


GENERATORS: dict[Generator, int] = {aggregates: 12, numbers: 4, addresses: 5, branches: 4}
