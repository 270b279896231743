"""execute.py SEED KERNELS FOLDER: random kernels must compute the same before and after the swizzle.

Each kernel fills its tiles, lets 64 threads take turns at each of some random accesses, and prints a hash of all that
it reads. The tiles may be views of one allocation, and the accesses may go through windows and joins. The conflict cycles in the report must also be those that this file counts from the same addresses.
"""

import json
import operator
import random
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path

THREADS = 64
ELEMENTS = {"i8": 8, "i16": 16, "f16": 16, "bf16": 16, "i32": 32, "f32": 32, "i64": 64, "f64": 64}
LOWERING = (
    "builtin.module(convert-vector-to-scf{full-unroll},expand-strided-metadata,affine-expand-index-ops,lower-affine,arith-expand,"
    "convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)"
)
# On the CPU, a counter stands for the thread id.
MAIN = """
memref.global "private" @turn : memref<index> = dense<0>
func.func @next_thread() -> index {
  %turn = memref.get_global @turn : memref<index>
  %old = memref.load %turn[] : memref<index>
  %new = affine.apply affine_map<(t) -> ((t + 1) mod 64)>(%old)
  memref.store %new, %turn[] : memref<index>
  return %old : index
}
func.func @main() {
CALLS
  return
}
"""
OPERATIONS = [
    ("arith.addi", operator.add, (1, 2, 4, 8, 16, 24)),
    ("arith.subi", operator.sub, (2, 8)),
    ("arith.muli", operator.mul, (2, 3, 4, 8, 12, 16)),
    ("arith.shli", operator.lshift, (1, 2, 3)),
    ("arith.shrui", operator.rshift, (1, 2)),
    ("arith.divsi", operator.floordiv, (2, 3, 4)),
    ("arith.ceildivui", lambda a, b: -(-a // b), (2, 4)),
    ("arith.remui", operator.mod, (4, 6, 16, 24, 64)),
    ("arith.andi", operator.and_, (7, 12, 24, 56)),
    ("arith.ori", operator.or_, (1, 8)),
    ("arith.xori", operator.xor, (2, 8, 16)),
    ("arith.minsi", min, (5, 16)),
    ("index.maxu", max, (3, 8)),
    ("floordiv", operator.floordiv, (2, 8)),
    ("mod", operator.mod, (8, 12, 32)),
]


def runs(size, lanes=32):
    return [range(first, first + size) for first in range(0, lanes, size)]


def with_upper_half(phases):
    return [*phases, *([lane + 32 for lane in phase] for phase in phases)]


def groups(*phases):
    return [[first + i for first in phase for i in range(4)] for phase in phases]


PAIRS = groups((0, 20), (4, 16), (8, 28), (12, 24))
SCATTERED = with_upper_half(groups((0, 12, 20, 24), (4, 8, 16, 28)))
# The banks, then the phases of 32 bits, 64 bits, a 128-bit read and a 128-bit write.
CHIPSETS = {
    "gfx942": (32, runs(32, 64), runs(16, 64), with_upper_half(PAIRS), runs(8, 64)),
    "gfx950": (64, runs(64, 64), runs(32, 64), SCATTERED, SCATTERED),
    "gfx1100": (32, runs(32), runs(16), PAIRS, PAIRS),
    "gfx1201": (32, runs(32), runs(16), runs(8), runs(8)),
}


@dataclass
class Index:
    name: str
    values: list  # By thread.


@dataclass
class Window:
    name: str
    type: str
    shape: list
    starts: list  # In the tile, by thread, as the model has them.


@dataclass
class Access:
    positions: list  # By thread.
    width: int
    pieces: int
    writes: bool


class Kernel:
    def __init__(self, number, seed):
        self.random = random.Random(f"{seed} {number}")
        self.element = self.random.choice(list(ELEMENTS))
        self.bits = ELEMENTS[self.element]
        self.shape = [self.random.choice((5, 8, 24, 32, 64)), self.random.choice((8, 16, 20, 32, 32, 48, 64, 128))]
        if self.random.random() < 0.2:
            self.shape.insert(0, 2)
        self.type = self.memref(self.shape)
        # The last columns of some tiles are padding already.
        self.used = self.shape[-1] - (4 if self.shape[-1] in (20, 48) and self.random.random() < 0.7 else 0)
        self.accesses = []
        self.lines = [f"func.func @k{number}() {{"]
        self.tiles, neighbours = self.allocate(self.random.choice((1, 1, 1, 2)))
        self.lines.append("%hash = memref.alloca() : memref<i64>")
        self.lines.append(f"memref.store {self.value('arith.constant 0 : i64')}, %hash[] : memref<i64>")
        for writes in (True, False):
            for tile in self.tiles + neighbours:
                self.sweep(tile, writes)
            for _ in range(writes and self.random.randint(1, 4)):
                self.random_access()
        self.lines += [f"vector.print {self.value('memref.load %hash[] : memref<i64>')} : i64", "return", "}"]

    def memref(self, shape, strides=None):
        layout = f"strided<{strides}, offset: ?>, " if strides else ""
        return f"memref<{'x'.join(map(str, shape))}x{self.element}, {layout}3>"

    def allocate(self, count):
        """A neighbour is only filled and read, so it stays as it is. It may have to make room."""
        if self.random.random() < 0.6:
            return [self.value(f"memref.alloca() : {self.type}") for _ in range(count)], []
        size = prod(self.shape) * self.bits // 8
        storage = f"memref<{size * (count + 1)}xi8, 3>"
        self.lines.append(f"%bytes = memref.alloca() {{alignment = 16}} : {storage}")
        offsets = [self.constant(size * i).name for i in self.random.sample(range(count + 1), count + 1)]
        views = [self.value(f"memref.view %bytes[{offset}][] : {storage} to {self.type}") for offset in offsets]
        return views[:-1], views[-1:]

    def value(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, number):
        return Index(self.value(f"arith.constant {number} : index"), [number] * THREADS)

    def apply(self, name, function, left, number):
        if "." in name:
            text = f"{name} {left.name}, {self.constant(number).name}" + " : index" * name.startswith("arith")
        else:
            text = f"affine.apply affine_map<(x) -> (x {name} {number})>({left.name})"
        return Index(self.value(text), [function(value, number) for value in left.values])

    def random_index(self, index):
        for name, function, numbers in self.random.choices(OPERATIONS, k=self.random.randint(0, 3)):
            changed = self.apply(name, function, index, self.random.choice(numbers))
            index = changed if min(changed.values) >= 0 else index
        if self.random.random() < 0.15:
            narrow = self.value(f"arith.index_cast {index.name} : index to i8")
            wide = self.value(f"arith.index_castui {narrow} : i8 to index")
            index = Index(wide, [value % 256 for value in index.values])
        return index

    def below(self, index, limit):
        return index if max(index.values) < limit else self.apply("arith.remui", operator.mod, index, limit)

    def typed(self, lanes, element=None):
        element = element or self.element
        return f"vector<{'x'.join(map(str, lanes))}x{element}>" if lanes else element

    def data(self, lanes, seed):
        """Elements that differ between lanes and seeds. A float among them is never a NaN."""
        integer = f"i{self.bits}"
        mixed = self.value(f"affine.apply affine_map<(x) -> ((x * 37 + {len(self.lines)}) mod 8191)>({seed})")
        value = self.value(f"arith.index_cast {mixed} : index to {integer}")
        if lanes:
            flat = self.typed([prod(lanes)], integer)
            steps = self.value(f"arith.constant dense<{list(range(prod(lanes)))}> : {flat}")
            value = self.value(f"vector.broadcast {value} : {integer} to {flat}")
            value = self.value(f"arith.addi {value}, {steps} : {flat}")
            value = self.value(f"vector.shape_cast {value} : {flat} to {self.typed(lanes, integer)}")
        return self.value(f"arith.bitcast {value} : {self.typed(lanes, integer)} to {self.typed(lanes)}")

    def absorb(self, lanes, value):
        count, integer = prod(lanes), f"i{self.bits}"
        flat, wide = self.typed([count]), self.typed([count], "i64")
        value = self.value(f"vector.{'shape_cast' if lanes else 'broadcast'} {value} : {self.typed(lanes)} to {flat}")
        value = self.value(f"arith.bitcast {value} : {flat} to {self.typed([count], integer)}")
        if self.bits < 64:
            value = self.value(f"arith.extui {value} : {self.typed([count], integer)} to {wide}")
        weights = self.value(f"arith.constant dense<{[2 * i + 1 for i in range(count)]}> : {wide}")
        value = self.value(f"arith.muli {value}, {weights} : {wide}")
        old, factor = self.value("memref.load %hash[] : memref<i64>"), self.value("arith.constant 1000003 : i64")
        old = self.value(f"arith.muli {old}, {factor} : i64")
        new = self.value(f"vector.reduction <add>, {value}, {old} : {wide} into i64")
        self.lines.append(f"memref.store {new}, %hash[] : memref<i64>")

    def open_loop(self, count, carried=(), carried_type=None):
        """Gives the counter, and the arguments that stand for what is carried."""
        bounds = [self.constant(number).name for number in (0, count, 1)]
        variable = f"%i{len(self.lines)}"
        arguments = [f"{variable}_{i}" for i in range(len(carried))]
        header = f"scf.for {variable} = {bounds[0]} to {bounds[1]} step {bounds[2]}"
        if carried:
            pairs = ", ".join(map(" = ".join, zip(arguments, carried, strict=True)))
            types = ", ".join([carried_type] * len(carried))
            header = f"{variable}_last:{len(carried)} = {header} iter_args({pairs}) -> ({types})"
        self.lines.append(header + " {")
        return variable, arguments

    def load_or_store(self, memref, memref_type, indices, lanes, writes, seed, dialect=None):
        place = f"{memref}[{', '.join(indices)}] : {memref_type}" + (f", {self.typed(lanes)}" if lanes else "")
        prefix = {None: "vector." if lanes else "memref.", "affine": "affine.vector_" if lanes else "affine."}[dialect]
        if writes:
            self.lines.append(f"{prefix}store {self.data(lanes, seed)}, {place}")
        else:
            self.absorb(lanes, self.value(f"{prefix}load {place}"))

    def sweep(self, tile, writes):
        """Every element in turn. All threads would touch the same one, which is no conflict."""
        sizes = [*self.shape[:-1], self.used]
        variables = [f"%s{len(self.lines)}_{i}" for i in range(len(sizes))]
        self.lines += [
            f"affine.for {variable} = 0 to {size} {{" for variable, size in zip(variables, sizes, strict=True)
        ]
        seed = self.value(f"affine.apply affine_map<(r, c) -> (r * 131 + c)>({', '.join(variables[-2:])})")
        seed = self.value(f"arith.addi {seed}, {variables[0]} : index")
        self.load_or_store(tile, self.type, variables, [], writes, seed, self.random.choice((None, "affine")))
        self.lines += ["}"] * len(sizes)

    def transfer(self, window, indices, lanes, down_column, writes, thread, is_in_bounds):
        dimensions = [f"d{i}" for i in range(len(window.shape))]
        order = dimensions[-2:-1] if down_column else dimensions[-len(lanes) :]
        bounds = f"in_bounds = [{', '.join([str(is_in_bounds).lower()] * len(lanes))}]"
        attributes = f"{{{bounds}, permutation_map = affine_map<({', '.join(dimensions)}) -> ({', '.join(order)})>}}"
        mask = ""
        if len(lanes) == 1 and self.random.random() < 0.4:
            active = self.apply("mod", operator.mod, thread, lanes[0] + 1).name
            mask = ", " + self.value(f"vector.create_mask {active} : {self.typed(lanes, 'i1')}")
        place, vector = f"{window.name}[{', '.join(indices)}]", self.typed(lanes)
        if writes:
            data = self.data(lanes, thread.name)
            self.lines.append(f"vector.transfer_write {data}, {place}{mask} {attributes} : {vector}, {window.type}")
        else:
            padding = self.data([], thread.name)
            read = self.value(f"vector.transfer_read {place}, {padding}{mask} {attributes} : {window.type}, {vector}")
            self.absorb(lanes, read)

    def masked(self, window, indices, width, limit, writes, seed):
        """The mask cuts the access off at a column, or lets it run on into the next row."""
        wide, flags, vector = self.typed([width], "index"), self.typed([width], "i1"), self.typed([width])
        if self.random.random() < 0.5:
            left = self.value(f"arith.subi {self.constant(limit).name}, {indices[-1]} : index")
            mask = self.value(f"vector.create_mask {left} : {flags}")
        else:
            steps = self.value(f"arith.constant dense<{list(range(width))}> : {wide}")
            columns = self.value(f"vector.broadcast {indices[-1]} : index to {wide}")
            columns = self.value(f"arith.addi {columns}, {steps} : {wide}")
            mask = self.value(
                f"arith.cmpi slt, {columns}, {self.value(f'arith.constant dense<{limit}> : {wide}')} : {wide}"
            )
        parts = f"{window.name}[{', '.join(indices)}], {mask}, {self.data([width], seed)} : {window.type}, {flags}, {vector}"
        if writes:
            self.lines.append(f"vector.maskedstore {parts}")
        else:
            self.absorb([width], self.value(f"vector.maskedload {parts} into {vector}"))

    def subview(self, source, row, column, rows, columns):
        """Of the last plane."""
        planes, pitch = len(source.shape) - 2, self.shape[-1]
        memref = self.memref([rows, columns], [pitch, 1])
        offsets = [self.constant(1).name] * planes + [row.name, self.constant(column).name if column else "0"]
        text = f"[{', '.join(offsets)}] {[1] * planes + [rows, columns]} {[1] * (planes + 2)}"
        starts = [
            s + (planes * self.shape[-2] + r) * pitch + column for s, r in zip(source.starts, row.values, strict=True)
        ]
        name = self.value(f"memref.subview {source.name}{text} : {source.type} to {memref}")
        return Window(name, memref, [rows, columns], starts)

    def open_turns(self):
        """Opens the loop over the threads. Gives the thread, the window that it uses, and the line that ends the loop."""
        whole = Window(self.tiles[0], self.type, [*self.shape[:-1], self.used], [0] * THREADS)
        rows = self.shape[-2]
        way = self.random.choice(("whole", "whole", "subview", "ring", "collapsed"))
        if len(self.tiles) > 1:
            way = self.random.choice(("swap", "select", "branch"))
        stages = []
        if way == "swap":
            stages = [whole, replace(whole, name=self.tiles[1])]
        if way == "ring":
            stages = [self.subview(whole, self.constant(first), 0, rows - 2, self.used) for first in (0, 2, 1)]
        counter, carried = self.open_loop(THREADS, [stage.name for stage in stages], stages and stages[0].type)
        thread = Index(self.value("gpu.thread_id x upper_bound 64"), list(range(THREADS)))
        if stages:
            ending = (
                f"scf.yield {', '.join(carried[1:] + carried[:1])} : {', '.join(stage.type for stage in stages)} }}"
            )
            return thread, replace(stages[0], name=carried[0]), ending
        if way in ("select", "branch"):
            is_early = self.value(f"arith.cmpi ult, {counter}, {self.constant(20).name} : index")
            first, second = (f"{{ scf.yield {tile} : {self.type} }}" for tile in self.tiles)
            choices = {
                "select": f"arith.select {is_early}, {', '.join(self.tiles)} : {self.type}",
                "branch": f"scf.if {is_early} -> {self.type} {first} else {second}",
            }
            whole = replace(whole, name=self.value(choices[way]))
        if way == "subview":
            column = self.random.choice((0, 2, self.used // 2))
            whole = self.subview(whole, self.below(self.random_index(thread), 3), column, rows - 2, self.used - column)
        if way == "collapsed" and self.used == self.shape[-1]:
            flat, groups = self.memref([prod(self.shape)]), [list(range(len(self.shape)))]
            name = self.value(f"memref.collapse_shape {whole.name} {groups} : {self.type} into {flat}")
            whole = Window(name, flat, [prod(self.shape)], whole.starts)
        return thread, whole, "}"

    def random_access(self):
        thread, window, ending = self.open_turns()
        columns = window.shape[-1]
        is_whole = window.type == self.type and self.used == self.shape[-1]
        kinds = {"scalar": 3, "vector": 6, "masked": 5, "transfer": 4}
        if len(window.shape) > 1:
            kinds |= {"two rows": 0.5, "down column": 0.5}
        if is_whole:
            kinds |= {"into next row": 2, "masked into next row": 2, "clipped": 3}
        [kind] = self.random.choices(list(kinds), kinds.values())
        widths = [width for width in (1, 2, 2, 3, 4, 4, 8, 8, 16) if width <= columns and width * self.bits <= 256]
        width = 1 if kind in ("scalar", "down column") else self.random.choice(widths)
        unit = 1 << (width - 1).bit_length()
        column = self.random_index(thread)
        limit = (
            2 * columns if "next" in kind or kind == "clipped" else columns if kind == "masked" else columns - width + 1
        )
        if self.random.random() < 0.85:
            column = self.apply("arith.muli", operator.mul, self.below(column, (limit - 1) // unit + 1), unit)
        column = self.below(column, limit)
        leading = [self.below(self.random_index(thread), size - 2) for size in window.shape[-2:-1]]
        leading[:0] = [self.below(thread, 2)] * (len(window.shape) == 3)
        indices = [index.name for index in (*leading, column)]
        writes = self.random.random() < 0.5
        if kind in ("scalar", "vector", "into next row"):
            self.load_or_store(
                window.name, window.type, indices, [] if kind == "scalar" else [width], writes, thread.name
            )
        elif kind.startswith("masked"):
            self.masked(window, indices, width, limit, writes, thread.name)
        else:
            shapes = {"two rows": [2, width], "down column": [2]}
            lanes = shapes.get(kind, self.random.choice(([width], [1, width][-len(window.shape) :])))
            self.transfer(window, indices, lanes, kind == "down column", writes, thread, kind != "clipped")
        self.lines.append(ending)
        positions = window.starts
        for index, stride in zip(
            (column, *reversed(leading)), (1, self.shape[-1], prod(self.shape[-2:])), strict=False
        ):
            positions = [position + value * stride for position, value in zip(positions, index.values, strict=True)]
        self.accesses.append(Access(positions, width, 2 if kind in ("two rows", "down column") else 1, writes))

    def conflicts(self, chipset, layout, rows):
        """The mask sees a row's number modulo `rows`."""
        banks, *phase_table = CHIPSETS[chipset]
        columns = self.shape[-1]
        lost = 0
        for access in self.accesses:
            moved = [
                row * layout.get("pitch", columns)
                + row // layout.get("group_rows", 1) * layout.get("group_padding", 0)
                + (column ^ int((row % rows & layout.get("mask", 0)) * 2.0 ** layout.get("shift", 0)))
                for row, column in (divmod(position, columns) for position in access.positions)
            ]
            for start in range(0, access.width * self.bits, 128):
                bits = min(128, access.width * self.bits - start)
                for phase in phase_table[0 if bits <= 32 else 1 if bits <= 64 else 2 + access.writes]:
                    words = defaultdict(set)
                    for lane in phase:
                        for bit in range(start, start + bits, 32):
                            word = (moved[lane] * self.bits + bit) // 32
                            words[word % banks].add(word)
                    lost += (max(map(len, words.values())) - 1) * access.pieces
        return lost


def output_of(command, text):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def execute(text):
    text = re.sub(r"gpu\.thread_id +x upper_bound 64", "func.call @next_thread() : () -> index", text)
    library = Path(output_of(["llvm-config", "--libdir"], "").strip()).glob("libmlir_c_runner_utils.so*")
    runner = ["mlir-runner", "--O0", "--entry-point-result=void", f"--shared-libs={next(library)}"]
    return output_of(runner, output_of(["mlir-opt", f"--pass-pipeline={LOWERING}"], text)).split()


def check(kernels, text, expected, options, report):
    command = ["wavefold-opt", f"--amdgpu-optimize-shared-memory={options}", f"--report={report}", "-"]
    hashes = execute(output_of(command, text))
    remarks = {}
    for remark in json.loads(report.read_text())["remarks"]:
        remarks.setdefault(remark["function"], remark)
    for kernel, remark, before, after in zip(kernels, remarks.values(), expected, hashes, strict=True):
        problem = f"{options}: {remark['message']}\n" + "\n".join(kernel.lines)
        assert before == after, problem
        if "chipset" not in remark:
            continue
        cycles = remark["conflict_cycles_before"], remark["conflict_cycles_after"]
        assert cycles[0] == kernel.conflicts(remark["chipset"], {}, 1), problem
        # The planes of a tile may have been joined.
        row_counts = {kernel.shape[-2], prod(kernel.shape[:-1])}
        assert cycles[1] in [kernel.conflicts(remark["chipset"], remark, rows) for rows in row_counts], problem
        assert (cycles[1] < cycles[0]) == remark["swizzled"], problem
    changed = sum(remark["swizzled"] for remark in remarks.values())
    print(f"{options}: {changed} of {len(kernels)} changed")
    assert changed >= len(kernels) // 8


def main():
    seed, count, folder = int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    kernels = [Kernel(number, seed) for number in range(count)]
    calls = "\n".join(f"func.call @k{number}() : () -> ()" for number in range(count))
    text = "\n".join(line for kernel in kernels for line in kernel.lines) + MAIN.replace("CALLS", calls)
    expected = execute(text)
    sizes = f"shared-memory-line-size-bytes={32 << seed % 4} default-vector-size-bits={8 << seed % 5}"
    chipset = f"chipset={list(CHIPSETS)[seed % len(CHIPSETS)]}"
    for options in (
        f"mode=best {sizes}",
        "mode=pad" * (seed % 2),
        f"{chipset} mode=best",
        chipset + " mode=pad" * (seed < 2),
    ):
        check(kernels, text, expected, options, folder / "report.jsonl")


main()
