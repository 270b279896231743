"""The text of one random program, and what all the generators share.

A program is written twice. The tool gets the plain text. In the shielded text each result passes through an
unknown op, so that mlir-opt's lowerings, which fold, cannot apply the very rule that is on trial.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
SHIELD = '"execution.shield"'
INTEGERS = ["i1", "i8", "i13", "i16", "i32", "i64", "i128"]
SCALARS = [*INTEGERS, "index", "f32", "f64"]
RUNTIME = {
    **{f"draw_{type}": f"() -> {type}" for type in SCALARS},
    **{f"observe_{type}": f"({type}) -> ()" for type in SCALARS},
    **{f"same_{type}": f"({type}) -> {type}" for type in ("index", "f32", "f64")},
    **dict.fromkeys(["draw_float_lanes", "draw_integer_lanes", "blank_lanes"], "() -> !llvm.ptr"),
    **dict.fromkeys(["draw_memory", "observe_memory"], "(index, index) -> ()"),
    "draw_between": "(index, index) -> index",
    "observe_close": "(f64, f64) -> ()",
    **dict.fromkeys(["observe_lanes", "observe_stack"], "() -> ()"),
    "run_program": "(() -> (), index) -> ()",
}


@dataclass(frozen=True)
class Value:
    name: str
    type: str

    def __str__(self) -> str:
        return self.name


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def types_of(values: Iterable[Value]) -> str:
    return listed(value.type for value in values)


def typed(values: Sequence[Value]) -> str:
    return f"{listed(values)} : {types_of(values)}" if values else ""


def declared(values: Iterable[Value]) -> str:
    return listed(f"{value}: {value.type}" for value in values)


class Program:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.plain: list[str] = []
        self.shielded: list[str] = []
        self.globals: list[str] = []
        self.visible: list[Value] = []
        self.names = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, least: int, most: int) -> int:
        return self.random.randint(least, most)

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        self.random.shuffle(result)
        return result

    def fresh(self, type: str) -> Value:
        self.names += 1
        return Value(f"%v{self.names}", type)

    def line(self, text: str) -> None:
        self.plain.append(text)
        self.shielded.append(text)

    def op(self, text: str, type: str, shield: bool = True) -> Value:
        """An op with one result, which later ops may use."""
        return self.results(text, [type], shield)[0]

    def results(self, text: str, types: Sequence[str], shield: bool = True) -> list[Value]:
        values = [self.fresh(type) for type in types]
        self.plain.append(f"{listed(values)} = {text}")
        if shield:
            self.shielded.append(f"{listed(f'{value}.bare' for value in values)} = {text}")
            self.shielded += [f"{v} = {SHIELD}({v}.bare) : ({v.type}) -> {v.type}" for v in values]
        else:
            self.shielded.append(self.plain[-1])
        self.visible += values
        return values

    @contextmanager
    def scope(self, arguments: Iterable[Value] = ()) -> Iterator[None]:
        outside = len(self.visible)
        self.visible += arguments
        yield
        del self.visible[outside:]

    @contextmanager
    def region_op(self, head: str, types: Sequence[str] = (), tail: str = "") -> Iterator[list[Value]]:
        """Gives the results, which become visible after the op."""
        values = [self.fresh(type) for type in types]
        self.line(f"{listed(values)} = {head} {{" if values else f"{head} {{")
        with self.scope():
            yield values
        self.line(f"}} {tail}")
        self.visible += values

    def reused(self, type: str) -> Value | None:
        """A visible value, most often a recent one."""
        candidates = [value for value in self.visible if value.type == type]
        return self.pick(candidates[-3:] if self.chance(0.6) else candidates) if candidates else None

    def call(self, function: str, *arguments: Value) -> None:
        self.line(f"func.call @{function}({listed(arguments)}) : {RUNTIME[function]}")

    def ask(self, function: str, *arguments: Value) -> Value:
        signature = RUNTIME[function]
        return self.op(f"func.call @{function}({listed(arguments)}) : {signature}", signature.split()[-1], False)

    def draw(self, type: str) -> Value:
        return self.ask(f"draw_{type}")

    def draw_between(self, least: int, most: int) -> Value:
        return self.ask("draw_between", self.constant(least, shield=False), self.constant(most, shield=False))

    def observe(self, *values: Value) -> None:
        for value in values:
            self.call(f"observe_{value.type}", value)

    def constant(self, literal: object, type: str = "index", shield: bool = True) -> Value:
        return self.op(f"arith.constant {literal} : {type}", type, shield)

    def hidden(self, number: int) -> Value:
        """An index that the generator knows and the passes do not."""
        return self.ask("same_index", self.constant(number, shield=False))

    def index(self, number: int) -> Value:
        return self.constant(number) if self.chance(0.65) else self.hidden(number)

    def binary(self, name: str, left: Value, right: Value, flags: str = "") -> Value:
        return self.op(f"arith.{name} {left}, {right} {flags} : {left.type}", left.type)

    def convert(self, name: str, value: Value, type: str) -> Value:
        return self.op(f"{name} {value} : {value.type} to {type}", type)

    def text(self, shielded: bool) -> str:
        body = self.shielded if shielded else self.plain
        return "\n".join([*self.globals, f"func.func @program{self.seed}() {{", *body, "return\n}"])


Generator = Callable[[Program], None]


def module(programs: Sequence[Program], shielded: bool) -> str:
    """The programs, and a `main` that runs each."""
    lines = [f"func.func private @{name}{signature}" for name, signature in RUNTIME.items()]
    lines += [program.text(shielded) for program in programs]
    lines.append("func.func @main() {")
    for seed in (program.seed for program in programs):
        lines.append(f"%program{seed} = func.constant @program{seed} : () -> ()")
        lines.append(f"%seed{seed} = arith.constant {seed} : index")
        lines.append(f"func.call @run_program(%program{seed}, %seed{seed}) : {RUNTIME['run_program']}")
    return "\n".join([*lines, "return\n}\n"])
