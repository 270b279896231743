"""Programs over arith, index and math. No op gets operands that would make it undefined or poison."""

import math
import struct

from program import INTEGERS, Generator, Program, Value

PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
FLOAT_PREDICATES = [order + test for order in "ou" for test in ("eq", "ne", "lt", "le", "gt", "ge")] + ["ord", "uno"]
FAMILIES = [["addi", "subi"], ["addi", "subi", "muli"], ["andi", "ori", "xori"], ["maxsi", "maxui", "minsi", "minui"]]
DIVISIONS = ["divui", "divsi", "ceildivui", "ceildivsi", "floordivsi", "remui", "remsi"]
FLOAT_EDGES = [0.0, -0.0, 1.0, 1.0, -1.0, 0.5, 2.5, -3.5, math.inf, -math.inf, math.nan, 2.0**-149, 2.0**127]
FUNCTIONS = (
    "sqrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc"
)


def width_of(type: str) -> int:
    return 64 if type == "index" else int(type[1:])


def integer_type(p: Program) -> str:
    return p.pick([*INTEGERS, "i8", "i8", "i16", "i32", "i32", "i64", "index"])


def number(p: Program, type: str) -> int:
    half = 1 << width_of(type) - 1
    power = 1 << p.between(0, width_of(type) - 1)
    choices = [0, 1, -1, half, half - 1, p.between(-9, 9), power + p.between(-1, 1), p.between(-half, half)]
    return (p.pick(choices) + half) % (2 * half) - half


def leaf(p: Program, type: str) -> Value:
    if p.chance(0.3):
        return p.constant(float_literal(p, type) if type[0] == "f" else number(p, type), type)
    return (p.chance(0.75) and p.reused(type)) or p.draw(type)


def compare(p: Program, predicate: str, left: Value, right: Value) -> Value:
    return p.op(f"arith.cmpi {predicate}, {left}, {right} : {left.type}", "i1")


def select(p: Program, condition: Value, first: Value, second: Value) -> Value:
    return p.op(f"arith.select {condition}, {first}, {second} : {first.type}", first.type)


def negated(p: Program, value: Value) -> Value:
    return p.binary("xori", value, p.constant(-1, value.type))


def resized(p: Program, value: Value, type: str) -> Value:
    if value.type == type:
        return value
    if "index" in (value.type, type):
        return p.convert(p.pick(["arith.index_cast", "arith.index_castui"]), value, type)
    narrows = width_of(type) < width_of(value.type)
    return p.convert("arith.trunci" if narrows else p.pick(["arith.extsi", "arith.extui"]), value, type)


def condition(p: Program) -> Value:
    if p.chance(0.2):
        type = p.pick(["i8", "i32", "index"])
        return compare(p, p.pick(PREDICATES), leaf(p, type), leaf(p, type))
    return negated(p, leaf(p, "i1")) if p.chance(0.2) else leaf(p, "i1")


def related_ops(p: Program) -> None:
    type, family = integer_type(p), p.pick(FAMILIES)
    value = leaf(p, type)
    if "xori" in family and p.chance(0.4):
        value = negated(p, value)
    for _ in range(p.between(1, 4)):
        value = p.binary(p.pick(family), *p.shuffled([value, leaf(p, type)]))
    p.observe(value)


def division(p: Program) -> None:
    name = p.pick(DIVISIONS)
    # mlir-opt's expansion of floordivsi is wrong beyond 64 bits.
    type = p.pick([*INTEGERS[1 : -1 if name == "floordivsi" else None], "index"])
    divisor = number(p, type)
    p.observe(p.binary(name, leaf(p, type), p.constant(1 if divisor in (0, -1) else divisor, type)))


