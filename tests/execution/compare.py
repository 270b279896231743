"""Run seeded random programs before and after `TOOL --canonicalize --cse`, and compare what they observe.

Each program runs 64 times, on edge and random inputs. The text of each that goes wrong is printed, and
`--first SEED --programs 1` runs it alone. With `--other-passes` the trial is of the passes that go with those two.
"""

import argparse
import re
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

import affine
import control
import functions
import lowered
import memrefs
import scalars
import tensors
import tosa
import transfers
import vectors
from program import SHIELD, Generator, Program, module

GENERATORS = {
    generator: weight
    for topic in (scalars, control, affine, memrefs, vectors, transfers, tensors, tosa, lowered)
    for generator, weight in topic.GENERATORS.items()
}
OTHER_PASSES = ["--loop-invariant-code-motion", "--reconcile-unrealized-casts", "--inline", "--symbol-dce"]
OTHER_PASSES += ["--loop-invariant-code-motion", "--strip-debuginfo"]
OTHER_GENERATORS = functions.GENERATORS | control.GENERATORS | affine.GENERATORS
BATCH = 4000

# Each pass is there only if the module has something that it lowers, since all of them visit every op.
LOWERING = [
    (r"vector\.mask ", "func.func(lower-vector-mask)"),
    (r"tensor<", "one-shot-bufferize{allow-unknown-ops copy-before-write}"),
    (r"linalg\.|tensor\.", "convert-linalg-to-loops"),
    (r"multi_reduction", "func.func(lower-vector-multi-reduction)"),
    (r"transfer_", "convert-vector-to-scf{full-unroll}"),
    (r"realloc", "expand-realloc"),
    (r"(memref|tensor)\.reshape", "memref-expand"),
    (r"memref\.|tensor\.", "expand-strided-metadata"),
    (r"linearize", "affine-expand-index-ops"),
    (r"affine\.|memref\.|tensor\.|vector\.", "lower-affine"),
    (r"vector\.|cf\.", "convert-vector-to-llvm"),  # It also erases unreachable blocks, which no conversion visits.
    (r"ceildiv|floordiv", "arith-expand"),
    (r"ipowi", "convert-math-to-funcs"),
    (r"math\.", "convert-math-to-llvm,convert-math-to-libm"),
    (r"", "convert-scf-to-cf,convert-to-llvm"),
]


class Failure(Exception):
    pass


def output(command: list[str], given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        done = subprocess.run(command, input=given, capture_output=True, timeout=1800, check=False)
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]} did not end") from None
    if done.returncode:
        raise Failure(f"{command[0]} gave status {done.returncode}: {done.stderr.decode(errors='replace')[:700]}")
    return done


def with_shields(text: str) -> str:
    """Hides from the lowerings, in the tool's output, what mlir-opt is known to fold wrongly."""
    shielded = rf"%bare\1 = \2\3\n%\1 = {SHIELD}(%bare\1) : (\3) -> \3"
    if "tensor<" in text:  # It ignores the masks of a transfer at 0, and so does its bufferization.
        text = re.sub(r"%(c0) = (arith.constant 0 : )(index)", shielded, text)
    # It ignores the last dimensions of an inserted slice where a slice with fewer offsets is extracted.
    return re.sub(r"%(\w+) = (vector.insert_strided_slice .* into )(.*)", shielded, text)


