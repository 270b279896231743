"""Run with PYTHONPATH=build/python."""

import ctypes
import json
import os
import pickle
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import wavefold
from wavefold import _library

ROOT = Path(__file__).resolve().parents[2]
TILE = ROOT / "tests/sweep/Inputs/tile.mlir"
SPACE = {"BM": [16, 24, 64], "SWIZZLE": (False, True), "PAD": range(2), "HINT": "1..2", "SCALE": 0.5}


def adding(number, name="f"):
    return f"""func.func @{name}(%x: i32) -> i32 {{
      %c = arith.constant {number} : i32
      %y = arith.addi %c, %x : i32
      return %y : i32
    }}"""


PLAIN = "func.func @f(%a: i32) -> i32 { return %a : i32 }"


class Batches(unittest.TestCase):
    def test_canonicalize(self):
        self.assertIn("-> i32 {\n    return %arg0 : i32", wavefold.canonicalize(adding(0)))
        texts = wavefold.canonicalize([adding(1), adding(0)], passes="cse", print_generic=True, device="emulate32")
        self.assertEqual(['"arith.addi"' in text for text in texts], [True, True])
        self.assertEqual(wavefold.canonicalize([]), [])

    def test_passes_across_functions(self):
        calling = adding(1, "g").replace("@g", "private @g")
        calling += """func.func private @unused()
        func.func @f(%a: i32) -> i32 { %b = call @g(%a) : (i32) -> i32 return %b : i32 }"""
        for device in ["cpu", "emulate32"]:
            options = {"passes": "inline,symbol-dce,loop-invariant-code-motion", "device": device}
            self.assertEqual(wavefold.canonicalize(calling, **options), wavefold.canonicalize(adding(1)))
            self.assertEqual(wavefold.dedup([adding(1), PLAIN, calling], **options), [0, 1, 0])

    def test_long_list(self):
        modules = [adding(number) + " " * 100_000 for number in range(40)]
        self.assertEqual(wavefold.canonicalize(modules, threads=3), wavefold.canonicalize(modules, threads=1))
        self.assertEqual(wavefold.fingerprint(iter(modules), threads=3), wavefold.fingerprint(modules, threads=1))
        modules[7] = modules[9] = "func.func @f("
        with self.assertRaises(wavefold.InputError) as caught:
            wavefold.canonicalize(modules, threads=3)
        self.assertEqual(caught.exception.module, 7)

    def test_fingerprint(self):
        self.assertRegex(wavefold.fingerprint(PLAIN), "^[0-9a-f]{32}$")
        self.assertEqual(wavefold.fingerprint([adding(0)]), [wavefold.fingerprint(PLAIN)])
        self.assertNotEqual(wavefold.fingerprint(adding(0), passes=""), wavefold.fingerprint(PLAIN))

    def test_dedup(self):
        modules = [adding(0), adding(1), PLAIN, adding(1, "g")]
        self.assertEqual(wavefold.dedup(iter(modules)), [0, 1, 0, 3])
        self.assertEqual(wavefold.dedup(modules, ignore_names=True), [0, 1, 0, 1])

    def test_op_that_stays_in_custom_syntax(self):
        with self.assertWarnsRegex(UserWarning, r"^'toy.use' stays in custom syntax") as caught:
            wavefold.canonicalize(["module {}", "toy.use", "toy.use"], print_generic=True)
        self.assertEqual(len(caught.warnings), 1)

    def test_misspelt_op(self):
        typo = "func.func @f(%a: i32) {\n  %0 = arith.adi %a, %a : i32\n  return\n}"
        with self.assertWarnsRegex(UserWarning, r"2:8: .* the nearest name is 'arith.addi'") as caught:
            self.assertIn("arith.adi", wavefold.canonicalize(["module {}", typo, "\n" + typo])[1])
        self.assertEqual(len(caught.warnings), 1)
        with self.assertRaisesRegex(wavefold.InputError, "module 1: 2:8: the dialect has no op 'arith.adi'"):
            wavefold.canonicalize(["module {}", typo], strict=True)

    def test_other_releases(self):
        atomic = """func.func @f(%m: memref<i32>, %x: i32) {
          %0 = "memref.atomic_rmw"(%x, %m) <{kind = 2 : i64}> : (i32, memref<i32>) -> i32
          return
        }"""
        self.assertIn("kind = 2", wavefold.canonicalize(atomic))
        self.assertIn("atomic_rmw assign", wavefold.canonicalize(atomic, mlir_version=21))
        with self.assertRaisesRegex(wavefold.Error, "19 or later"):
            wavefold.canonicalize(atomic, mlir_version=18)
        barrier = "func.func @f() {\n  gpu.barrier scope <cluster>\n  return\n}"
        with self.assertRaisesRegex(wavefold.InputError, "--keep-unreadable-ops"):
            wavefold.canonicalize(barrier)
        self.assertIn("scope <cluster>", wavefold.canonicalize(barrier, keep_unreadable_ops=True))

    def test_threads(self):
        with ThreadPoolExecutor(4) as executor:
            texts = list(executor.map(wavefold.canonicalize, map(adding, range(40))))
        self.assertEqual(texts, wavefold.canonicalize([adding(number) for number in range(40)]))

    def test_errors(self):
        with self.assertRaises(wavefold.InputError) as caught:
            wavefold.canonicalize([PLAIN, adding("x")])
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.module, error.line), (1, 2))
        self.assertRegex(str(error), r"^module 1: 2:\d+: ")
        for options in [{"passes": "sccp"}, {"device": "tpu"}, {"threads": -1}, {"passes": "cse\0"}]:
            self.assertRaises(ValueError, wavefold.canonicalize, PLAIN, **options)
        self.assertRaises(wavefold.Error, wavefold.canonicalize, PLAIN, dialects=[ROOT / "absent"])
        self.assertRaises(TypeError, wavefold.canonicalize, PLAIN, thread=1)
        self.assertRaisesRegex(TypeError, "not int", wavefold.canonicalize, [1])
        self.assertRaisesRegex(TypeError, "not PosixPath", wavefold.canonicalize, TILE)
        self.assertRaisesRegex(ValueError, "name of a file", wavefold.dedup, ["a.mlir", "b.mlir"])

    def test_dialects(self):
        with tempfile.NamedTemporaryFile("w") as manifest:
            print("my.op pure", file=manifest, flush=True)
            for dialects in [manifest.name, Path(manifest.name), [manifest.name]]:
                self.assertNotIn("my.op", wavefold.canonicalize("%a = my.op : i32", dialects=dialects))
            print("my.other Pure", file=manifest, flush=True)
            with self.assertRaisesRegex(wavefold.InputError, f"^2:10: in {manifest.name}: 'Pure'"):
                wavefold.canonicalize(PLAIN, dialects=manifest.name)