def division_of_product(p: Program) -> None:
    """The factors are narrow, so that the flag holds."""
    sign = p.pick("su")
    odd = p.binary("ori", p.draw("i8"), p.constant(1, "i8"))
    factor, divisor = (p.convert(f"arith.ext{sign}i", value, "i32") for value in (p.draw("i8"), odd))
    product = p.binary("muli", *p.shuffled([factor, divisor]), p.pick([f"overflow<n{sign}w>", ""]))
    p.observe(p.binary(f"div{sign}i", product, divisor))


def shift(p: Program) -> None:
    type = p.pick(INTEGERS[1:])
    narrow = p.pick(INTEGERS[: INTEGERS.index(type)])
    amount = p.pick([0, width_of(type) - width_of(narrow), p.between(0, width_of(type) - 1)])
    shifted = p.binary(p.pick(["shli", "shrui", "shrsi"]), leaf(p, type), p.constant(amount, type))
    p.observe(resized(p, shifted, p.pick([type, narrow])))


def casts(p: Program) -> None:
    value = first = leaf(p, integer_type(p))
    for _ in range(p.between(1, 3)):
        value = resized(p, value, p.pick([integer_type(p), integer_type(p), first.type, "index"]))
    p.observe(value)


def bit_casts(p: Program) -> None:
    """The bits of a NaN are not promised, so the numbers are whole."""
    size = p.pick(["32", "64"])
    value = p.convert("arith.sitofp", leaf(p, "i16"), "f" + size)
    for _ in range(p.between(1, 3)):
        value = p.convert("arith.bitcast", value, p.pick("if") + size)
    p.observe(value)


def of_extensions(p: Program) -> None:
    narrow, extension = p.pick(["i1", "i8", "i16"]), p.pick(["arith.extsi", "arith.extui"])
    left = p.convert(extension, leaf(p, narrow), "i32")
    right = p.convert(p.pick([extension, "arith.extui"]), leaf(p, narrow), "i32")
    name = p.pick(["andi", "ori", "xori", "eq", "ne", "slt", "ult"])
    p.observe(compare(p, name, left, right) if name in PREDICATES else p.binary(name, left, right))


def comparison(p: Program) -> None:
    type = integer_type(p)
    pair = p.shuffled([leaf(p, type), p.constant(number(p, type), type)])
    p.observe(compare(p, p.pick(PREDICATES), *pair))


def selection(p: Program) -> None:
    type = p.pick([integer_type(p), "i1"])
    left, right = leaf(p, type), leaf(p, type)
    test = compare(p, p.pick([*PREDICATES, "eq", "ne", "eq", "ne"]), left, right) if p.chance(0.6) else condition(p)
    if p.chance(0.3):
        left, right = p.constant(1, type), p.constant(0, type)
    value = select(p, negated(p, test) if p.chance(0.3) else test, *p.shuffled([left, right]))
    p.observe(select(p, test, *p.shuffled([value, leaf(p, type)])) if p.chance(0.4) else value)


def unchosen_poison(p: Program) -> None:
    type = integer_type(p)
    true = compare(p, "ne", p.hidden(1), p.hidden(0))
    p.observe(select(p, true, p.draw(type), p.op(f"ub.poison : {type}", type)))


def extended(p: Program) -> None:
    type, name = p.pick(INTEGERS[:-1]), p.pick(["addui", "mulsi", "mului"])
    left, right = leaf(p, type), p.constant(number(p, type), type) if p.chance(0.7) else leaf(p, type)
    suffix, high = (", i1", "i1") if name == "addui" else ("", type)
    halves = p.results(f"arith.{name}_extended {left}, {right} : {type}{suffix}", [type, high])
    p.observe(*halves[: p.pick([1, 2, 2])])


def index_constant(p: Program, value: int | None = None) -> Value:
    return p.op(f"index.constant {number(p, p.pick(['i8', 'i32', 'i64'])) if value is None else value}", "index")


def index_ops(p: Program) -> None:
    value = index_constant(p) if p.chance(0.5) else p.draw("index")
    name = p.pick(["add", "sub", "mul", "maxs", "maxu", "mins", "minu", "and", "or", "xor"])
    for _ in range(p.between(1, 2)):
        value = p.op(f"index.{name} {value}, {index_constant(p)}", "index")
    p.observe(value)


