"""Sweeps and corpora among other tools: ask-and-tell loops, pandas, executors and Dask. Run with PYTHONPATH=build/python."""

import multiprocessing
import os
import pickle
import random
import signal
import tempfile
import unittest
import warnings
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import distributed
import pandas
import wavefold

ROOT = Path(__file__).resolve().parents[2]
TILE = ROOT / "tests/sweep/Inputs/tile.mlir"
SPACE = {"BM": range(8, 200, 8), "SWIZZLE": (False, True), "PAD": range(4), "HINT": "1..2", "SCALE": 0.5}
BEST = {"max_lds_bytes": 9000, "top": 7, "by": ["lds_bytes / BM:max", "BM"], "where": "PAD != 2", "chipset": "gfx942"}
TYPED = """func.func @f(%x: vector<${N}x${T}>, %on: i1 {wavefold.param = "ON"}) -> vector<${N}x${T}> {
  cf.assert %on, "it is off"
  return %x : vector<${N}x${T}>
}"""
MODULES = [
    f"func.func @f(%x: i32) -> i32 {{\n %c = arith.constant {n % 17} : i32\n %y = arith.addi %c, %x : i32\n return %y : i32\n}}"
    for n in range(150)
]


class Templates(unittest.TestCase):
    def test_one_candidate_at_a_time(self):
        template = pickle.loads(pickle.dumps(wavefold.Template(TYPED)))
        result = wavefold.sweep(template, {"T": ["f16", "bf16"], "N": [2, 4], "ON": True})
        for candidate in result:
            self.assertEqual(template.mlir(candidate.params), result.mlir(candidate))
            self.assertEqual(template.candidate(candidate.params).fingerprint, candidate.fingerprint)
        self.assertIn("vector<4xbf16>", result.mlir(result[3]))
        self.assertRaisesRegex(wavefold.Rejected, "it is off", template.mlir, {"T": "f16", "N": 2, "ON": False})
        self.assertRaisesRegex(wavefold.Rejected, "^1:", template.mlir, {"T": "f16", "N": 0, "ON": True})
        for wrong in [{"N": "1..2"}, {"T": "f16,f32"}, {"T": "f16>"}]:
            self.assertRaises(wavefold.InputError, template.mlir, {"T": "f16", "N": 2, "ON": True, **wrong})

    def test_passes(self):
        padding = "amdgpu-optimize-shared-memory{mode=pad}"
        template = wavefold.Template(ROOT / "tests/sweep/passes.mlir", chipset="gfx942", passes=padding)
        params = {"ROWS": 64, "UNUSED": False}
        self.assertIn("memref<64x72xf16, 3>", template.mlir(params))
        with ThreadPoolExecutor(1) as executor:
            features = wavefold.sweep(template, params, executor=executor, parts=2)[0].features
        self.assertEqual((features["weighted_bank_conflicts"], features["weighted_lds_bytes"]), (0, 32))

    def test_expressions_are_pythons(self):
        chance = random.Random(1)

        def expression(depth):
            if not depth:
                return chance.choice(["A", "B", "-A", str(chance.randrange(9))])
            form = chance.choice(["{} %s {}"] * 4 + ["({} %s {})", "min({}, {})", "abs({}) %s {}", "{} %s {} ** 2"])
            operator = chance.choice(["+", "-", "*", "//", "%", "&", "|", "^"])
            return form.replace("%s", operator).format(expression(depth - 1), expression(chance.randrange(depth)))

        for _ in range(200):
            text, values = expression(3), {"A": chance.randrange(-9, 9), "B": chance.randrange(1, 99)}
            template = wavefold.Template(f"module attributes {{test.a = [${{{text}}}, ${{A + B}}]}} {{}}")
            try:
                self.assertIn(f"[{eval(text, dict(values))},", template.mlir(values), text)
            except ZeroDivisionError:
                self.assertRaises(wavefold.Rejected, template.mlir, values)


