"""Writes rules that give every function, evaluator and op whatever values come, and modules for them to fire on.

    careless.py ROOT OUTPUT PROBES

Each rule has PROBES functions. The output is in OUTPUT.rows, OUTPUT.rules and OUTPUT.mlir.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

ELEMENTS = "i32 i32 f32 f32 index i0 i1 i8 i64 i65 si8 ui32 f16 f64 f80 f8E8M0FNU f4E2M1FN".split()
SHAPES = "% % % % vector<4x%> vector<4x%> vector<%> vector<[2]x%> vector<2x2x%> tensor<4x%> tensor<0x%> tensor<?x%>"
SHAPES = f"{SHAPES} tensor<*x%> memref<4x%> memref<%> memref<?x%> memref<*x%>".split()
OTHER_TYPES = ["none", "complex<f32>", "tuple<i32>", "!toy.thing", "(i32) -> i32", "memref<2xvector<4xf32>>"]
ATTRIBUTES = ["unit", '"text"', "[1, 2.0]", "array<i64: 1, 2>", "array<f32>", "affine_map<(d0) -> (d0)>", "#toy.thing"]
ATTRIBUTES += ["#ub.poison", "1 : si8", "dense<1> : vector<4xui32>", "dense<1> : memref<4xi32>", "i32", "2.0 : f32"]
ARGUMENTS = {"TypeTerm": "a b T", "AttributeTerm": "a b note", "int64_t": "a b (width~a) -1 64", "Value": "a b"}
ARGUMENTS |= {"Node": "a op", "IntegerPredicate": ""}

root, output, probes = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
rng = random.Random(1)
sources = "".join(path.read_text() for path in sorted((root / "ir").rglob("*.c")))


def bodies():
    """The operands of a pattern, and the rest of its rule."""
    for name, arity in re.findall(r"^EVALUATOR\((\w+), (\d)", sources, re.MULTILINE):
        for verb in ["eval", "eval_index"][: 1 + (rng.random() < 0.2)]:
            yield "a b", f"=> ({verb} {name} {'a b' if arity == '2' else rng.choice(['a', 'a', 'note'])})"
    for result, name, parameters in re.findall(r"^PRIMITIVE\((\w+), (\w+), ([^)]*)\)", sources, re.MULTILINE):
        choices = [ARGUMENTS[kind].split() for kind in parameters.split(", ")[::2]]
        for _ in range(2 * all(choices)):
            call = f"({name} {' '.join(rng.choice(words) for words in choices)})".replace("~", " ")
            yield (
                "a b",
                {"TypeTerm": f"if (== T {call}) => 1", "Node": f"=> (operand_count {call})"}.get(result, f"=> {call}"),
            )
    for result in ["note", "1.5", "poison", "(arith.constant note)", "(ub.poison note)", "(index.constant a)"]:
        yield "a b", f"=> {result}"
    for dialect in ["arith", "index", "math", "memref", "vector"]:
        for path in sorted((root / "ir/dialects" / dialect).glob("*.rows")):
            for op in re.findall(
                r"^(\w+\.[\w.]+) .*\n  signature [^;{]*->[^;{]*(?:;[^{\n]*)?$", path.read_text(), re.MULTILINE
            ):
                yield "all...", f"=> ({op} all...)"


def constant(kind):
    element = re.search(r"(index|[su]?i\d+|f\w+)>?$", kind)
    if not element or element[1][0] in "su" or re.search(r"[?*]|^(mem|com|tup|\()", kind):
        return None
    number = "1.0" if element[1][0] == "f" else "0" if element[1] == "i0" else rng.choice(["0", "1", "-1"])
    if kind.startswith(("vector<4", "tensor<4")) and rng.random() < 0.5:
        number = f"[{number}, {number}, {number}, {'2.0' if '.' in number else '0'}]"
    return f"dense<{'' if 'tensor<0' in kind else number}>" if "<" in kind else number


def function(number, count, wants_constants):
    """Its types are related, so that many ops are valid or nearly so."""
    element, shape = rng.choice(ELEMENTS), rng.choice(SHAPES)

    def some_type():
        related = [(shape, element)] * 8 + [(rng.choice(SHAPES), element), (shape, rng.choice(ELEMENTS))] * 2
        container, inner = rng.choice([*related, ("%", "index"), (shape, "i1"), ("%", rng.choice(OTHER_TYPES))])
        # mlir-opt cannot read a constant of a scalable vector of i0.
        return container.replace("%", inner).replace("]xi0", "]xi2")

    types, result = [some_type() for _ in range(count)], some_type()
    lines = [f"func.func @f({', '.join(f'%x{i}: {kind}' for i, kind in enumerate(types))}) -> ({result}) {{"]
    values = [f"%x{i}" for i in range(count)]
    for i, kind in enumerate(types):
        if wants_constants and (value := constant(kind)):
            values[i] = f"%c{i}"
            lines.append(f"  %c{i} = arith.constant {value} : {kind}")
    properties = f"which = {number} : i32, note = {rng.choice(ATTRIBUTES)}"
    lines.append(f'  %0 = "toy.probe"({", ".join(values)}) <{{{properties}}}> : ({", ".join(types)}) -> ({result})')
    return "\n".join([*lines, f"  return %0 : {result}", "}\n"])


Path(output + ".rows").write_text("toy.probe pure\n  signature inputs*:any -> result:any ; which:i32 note:any\n")
rules = [
    (operands, f"pattern p{n}: op@(toy.probe which={n} note=note {operands}):T {rest}\n", n)
    for n, (operands, rest) in enumerate(bodies())
]
# The compiler refuses some, such as new ops that lack an attribute.
while True:
    Path(output + ".rules").write_text("".join(text for _, text, _ in rules))
    command = ["wavefold-opt", f"--dialect={output}.rows", f"--rules={output}.rules", "/dev/null"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.returncode:
        break
    place = re.search(r"\.rules:(\d+):\d+: error", done.stderr)
    assert place, done.stderr
    del rules[int(place[1]) - 1]
assert len(rules) > 300
functions = [
    function(n, 2 if operands == "a b" else rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4]), operands == "a b")
    for operands, _, n in rules
    for _ in range(probes)
]
Path(output + ".mlir").write_text("// -----\n".join(functions))
