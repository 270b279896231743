"""Bytecode, given as bytes."""

import os
import subprocess
import unittest
import warnings

import wavefold

TEXT = "func.func @f(%a: i8) -> i8 { %0 = arith.subi %a, %a : i8 return %0 : i8 }"
MLIR_OPT = os.environ.get("MLIR_OPT", "/usr/lib/llvm-22/bin/mlir-opt")


class BytecodeTest(unittest.TestCase):
    def setUp(self):
        done = subprocess.run([MLIR_OPT, "--emit-bytecode"], input=TEXT.encode(), capture_output=True, check=True)
        self.bytecode = done.stdout

    def test_gives_the_result_of_its_text(self):
        self.assertEqual(wavefold.canonicalize(self.bytecode), wavefold.canonicalize(TEXT))
        self.assertEqual(wavefold.dedup([TEXT, self.bytecode, TEXT.encode()]), [0, 0, 0])

    def test_damage_does_no_worse_than_raise_an_input_error(self):
        bytecode, refused = self.bytecode, 0
        for place in range(4, len(bytecode)):
            for rest in [b"", b"\0" + bytecode[place + 1 :], bytes([bytecode[place] ^ 2]) + bytecode[place + 1 :]]:
                try:
                    with warnings.catch_warnings():
                        warnings.simplefilter("ignore")
                        wavefold.canonicalize(bytecode[:place] + rest, threads=1)
                except wavefold.InputError:
                    refused += 1
        self.assertGreater(refused, len(bytecode))


if __name__ == "__main__":
    unittest.main()
