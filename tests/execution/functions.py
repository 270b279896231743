"""Programs for the passes beside canonicalization: calls to inline, invariants to hoist and casts to reconcile."""

from program import Generator, Program, Value
from scalars import condition, leaf

SIGNATURE = "(i32, i32) -> i32"
BODIES = [
    """%r = arith.subi %a, %b : i32
    func.call @observe_i32(%r) : (i32) -> ()
    return %r : i32""",
    """%less = arith.cmpi slt, %a, %b : i32
    cf.cond_br %less, ^early, ^late(%b : i32)
    ^early:
    return %a : i32
    ^late(%c: i32):
    %r = func.call @EARLIER(%c, %a) : (i32, i32) -> i32
    return %r : i32""",
    """%x = func.call @EARLIER(%b, %a) : (i32, i32) -> i32
    %r = func.call @EARLIER(%x, %b) : (i32, i32) -> i32
    return %r : i32""",
    """%mask = arith.constant 3 : i32
    %one = arith.constant 1 : i32
    %low = arith.andi %a, %mask : i32
    %more = arith.cmpi ugt, %low, %one : i32
    %r = scf.if %more -> i32 {
      %less = arith.subi %low, %one : i32
      %x = func.call @SELF(%less, %b) : (i32, i32) -> i32
      %y = arith.addi %x, %a : i32
      scf.yield %y : i32
    } else {
      scf.yield %b : i32
    }
    return %r : i32""",
]


def define_helpers(p: Program) -> list[str]:
    """Each may call an earlier one, or itself."""
    names: list[str] = []
    for number in range(p.between(1, 4)):
        name = f"helper{p.seed}_{number}"
        body = p.pick(BODIES).replace("EARLIER", p.pick(names)).replace("SELF", name) if names else BODIES[0]
        p.globals.append(f"func.func {p.pick(['private', ''])} @{name}(%a: i32, %b: i32) -> i32 {{\n{body}\n}}")
        names.append(name)
    return names


def call_helper(p: Program, name: str) -> None:
    arguments = f"({p.reused('i32') or leaf(p, 'i32')}, {leaf(p, 'i32')}) : {SIGNATURE}"
    if p.chance(0.2):
        callee = p.op(f"func.constant @{name} : {SIGNATURE}", SIGNATURE, False)
        p.observe(p.op(f"func.call_indirect {callee}{arguments}", "i32"))
    else:
        p.observe(p.op(f"func.call @{name}{arguments}", "i32"))


def loop_head(p: Program, trips: Value) -> str:
    if p.chance(0.3):
        return f"affine.for {p.fresh('index')} = 0 to {p.between(0, 2)}"
    return f"scf.for {p.fresh('index')} = {p.constant(0)} to {trips} step {p.constant(1)}"


def calls(p: Program) -> None:
    names = define_helpers(p)
    for _ in range(p.between(1, 3)):
        if p.chance(0.5):
            call_helper(p, p.pick(names))
            continue
        head = p.pick([f"scf.if {condition(p)}", "scf.execute_region", loop_head(p, p.draw_between(0, 2))])
        with p.region_op(head):
            call_helper(p, p.pick(names))
            p.line("affine.yield" if head.startswith("affine") else "scf.yield")


def stack_frame(p: Program) -> None:
    """The buffers of all trips together would be noticed."""
    p.globals.append(f"""func.func private @frame{p.seed}(%i: index, %a: i32) {{
    %m = memref.alloca() : memref<8192xi32>
    memref.store %a, %m[%i] : memref<8192xi32>
    %j = func.call @same_index(%i) : (index) -> index
    %b = memref.load %m[%j] : memref<8192xi32>
    func.call @observe_i32(%b) : (i32) -> ()
    return
    }}""")
    counter = p.fresh("index")
    with p.region_op(f"scf.for {counter} = {p.constant(0)} to {p.hidden(8)} step {p.constant(1)}"):
        p.line(f"func.call @frame{p.seed}({counter}, {leaf(p, 'i32')}) : (index, i32) -> ()")
    p.call("observe_stack")


def guarded_division(p: Program) -> None:
    """The loop does not run if the divisor is zero."""
    divisor, dividend = p.draw_between(0, 2), p.draw_between(0, 99)
    with p.region_op(f"scf.for {p.fresh('index')} = {p.constant(0)} to {divisor} step {p.constant(1)}"):
        by = p.pick([divisor, divisor, p.constant(3)])
        divisions = ["divui", "divsi", "remui", "remsi", "floordivsi", "ceildivui", "ceildivsi"]
        texts = [f"arith.{name} {dividend}, {by} : index" for name in divisions]
        texts += [f"index.{name} {dividend}, {by}" for name in ("divu", "rems")]
        p.observe(p.binary("addi", p.op(p.pick(texts), "index"), p.binary("muli", dividend, divisor)))


def invariant_address(p: Program) -> None:
    cell, amount = p.op("memref.alloca() : memref<i32>", "memref<i32>", False), leaf(p, "i32")
    p.line(f"memref.store {amount}, {cell}[] : {cell.type}")
    with p.region_op(loop_head(p, p.draw_between(0, 3))), p.region_op(loop_head(p, p.draw_between(0, 3))):
        total = p.binary("addi", p.op(f"memref.load {cell}[] : {cell.type}", "i32"), p.binary("muli", amount, amount))
        p.line(f"memref.store {total}, {cell}[] : {cell.type}")
    p.observe(p.op(f"memref.load {cell}[] : {cell.type}", "i32"))


def cast_chain(p: Program) -> None:
    values = [leaf(p, "i32"), leaf(p, "i32")]
    for types in [*(p.pick([["i64"], ["f32", "i8"], ["i32", "i32"]]) for _ in range(p.between(1, 3))), ["i32", "i32"]]:
        names, old = ", ".join(map(str, values)), ", ".join(value.type for value in values)
        values = p.results(f"builtin.unrealized_conversion_cast {names} : {old} to {', '.join(types)}", types, False)
    p.observe(*values)


GENERATORS: dict[Generator, int] = {
    calls: 120,
    stack_frame: 4,
    guarded_division: 40,
    invariant_address: 15,
    cast_chain: 15,
}
