"""Users' rules. Run with PYTHONPATH=build/python."""

import tempfile
import unittest
from pathlib import Path

import wavefold

INPUTS = Path(__file__).resolve().parents[1] / "rules/Inputs"
MINE, TOY = INPUTS / "mine.rules", INPUTS / "toy.rows"
TIMES = """func.func @f(%x: i32) -> i32 {
  %c = arith.constant ${N} : i32
  %0 = arith.muli %x, %c : i32
  return %0 : i32
}"""


class Rules(unittest.TestCase):
    def write(self, text):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name) / "some.rules"
        path.write_text(text)
        return path

    def test_rules_fire_in_modules(self):
        module = TIMES.replace("${N}", "8")
        self.assertIn("arith.shli", wavefold.canonicalize(module, rules=MINE))
        self.assertIn("arith.shli", wavefold.canonicalize([module], rules=[MINE], device="emulate32")[0])
        passes = "canonicalize{disable-patterns=by_shift}"
        self.assertIn("arith.muli", wavefold.canonicalize(module, passes=passes, rules=MINE))
        self.assertIn("arith.muli", wavefold.canonicalize(module))

    def test_rules_fire_in_sweeps(self):
        result = wavefold.sweep(TIMES, {"N": [6, 8]}, rules=MINE)
        self.assertEqual(["arith.shli" in result.mlir(candidate) for candidate in result], [False, True])

    def test_a_fault_has_its_place(self):
        path = self.write("\npattern a: (arith.addi x y) => z\n")
        for attempt in [lambda: wavefold.canonicalize("", rules=path), lambda: wavefold.check_rules(path)]:
            with self.assertRaisesRegex(wavefold.InputError, "^2:32: .*unknown name 'z'"):
                attempt()

    def test_check_rules(self):
        path = self.write(
            "pattern right: (arith.ori x (arith.andi x y)) => x\n"
            "pattern wide: (arith.addi x:i32 x) => (arith.shli x 1)\n"
            "pattern toy: (toy.add x x) => (toy.double x)\n"
            "pattern wrong: (arith.addi x 1) => (arith.ori x 1)\n"
        )
        right, wide, toy, wrong = checks = wavefold.check_rules(path, dialects=TOY)
        self.assertEqual([check.verdict for check in checks], ["holds", "sampled", "unchecked", "wrong"])
        self.assertEqual((right.name, right.width, right.reason, wrong.line), ("arith.ori/right", 8, None, 4))
        self.assertGreater(wide.inputs, 1000)
        self.assertIn("'toy.add'", toy.reason)
        self.assertIn("Inputs: %arg0 = x = 1\nResult before: 2\nResult after:  1\n", wrong.counterexample)


if __name__ == "__main__":
    unittest.main()