def partial_index_ops(p: Program) -> None:
    name = p.pick(["divs", "divu", "ceildivs", "ceildivu", "floordivs", "rems", "remu", "shl", "shrs", "shru"])
    right = p.between(0, 63) if name.startswith("sh") else p.pick([p.between(1, 99), p.between(-99, -2), 2**32 + 3])
    p.observe(p.op(f"index.{name} {index_constant(p)}, {index_constant(p, right)}", "index"))


def index_casts(p: Program) -> None:
    name, type = p.pick(["index.casts", "index.castu"]), p.pick(INTEGERS)
    p.observe(p.convert(name, leaf(p, type), "index") if p.chance(0.6) else p.convert(name, index_constant(p), type))


def index_comparison(p: Program) -> None:
    left, right = leaf(p, "index"), index_constant(p) if p.chance(0.7) else leaf(p, "index")
    if name := p.pick(["", "", "sub", "sub", "mins", "minu", "maxs", "maxu"]):
        left = p.op(f"index.{name} {left}, {right}", "index")
        right = index_constant(p, 0 if name == "sub" else None)
    left, right = p.shuffled([left, right])
    p.observe(p.op(f"index.cmp {p.pick([*PREDICATES, 'eq', 'ne'])}({left}, {right})", "i1"))


def integer_functions(p: Program) -> None:
    type, name = p.pick(["i8", "i16", "i32", "i64"]), p.pick(["absi", "ctlz", "cttz", "ctpop", "ipowi"])
    base = number(p, type)
    operands = str(p.constant(base, type))
    if name == "ipowi":
        operands += f", {p.constant(p.between(-3 if base else 0, 40), type)}"
    p.observe(p.op(f"math.{name} {operands} : {type}", type))


def float_literal(p: Program, type: str, value: float | None = None) -> str:
    if value is None:
        value = p.pick(FLOAT_EDGES) if p.chance(0.7) else p.random.uniform(-1, 1) * 2.0 ** p.between(-9, 30)
    return "0x" + struct.pack(">f" if type == "f32" else ">d", value).hex()


def float_type(p: Program) -> str:
    return p.pick(["f32", "f64"])


def float_arithmetic(p: Program) -> None:
    type, name = (
        float_type(p),
        p.pick(["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"]),
    )
    left = leaf(p, type)
    right = p.constant(float_literal(p, type), type) if p.chance(0.7) else leaf(p, type)
    for _ in range(p.pick([0, 0, 0, 1, 2])):
        left, right = (p.op(f"arith.negf {value} : {type}", type) for value in (left, right))
    value = p.binary(name, left, right)
    if name.startswith(("min", "max")):  # Of two zeros, the compiled code may choose either.
        value = p.binary("addf", value, p.constant("0.0", type))
    p.observe(value)


def cancelling_floats(p: Program) -> None:
    """An operand and then its inverse, which round or overflow what lies between them unless they are merged."""
    type, value = "f32", p.draw("f32")
    other = p.constant(float_literal(p, type, p.pick([1e9, 1e38, 3.0])), type) if p.chance(0.7) else p.draw(type)
    for name in p.shuffled(p.pick([["addf", "subf"], ["mulf", "divf"], ["addf", "addf"], ["mulf", "mulf"]])):
        value = p.binary(name, value, other)
    p.observe(value)


def relaxed_floats(p: Program) -> None:
    """Small whole numbers, for which the flags change nothing."""
    value = p.convert("arith.uitofp", p.draw("i8"), "f64")
    if p.chance(0.5):
        p.observe(p.binary("mulf", value, p.constant("0.0", "f64"), "fastmath<nnan,nsz>"))
    else:
        narrow = p.op(f"arith.truncf {p.ask('same_f64', value)} fastmath<contract> : f64 to f32", "f32")
        p.observe(p.op(f"arith.extf {narrow} fastmath<contract> : f32 to f64", "f64"))


