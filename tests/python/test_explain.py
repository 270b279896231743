"""Traces, dumps, diffs and comparisons without order."""

import random
import unittest

import wavefold


def function(lines):
    return "func.func @f(%a: i32, %b: i32, %m: memref<i32>, %c: i1) {\n" + "\n".join(lines) + "\nreturn\n}\n"


def random_ops(rng, count):
    """Each is its result, what must come before it, and its text. Every store and load waits for the last one."""
    ops, values, effect = [], ["%a", "%b"], "%a"
    for index in range(count):
        name, x, y, kind = f"%v{index}", rng.choice(values), rng.choice(values), rng.randrange(8)
        if kind == 0:
            ops.append((name, {x, effect}, f"memref.store {x}, %m[] : memref<i32>"))
        elif kind == 1:
            ops.append((name, {effect}, f"{name} = memref.load %m[] : memref<i32>"))
        elif kind == 2:
            branches = f"{{ scf.yield {x} : i32 }} else {{ scf.yield {y} : i32 }}"
            ops.append((name, {x, y}, f"{name} = scf.if %c -> i32 {branches}"))
        else:
            ops.append((name, {x, y}, f"{name} = arith.{rng.choice(['addi', 'subi', 'muli', 'divsi'])} {x}, {y} : i32"))
        effect = name if kind < 2 else effect
        values += [name] * (kind > 0)
    return ops


def shuffled(rng, ops):
    done, left, lines = {"%a", "%b"}, list(ops), []
    while left:
        op = rng.choice([op for op in left if op[1] <= done])
        left.remove(op)
        done.add(op[0])
        lines.append(op[2])
    return function(lines)


def patched(text, diff):
    old, new, at = text.splitlines(), [], 0
    for line in diff.splitlines()[2:]:
        if line.startswith("@@"):
            start = int(line.split()[1].split(",")[0][1:]) - 1
            new, at = new + old[at:start], start
            continue
        if line[0] != "+":
            assert old[at] == line[1:]
            at += 1
        if line[0] != "-":
            new.append(line[1:])
    return new + old[at:]


class Explain(unittest.TestCase):
    def test_trace(self):
        text = function(["%x = arith.subi %a, %a : i32", "memref.store %x, %m[] : memref<i32>"])
        self.assertRegex(wavefold.trace(text), r"^2:1: arith.subi/\w+\n  - %x = arith.subi %a, %a : i32\n  \+ %c0_i32")
        self.assertEqual(wavefold.trace(text, passes="cse"), "")
        self.assertEqual(wavefold.dump_ir(text, before=True).count("// -----// IR Dump"), 4)
        self.assertRaisesRegex(wavefold.InputError, "^2:", wavefold.trace, function(["arith.subi %z"]))

    def test_printing(self):
        text = '"my.op"() {a = dense<[1, 2]> : vector<2xi8>, b = affine_map<(d0) -> (0)>} : () -> ()'
        printed = wavefold.canonicalize(text, elide_elements_above=0, print_local_scope=True)
        self.assertIn("a = dense_resource<__elided__> : vector<2xi8>, b = affine_map<", printed)

    def test_order(self):
        rng = random.Random(1)
        for _ in range(60):
            ops = random_ops(rng, 25)
            a, b = shuffled(rng, ops), shuffled(rng, ops)
            self.assertEqual(wavefold.diff(a, b, ignore_order=True), "")
            self.assertEqual(*wavefold.fingerprint([a, b], ignore_order=True))
            other = shuffled(rng, random_ops(rng, 25))
            self.assertEqual(wavefold.dedup([a, other, b], ignore_order=True, passes="cse"), [0, 1, 0])

    def test_effects_keep_their_order(self):
        stores = [f"memref.store {value}, %m[] : memref<i32>" for value in ("%a", "%b")]
        self.assertIn("+    memref.store", wavefold.diff(function(stores), function(stores[::-1]), ignore_order=True))

    def test_diff_is_a_patch(self):
        rng = random.Random(2)
        for size in [*range(40), 1500]:
            texts = [
                "".join(f'"my.op{rng.randrange(size // 4 + 2)}"() : () -> ()\n' for _ in range(n))
                for n in (size, 9 + size // 2)
            ]
            rng.shuffle(texts)
            a, b = wavefold.canonicalize(texts, print_local_scope=True)
            self.assertEqual(patched(a, wavefold.diff(*texts)), b.splitlines())

    def test_bad_side_of_diff(self):
        self.assertRaisesRegex(wavefold.InputError, "^module 1: 1:", wavefold.diff, "", "}")


if __name__ == "__main__":
    unittest.main()
