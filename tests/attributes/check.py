"""Check that each rule carries over the attributes of the op that it rewrites, unless harmless.txt says why not.

The inputs are the modules of tests/ir. Each rule runs alone on those where it fires: on each module as it is, and
again with each optional attribute of the rule's op. A new op has the location of the op that it replaces, so an
attribute is carried over if an op with that location still has it.
"""

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from os.path import commonprefix
from pathlib import Path

HERE = Path(__file__).resolve().parent
MARKER = "// -----\n"
LEAST_COVERAGE = 90  # The percentage of the rules on ops with attributes that must fire.
OP = re.compile(r'( *)(?:%[^"=]* = )?"([\w.]+)"\([^)]*\)(?:\[[^]]*\])?')
PROPERTY = re.compile(r"([\w.]+)(?: = (.*))?")
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|->|>=|[][<>(){},]')
FIRED = re.compile(r"^ *\d+ (\S+/\S+)$", re.MULTILINE)
LOCATION = re.compile(r'^(#loc\d*) = loc\("<stdin>":(\d+):', re.MULTILINE)
ALL_FLAGS = {"fastmath": "#arith.fastmath<fast>", "overflowFlags": "#arith.overflow<nsw, nuw>"}
MAP_ALIAS = re.compile(r"#(?:map|set)\d*\b")
NO_FLAGS = re.compile(r"#arith\.\w+<none>")


@dataclass(frozen=True)
class Op:
    name: str
    line: int  # Counted from 0.
    start: int  # The columns of its `<{...}>`, or of the place for one.
    end: int
    attributes: dict[str, str]
    last_line: int

    @property
    def stated(self) -> dict[str, str]:
        return {name: value for name, value in self.attributes.items() if not NO_FLAGS.fullmatch(value)}


def properties_at(line: str, start: int) -> tuple[dict[str, str], int]:
    """The entries of the `<{...}>` at this column, and the column after it."""
    if not line.startswith(" <{", start):
        return {}, start
    entries, first, depth = {}, start + 3, 0
    for token in TOKEN.finditer(line, first):
        if depth == 0 and token[0] in ",}":
            name, value = PROPERTY.fullmatch(line[first : token.start()].strip()).groups("unit")
            entries[name], first = value, token.end()
            if token[0] == "}":
                break
        depth += (token[0] in "[<({") - (token[0] in "]>)}")
    return entries, first + 1


def ops_of(lines: list[str]) -> Iterator[Op]:
    """The ops of a module in generic syntax. Maps are spelled out, since a rewrite may renumber their aliases."""
    maps = dict(line.split(" = ", 1) for line in lines if MAP_ALIAS.match(line))
    for number, line in enumerate(lines):
        if head := OP.match(line):
            attributes, end = properties_at(line, head.end())
            attributes = {
                name: MAP_ALIAS.sub(lambda m: maps.get(m[0], m[0]), each) for name, each in attributes.items()
            }
            last = number
            while line.endswith("({") and not lines[last].startswith(f"{head[1]}}})") and last + 1 < len(lines):
                last += 1
            yield Op(head[2], number, head.end(), end, attributes, last)


@dataclass
class Module:
    origin: str
    lines: list[str]
    ops: list[Op]


def module_of(origin: str, lines: list[str]) -> Module:
    return Module(origin, lines, list(ops_of(lines)))


def narrowed(module: Module, op_name: str) -> Module:
    """A module without the defined functions that lack an op."""
    places, lines = [op.line for op in module.ops if op.name == op_name], list(module.lines)
    for op in reversed(module.ops):
        if (
            op.name == "func.func"
            and op.last_line > op.line + 1
            and not any(op.line < place < op.last_line for place in places)
        ):
            del lines[op.line : op.last_line + 1]
    return module_of(module.origin, lines)


def with_attribute(module: Module, op_name: str, name: str, value: str) -> Module:
    lines = list(module.lines)
    for op in module.ops:
        if op.name == op_name and name not in op.stated:
            entries = ", ".join(f"{key} = {each}" for key, each in {**op.attributes, name: value}.items())
            lines[op.line] = f"{lines[op.line][: op.start]} <{{{entries}}}>{lines[op.line][op.end :]}"
    return module_of(module.origin, lines)


def optional_attributes(modules: list[Module]) -> dict[str, dict[str, str]]:
    """For each op, the attributes that it has in some places and not in others, each with a value."""
    values, required = defaultdict(dict), {}
    for op in (op for module in modules for op in module.ops):
        values[op.name] |= op.attributes
        required[op.name] = required.get(op.name, set(op.stated)) & set(op.stated)
    return {
        op_name: {name: ALL_FLAGS.get(name, value) for name, value in seen.items() if name not in required[op_name]}
        for op_name, seen in values.items()
    }


def label_apart_from(rule: str, kept_rule: str) -> str:
    """A wildcard for a rule and many others. The tool would take long to match the names of them all."""
    shared = len(commonprefix([rule, kept_rule]))
    return rule if shared == len(rule) else f"{rule[: shared + 1]}*"