def float_comparison(p: Program) -> None:
    type, integer = float_type(p), p.pick(["i8", "i16", "i32", "i64"])
    left, right = leaf(p, type), leaf(p, type)
    if p.chance(0.7):
        left = p.convert(p.pick(["arith.sitofp", "arith.uitofp"]), p.draw(integer), type)
        near = number(p, integer) + p.pick([0, 0, 0.5, -0.5, 1, 2.0 ** width_of(integer)])
        right = p.constant(float_literal(p, type, near if p.chance(0.8) else None), type)
    p.observe(p.op(f"arith.cmpf {p.pick(FLOAT_PREDICATES)}, {left}, {right} : {type}", "i1"))


def float_casts(p: Program) -> None:
    value = leaf(p, float_type(p))
    if p.chance(0.5):
        value = p.convert(p.pick(["arith.sitofp", "arith.uitofp"]), leaf(p, p.pick(INTEGERS[:-1])), value.type)
    for type in [*(p.pick(["f16", "f32", "f64"]) for _ in range(p.between(0, 2))), float_type(p)]:
        if type != value.type:
            value = p.convert("arith.extf" if type > value.type else "arith.truncf", value, type)
    p.observe(value)


def float_to_integer(p: Program) -> None:
    type, integer, sign = float_type(p), p.pick(["i8", "i32", "i64"]), p.pick("su")
    value = p.random.uniform(-(sign == "s"), 1) * 2.0 ** p.between(0, width_of(integer) - 2)
    p.observe(p.convert(f"arith.fpto{sign}i", p.constant(float_literal(p, type, value), type), integer))


def exact_functions(p: Program) -> None:
    type = float_type(p)
    name = p.pick(["absf", "copysign", "ceil", "floor", "roundeven", "round", "trunc", "isfinite", "isnan"])
    operands = ", ".join(str(p.constant(float_literal(p, type), type)) for _ in range(1 + (name == "copysign")))
    p.observe(p.op(f"math.{name} {operands} : {type}", "i1" if name.startswith("is") else type))


def rounded_functions(p: Program) -> None:
    """Compares a fold with the same function of hidden operands. Near 0, the lowered expm1 and log1p lose digits."""
    type, name = float_type(p), p.pick([*FUNCTIONS.split(), "powf", "atan2"])
    count = 2 if name in ("powf", "atan2") else 1
    numbers = [p.pick([1, 1, -1]) * p.random.uniform(0.25, p.pick([1, 8])) for _ in range(count)]
    constants = [p.constant(float_literal(p, type, value), type) for value in numbers]
    results = []
    for operands in (constants, [p.ask(f"same_{type}", constant) for constant in constants]):
        result = p.op(f"math.{name} {', '.join(map(str, operands))} : {type}", type)
        results.append(result if type == "f64" else p.convert("arith.extf", result, "f64"))
    p.call("observe_close", *results)


def conversion_casts(p: Program) -> None:
    value = leaf(p, "i32")
    for type in p.pick([["i32"], ["si32", "i32"]]):
        value = p.convert("builtin.unrealized_conversion_cast", value, type)
    p.observe(value)


GENERATORS: dict[Generator, int] = {
    related_ops: 90,
    division: 30,
    division_of_product: 2,
    shift: 12,
    casts: 35,
    bit_casts: 3,
    of_extensions: 10,
    comparison: 25,
    selection: 25,
    unchosen_poison: 1,
    extended: 15,
    index_ops: 30,
    partial_index_ops: 15,
    index_casts: 5,
    index_comparison: 15,
    integer_functions: 8,
    float_arithmetic: 50,
    cancelling_floats: 4,
    relaxed_floats: 2,
    float_comparison: 15,
    float_casts: 15,
    float_to_integer: 3,
    exact_functions: 15,
    rounded_functions: 30,
    conversion_casts: 2,
}