class Sweeps(unittest.TestCase):
    def test_candidates(self):
        result = wavefold.sweep(TILE.read_text(), SPACE, max_lds_bytes=4096, top=4, by="lds_bytes")
        funnel = {"kept": 4, "duplicate": 9, "error": 0, "assert": 8, "lds_bytes": 2, "ops": 0, "top": 1, "unknown": 0}
        funnel |= {"invalid": 0, "where": 0}
        self.assertEqual((len(result), result.funnel, result.idle_parameters), (24, funnel, ["HINT"]))
        self.assertEqual([each.number for each in result.survivors], [0, 2, 4, 16])
        self.assertEqual(result[2].params, {"BM": 16, "SWIZZLE": False, "PAD": 1, "HINT": 1, "SCALE": 0.5})
        self.assertEqual((result[8].reason, result[-1].same_as), ('BM must be a "multiple" of 16', 20))
        self.assertIn("memref<16x17xf32, 3>", result.mlir(result[2]))
        self.assertEqual(wavefold.fingerprint(result.mlir(result[2])), result[2].fingerprint)

    def test_candidates_are_the_report(self):
        with tempfile.TemporaryDirectory() as folder:
            wavefold.sweep(str(TILE), SPACE, chipset="gfx942", report=Path(folder, "report"), output_dir=folder)
            lines = map(json.loads, Path(folder, "report").read_text().splitlines())
            result = wavefold.sweep(TILE, SPACE, chipset="gfx942")
            self.assertEqual(Path(folder, "4.mlir").read_text().partition("\n")[2], result.mlir(result[4]))
        for line, candidate in zip(lines, result, strict=True):
            self.assertEqual(candidate.number, line["candidate"])
            for key in line.keys() - {"version", "candidate", "fingerprint_version"}:
                self.assertEqual(getattr(candidate, key), line[key])

    def test_configs_and_shards(self):
        rows = [{"BM": 16 * size, "SCALE": Fraction(1, size)} for size in (1, 2, 4)]
        result = wavefold.sweep(TILE, {"SWIZZLE": True, "PAD": 0, "HINT": 0}, configs=rows, shard=(0, 2))
        self.assertEqual([(each.number, each.params["SCALE"]) for each in result], [(0, 1.0), (2, 0.25)])
        self.assertIn("memref<64x16xf32, 3>", result.mlir(result[1]))

    def test_numbers_are_not_places(self):
        whole, shard = wavefold.sweep(TILE, SPACE), wavefold.sweep(TILE, SPACE, shard=(1, 2))
        duplicates = [each for each in shard if each.status == "duplicate"]
        self.assertEqual([shard[each.same_as].number for each in duplicates], [5, 21])
        self.assertRaises(IndexError, shard.__getitem__, whole[2].number)
        self.assertEqual(shard.mlir(whole[3]), whole.mlir(whole[3]))
        for other in [whole[2], wavefold.sweep(TILE, {**SPACE, "BM": 32})[3]]:
            self.assertRaisesRegex(wavefold.InputError, "another sweep", shard.mlir, other)

    def test_errors(self):
        for change, message in [({"BN": 1}, "unknown"), ({"HINT": 256}, "does not fit"), ({"BM": []}, "missing")]:
            self.assertRaisesRegex(wavefold.InputError, message, wavefold.sweep, TILE, {**SPACE, **change})
        for options in [{"top": 0}, {"max_ops": -1}, {"shard": (3, 2)}]:
            self.assertRaises(wavefold.InputError, wavefold.sweep, TILE, SPACE, **options)
        self.assertRaisesRegex(wavefold.Error, "No such file", wavefold.sweep, "absent.mlir")

    def test_interrupt(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        space = {**SPACE, "BM": range(16, 160000, 16), "PAD": range(2000)}
        start = time.monotonic()
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        self.assertRaises(KeyboardInterrupt, wavefold.sweep, TILE, space, threads=1, device="cpu")
        self.assertLess(time.monotonic() - start, 20)


class Layout(unittest.TestCase):
    def test_structures_match_the_header(self):
        lines = ["#include <wavefold.h>", f'_Static_assert(WAVEFOLD_FATE_COUNT == {_library.FATE_COUNT}, "");']
        for name, kind in vars(_library).items():
            if name.startswith("Wavefold"):
                facts = [f"offsetof({name}, {field}) == {getattr(kind, field).offset}" for field, _ in kind._fields_]
                lines += [
                    f'_Static_assert({fact}, "");' for fact in [*facts, f"sizeof({name}) == {ctypes.sizeof(kind)}"]
                ]
        self.assertGreater(len(lines), 50)
        compiler = [os.environ.get("CC", "cc"), "-fsyntax-only", f"-I{ROOT}/host/include", "-xc", "-"]
        subprocess.run(compiler, input="\n".join(lines), text=True, check=True)


if __name__ == "__main__":
    unittest.main()