class Tool:
    def __init__(self, path: str) -> None:
        self.path = path
        self.rules = [line.split()[1] for line in self.run("", "--list-rules")[0][0]]

    def run(self, text: str, *arguments: str) -> tuple[list[list[str]], list[str]]:
        """The lines of each module in generic syntax, and the rules that fired. An invalid module has no lines."""
        command = [self.path, "--split-input-file", "--mlir-print-op-generic", "--statistics", *arguments]
        done = subprocess.run(command, input=text, capture_output=True, text=True, errors="replace")
        if done.returncode not in (0, 1):
            sys.exit(f"{self.path} gave status {done.returncode}: {done.stderr}")
        return [part.splitlines() for part in done.stdout.split(MARKER)], FIRED.findall(done.stderr)

    def only(self, kept_rule: str) -> str:
        """The pass that removes dead code and applies one rule, or none if it is given no name."""
        labels = {label_apart_from(rule, kept_rule) for rule in self.rules if rule != kept_rule}
        return f"--canonicalize=disable-patterns={','.join(sorted(labels))}"


def text_of(modules: list[Module]) -> str:
    return MARKER.join("\n".join([*module.lines, ""]) for module in modules)


def op_of(rule: str) -> str:
    return rule.partition("/")[0]


def losses(tool: Tool, rule: str, modules: list[Module], optional: dict[str, str]) -> dict[str, str] | None:
    """The attributes that a rule does not carry over, each with an example; None if the rule does not fire."""
    modules = modules + [with_attribute(each, op_of(rule), *entry) for each in modules for entry in optional.items()]
    outputs, fired = tool.run(text_of(modules), tool.only(rule), "--mlir-print-debuginfo")
    if rule not in fired:
        return None
    lost, first_line = {}, 1
    for module, output in zip(modules, outputs, strict=True):
        places, carried = dict(LOCATION.findall("\n".join(output))), defaultdict(list)
        for op in ops_of(output):
            place = places.get(output[op.last_line].rpartition(" loc(")[2].rstrip(")"), 0)
            carried[int(place) - first_line] += op.attributes.items()
        for op in (op for op in module.ops if output and op.name == op_of(rule)):
            for name in (name for name, value in op.stated.items() if (name, value) not in carried[op.line]):
                lost.setdefault(name, f"{module.origin}: {module.lines[op.line].strip()}")
        first_line += len(module.lines) + 1
    return lost


def find_losses(tool: Tool) -> dict[str, dict[str, str] | None]:
    """What `losses` gives for each rule whose op has attributes."""
    unchanged, inputs = [], defaultdict(list)
    for path in sorted((HERE.parent / "ir").rglob("*.mlir")):
        text = path.read_text(encoding="utf-8", errors="replace")
        unchanged += [module_of(path.name, lines) for lines in tool.run(text)[0]]
        if fired := tool.run(text, "--canonicalize")[1]:
            live = [module_of(path.name, lines) for lines in tool.run(text, tool.only(""))[0]]
            for rule in fired:
                inputs[rule] += [each for each in live if any(op.name == op_of(rule) for op in each.ops)]
    optional = optional_attributes(unchanged)
    with_attributes = {op.name for module in unchanged for op in module.ops if op.attributes}

    found = {}
    for rule in (rule for rule in tool.rules if op_of(rule) in with_attributes):
        modules = [narrowed(each, op_of(rule)) for each in inputs[rule]]
        found[rule] = losses(tool, rule, modules, optional[op_of(rule)])
        if modules and found[rule] is None:  # Other rules must go first.
            prepared = tool.run(text_of(modules), f"--canonicalize=disable-patterns={rule}")[0]
            modules = [module_of(each.origin, lines) for each, lines in zip(modules, prepared, strict=True)]
            found[rule] = losses(tool, rule, modules, optional[op_of(rule)])
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", default="build/bin/wavefold-opt")
    found = find_losses(Tool(parser.parse_args().tool))

    rows = [line.split() for line in (HERE / "harmless.txt").read_text().splitlines() if not line.startswith("#")]
    harmless = {(row[0], name) for row in rows for name in row[1:]}
    wrong, unused = 0, set(harmless)
    for rule, lost in found.items():
        for name, example in (lost or {}).items():
            reasons = {entry for entry in harmless if entry[1] == name and fnmatchcase(rule, entry[0])}
            unused -= reasons
            if not reasons:
                wrong += 1
                print(f"{rule} loses '{name}' in {example}")
    for pattern, name in sorted(unused):
        print(f"harmless.txt has '{name}' for {pattern}, but no such rule loses it")
    missed = [rule for rule, lost in found.items() if lost is None]
    print(
        f"{len(found) - len(missed)} of {len(found)} rules on ops with attributes fired, with {wrong} undeclared losses"
    )
    print("Never fired:", *missed or ["none"])
    return int(wrong > 0 or len(unused) > 0 or 100 * len(missed) > (100 - LEAST_COVERAGE) * len(found))


if __name__ == "__main__":
    sys.exit(main())
