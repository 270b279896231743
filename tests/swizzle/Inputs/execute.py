"""execute.py SEED KERNELS FOLDER: random kernels must compute the same before and after the swizzle.

Each kernel fills a tile, lets 64 threads take turns at each of some random accesses, and prints a hash of all that it
reads. The conflict cycles in the report must also be those that this file counts from the same addresses.
"""

import json
import operator
import random
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from math import prod
from pathlib import Path

THREADS = 64
ELEMENTS = {"i8": 8, "i16": 16, "f16": 16, "bf16": 16, "i32": 32, "f32": 32, "i64": 64, "f64": 64}
LOWERING = (
    "builtin.module(convert-vector-to-scf{full-unroll},affine-expand-index-ops,lower-affine,arith-expand,"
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
        self.shape = [self.random.choice((5, 8, 24, 32, 64)), self.random.choice((8, 16, 32, 64, 128))]
        if self.random.random() < 0.2:
            self.shape.insert(0, 2)
        self.type = f"memref<{'x'.join(map(str, self.shape))}x{self.element}, 3>"
        self.accesses = []
        self.lines = [f"func.func @k{number}() {{", f"%tile = memref.alloca() : {self.type}"]
        self.lines.append("%hash = memref.alloca() : memref<i64>")
        self.lines.append(f"memref.store {self.value('arith.constant 0 : i64')}, %hash[] : memref<i64>")
        self.sweep(writes=True)
        for _ in range(self.random.randint(1, 4)):
            self.random_access()
        self.sweep(writes=False)
        self.lines += [f"vector.print {self.value('memref.load %hash[] : memref<i64>')} : i64", "return", "}"]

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

    def open_loop(self, count):
        bounds = [self.constant(number).name for number in (0, count, 1)]
        variable = f"%i{len(self.lines)}"
        self.lines.append(f"scf.for {variable} = {bounds[0]} to {bounds[1]} step {bounds[2]} {{")
        return variable

    def load_or_store(self, indices, lanes, writes, seed):
        place = f"%tile[{', '.join(indices)}] : {self.type}" + (f", {self.typed(lanes)}" if lanes else "")
        dialect = "vector" if lanes else "memref"
        if writes:
            self.lines.append(f"{dialect}.store {self.data(lanes, seed)}, {place}")
        else:
            self.absorb(lanes, self.value(f"{dialect}.load {place}"))

    def sweep(self, writes):
        """Every element in turn. All threads would touch the same one, which is no conflict."""
        variable = self.open_loop(prod(self.shape))
        parts = f"%p{len(self.lines)}"
        types = ", ".join("index" for _ in self.shape)
        self.lines.append(
            f"{parts}:{len(self.shape)} = affine.delinearize_index {variable} into {tuple(self.shape)} : {types}"
        )
        self.load_or_store([f"{parts}#{i}" for i in range(len(self.shape))], [], writes, variable)
        self.lines.append("}")

    def transfer(self, indices, lanes, down_column, writes, thread):
        dimensions = [f"d{i}" for i in range(len(self.shape))]
        order = dimensions[-2:-1] if down_column else dimensions[-len(lanes) :]
        attributes = f"{{permutation_map = affine_map<({', '.join(dimensions)}) -> ({', '.join(order)})>}}"
        mask = ""
        if len(lanes) == 1 and self.random.random() < 0.4:
            active = self.apply("mod", operator.mod, thread, lanes[0] + 1).name
            mask = ", " + self.value(f"vector.create_mask {active} : {self.typed(lanes, 'i1')}")
        place, vector = f"%tile[{', '.join(indices)}]", self.typed(lanes)
        if writes:
            data = self.data(lanes, thread.name)
            self.lines.append(f"vector.transfer_write {data}, {place}{mask} {attributes} : {vector}, {self.type}")
        else:
            padding = self.data([], thread.name)
            read = self.value(f"vector.transfer_read {place}, {padding}{mask} {attributes} : {self.type}, {vector}")
            self.absorb(lanes, read)

    def random_access(self):
        self.open_loop(THREADS)
        thread = Index(self.value("gpu.thread_id x upper_bound 64"), list(range(THREADS)))
        rows, columns = self.shape[-2:]
        kinds = {"scalar": 3, "vector": 8, "into next row": 2, "transfer": 6, "two rows": 0.4, "down column": 0.4}
        [kind] = self.random.choices(list(kinds), kinds.values())
        widths = [width for width in (1, 2, 2, 3, 4, 4, 8, 8, 16) if width <= columns and width * self.bits <= 256]
        width = 1 if kind in ("scalar", "down column") else self.random.choice(widths)
        unit = 1 << (width - 1).bit_length()
        column = self.random_index(thread)
        if self.random.random() < 0.75:
            column = self.apply("arith.muli", operator.mul, column, unit)
        reach = 1 if kind in ("scalar", "vector", "down column") else 2
        column = self.below(column, columns * reach)
        row = self.below(self.random_index(thread), rows - 2)
        planes = [self.below(thread, 2)] if len(self.shape) == 3 else []
        indices = [index.name for index in (*planes, row, column)]
        writes = self.random.random() < 0.5
        if kind in ("scalar", "vector", "into next row"):
            self.load_or_store(indices, [] if kind == "scalar" else [width], writes, thread.name)
        else:
            shapes = {"two rows": [2, width], "down column": [2], "transfer": self.random.choice(([width], [1, width]))}
            self.transfer(indices, shapes[kind], kind == "down column", writes, thread)
        self.lines.append("}")
        plane = planes[0].values if planes else [0] * THREADS
        positions = [(p * rows + r) * columns + c for p, r, c in zip(plane, row.values, column.values, strict=True)]
        self.accesses.append(Access(positions, width, 2 if kind in ("two rows", "down column") else 1, writes))

    def conflicts(self, chipset, mask, shift):
        banks, *phase_table = CHIPSETS[chipset]
        rows, columns = self.shape[-2:]
        lost = 0
        for access in self.accesses:
            moved = [p ^ int((p // columns % rows & mask) * 2.0**shift) for p in access.positions]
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
    remarks = json.loads(report.read_text())["remarks"]
    for kernel, remark, before, after in zip(kernels, remarks, expected, hashes, strict=True):
        assert before == after, f"{remark['message']}\n" + "\n".join(kernel.lines)
        if "chipset" not in remark:
            continue
        counted = [
            kernel.conflicts(remark["chipset"], mask, remark.get("shift", 0)) for mask in (0, remark.get("mask", 0))
        ]
        assert counted == [remark["conflict_cycles_before"], remark["conflict_cycles_after"]], (counted, remark)
        assert (counted[1] < counted[0]) == remark["swizzled"], remark
    swizzled = sum(remark["swizzled"] for remark in remarks)
    print(f"{options}: {swizzled} of {len(kernels)} swizzled")
    assert swizzled >= len(kernels) // 8


def main():
    seed, count, folder = int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    kernels = [Kernel(number, seed) for number in range(count)]
    calls = "\n".join(f"func.call @k{number}() : () -> ()" for number in range(count))
    text = "\n".join(line for kernel in kernels for line in kernel.lines) + MAIN.replace("CALLS", calls)
    expected = execute(text)
    sizes = f"shared-memory-line-size-bytes={32 << seed % 4} default-vector-size-bits={8 << seed % 5}"
    for options in ("", sizes, f"chipset={list(CHIPSETS)[seed % len(CHIPSETS)]}"):
        check(kernels, text, expected, options, folder / "report.jsonl")


main()