@dataclass
class Trial:
    tool: list[str]
    llvm: Path
    runtime: Path
    passes: list[str]
    fired: Counter[str] = field(default_factory=Counter)
    wrong: int = 0

    def execute(self, text: str) -> list[str]:
        """One line for each program."""
        opt = [str(self.llvm / "mlir-opt"), "--mlir-disable-threading", "--verify-each=false"]
        opt += ["--allow-unregistered-dialect", "--mlir-print-op-on-diagnostic=false"]
        if "tosa." in text:
            lowering = [*opt, f"--pass-pipeline=builtin.module({tosa.LOWERING})"]
            text = output(lowering, tosa.with_shields(text).encode()).stdout.decode()
            text = re.sub(rf"{SHIELD}(?=.*tensor<)", '"tensor.cast"', text)
        passes = ",".join(name for pattern, name in LOWERING if re.search(pattern, text))
        code = text.replace("fastmath<contract>", "").encode()  # A cast would keep it, for the runner to refuse.
        if SHIELD in text:
            code = output([*opt, f"--pass-pipeline=builtin.module({passes})"], code).stdout
            code, passes = code.replace(SHIELD.encode(), b'"builtin.unrealized_conversion_cast"'), ""
        passes = f"{passes},reconcile-unrealized-casts".lstrip(",")
        code = output([*opt, f"--pass-pipeline=builtin.module({passes})", "--emit-bytecode"], code).stdout
        libraries = f"{self.runtime.resolve()},{self.llvm.parent / 'lib' / 'libmlir_c_runner_utils.so'}"
        runner = [str(self.llvm / "mlir-runner"), "--O0", "--entry-point-result=void", f"--shared-libs={libraries}"]
        return output(runner, code).stdout.decode().splitlines()

    def rewrite(self, programs: list[Program]) -> tuple[str, Counter[str]]:
        done = output([*self.tool, *self.passes, "--statistics"], module(programs, False).encode())
        counts = re.findall(r"^ *(\d+) (\S+/\S+)$", done.stderr.decode(), re.MULTILINE)
        return done.stdout.decode(), Counter({rule: int(count) for count, rule in counts})

    def check(self, programs: list[Program]) -> None:
        stage = "before the passes"
        try:
            before = self.execute(module(programs, True))
            stage = "after the passes"
            text, fired = self.rewrite(programs)
            after = self.execute(with_shields(text))
            if not len(programs) == len(before) == len(after):
                raise Failure("a program did not run")
        except Failure as failure:
            if len(programs) == 1:
                self.report(programs[0], f"fails {stage}: {failure}")
            else:
                self.check(programs[: len(programs) // 2])
                self.check(programs[len(programs) // 2 :])
            return
        self.fired += fired
        for program, expected, actual in zip(programs, before, after):
            if expected != actual or expected.startswith("stopped"):
                self.report(program, f"gives {expected} before the passes and {actual} after")

    def report(self, program: Program, problem: str) -> None:
        self.wrong += 1
        print(f"// Program {program.seed} {problem}\n{program.text(False)}\n", flush=True)

    def coverage(self) -> float:
        """Prints which rules fired, and gives their percentage among those that can run."""
        rules = [line.split()[1] for line in output([*self.tool, "--list-rules"]).stdout.decode().splitlines()]
        lines = Path(__file__).with_name("unexecutable.txt").read_text().splitlines()
        patterns = [line for line in lines if line and not line.startswith("#")]
        executable = [r for r in rules if r in self.fired or not any(fnmatchcase(r, each) for each in patterns)]
        missed = [rule for rule in executable if rule not in self.fired]
        print(f"{len(self.fired)} of {len(executable)} executable rules fired, {self.fired.total()} times in all")
        print(f"{len(rules) - len(executable)} rules cannot run. Never fired:", *missed or ["none"])
        return 100 * len(self.fired) / len(executable)


def generate(seeds: range, generators: dict[Generator, int]) -> list[list[Program]]:
    """One module for each topic, which then needs only some of the lowerings."""
    topics = defaultdict(list)
    for program in map(Program, seeds):
        [generator] = program.random.choices(list(generators), list(generators.values()))
        generator(program)
        topics[generator.__module__].append(program)
    return list(topics.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=shlex.split, default="build/bin/wavefold-opt", help="the command on trial")
    parser.add_argument("--runtime", type=Path, default="build/lib/libexecution-runtime.so")
    parser.add_argument("--llvm", type=Path, default="/usr/lib/llvm-22/bin", help="the folder of LLVM 22's tools")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first program")
    parser.add_argument("--programs", type=int, default=1000)
    parser.add_argument("--coverage", type=float, default=0, help="fail if a smaller percentage of rules fires")
    parser.add_argument("--other-passes", action="store_true", help=f"run {' '.join(OTHER_PASSES)}")
    options = parser.parse_args()

    passes = OTHER_PASSES if options.other_passes else ["--canonicalize", "--cse"]
    trial = Trial(options.tool, options.llvm, options.runtime, passes)
    seeds = range(options.first, options.first + options.programs)
    for start in range(0, len(seeds), BATCH):
        for programs in generate(
            seeds[start : start + BATCH], OTHER_GENERATORS if options.other_passes else GENERATORS
        ):
            trial.check(programs)
        print(f"{min(start + BATCH, len(seeds))} programs, {trial.wrong} wrong", flush=True)
    return int((not options.other_passes and trial.coverage() < options.coverage) or trial.wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