class Frames(unittest.TestCase):
    def test_in_and_out(self):
        given = pandas.DataFrame({"T": ["f16", "f32", "f16"], "N": [2.0, 4.0, 0.0], "time_ms": [0.5, None, 2]})
        with self.assertWarnsRegex(UserWarning, "time_ms"):
            result = wavefold.sweep(TYPED, {"ON": True}, configs=given.set_index("T"))
        frame = result.to_frame()
        self.assertEqual(list(frame.status), ["kept", "kept", "rejected"])
        self.assertEqual((list(frame.N), list(frame.ops.isna())), ([2, 4, 0], [False, False, True]))
        self.assertTrue(frame.time_ms.equals(given.time_ms))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            again = wavefold.sweep(TYPED, configs=result.to_frame(survivors=True))
        self.assertEqual(list(again), result.survivors)

    def test_merge_and_known(self):
        with tempfile.TemporaryDirectory() as folder:
            reports = [Path(folder, f"{index}.jsonl") for index in range(3)]
            for index, report in enumerate(reports):
                wavefold.sweep(TILE, SPACE, **BEST, shard=(index, 3), report=report)
            whole, merged = wavefold.sweep(TILE, SPACE, **BEST), wavefold.merge(reports, report=Path(folder, "all"))
            self.assertEqual((list(merged), merged.funnel), (list(whole), whole.funnel))
            later = wavefold.sweep(TILE, SPACE, known=Path(folder, "all"))
        known = {each.fingerprint for each in later.survivors if each.known}
        self.assertEqual(known, {each.fingerprint for each in whole.survivors})


def die_once(mark, function, *arguments):
    """The first worker to come here is killed after its work, before it can hand in the result."""
    result = function(*arguments)
    try:
        os.close(os.open(mark, os.O_CREAT | os.O_EXCL))
    except FileExistsError:
        return result
    os.kill(os.getpid(), signal.SIGKILL)


class LosingAWorker(Executor):
    """Passes the calls on to an executor, and has the fifth kill its worker."""

    def __init__(self, executor, mark):
        self.executor, self.mark, self.count = executor, mark, 0

    def submit(self, function, *arguments):
        self.count += 1
        return self.executor.submit(*((die_once, self.mark) if self.count == 5 else ()), function, *arguments)


class Executors(unittest.TestCase):
    def check_sweep(self, executor):
        with tempfile.TemporaryDirectory() as folder:
            whole = wavefold.sweep(TILE, SPACE, **BEST, report=Path(folder, "whole"))
            spread = wavefold.sweep(TILE, SPACE, **BEST, report=Path(folder, "spread"), executor=executor, parts=11)
            self.assertEqual(Path(folder, "spread").read_text(), Path(folder, "whole").read_text())
        self.assertEqual((spread.funnel, spread.idle_parameters), (whole.funnel, ["HINT"]))
        self.assertEqual(list(map(spread.mlir, spread.survivors)), list(map(whole.mlir, whole.survivors)))

    def check_corpus(self, executor):
        for function in [wavefold.canonicalize, wavefold.dedup]:
            self.assertEqual(function(MODULES, executor=executor), function(MODULES))

    def test_standard_library(self):
        with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as executor:
            self.check_sweep(executor)
            self.check_corpus(executor)
            with self.assertRaises(wavefold.InputError) as caught:
                wavefold.fingerprint([*MODULES, "func.func @f("], executor=executor)
            self.assertEqual(caught.exception.module, len(MODULES))
        with ThreadPoolExecutor(2) as executor:
            self.assertRaisesRegex(wavefold.InputError, "missing values", wavefold.sweep, TILE, executor=executor)

    def test_dask_with_a_killed_worker(self):
        with (
            tempfile.TemporaryDirectory() as folder,
            distributed.LocalCluster(
                n_workers=2,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                local_directory=folder,
            ) as cluster,
            distributed.Client(cluster) as client,
        ):
            for check, mark in [(self.check_sweep, Path(folder, "sweep")), (self.check_corpus, Path(folder, "corpus"))]:
                check(LosingAWorker(client.get_executor(), mark))
                self.assertTrue(mark.exists())


if __name__ == "__main__":
    unittest.main()
