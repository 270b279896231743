// Rules that never stop fail their module, and the error names them. A long run that does stop is no error.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: not wavefold-opt --rules=undo.rules --canonicalize input.mlir 2>&1 | FileCheck %s --check-prefix=UNDO
// RUN: not wavefold-opt --rules=grow.rules --canonicalize input.mlir 2>&1 | FileCheck %s --check-prefix=GROW
// RUN: not wavefold-opt --rules=grow.rules --canonicalize input.mlir --device=emulate32 2>&1 | FileCheck %s --check-prefix=GROW
// RUN: wavefold-opt --rules=count.rules --canonicalize input.mlir | FileCheck %s --check-prefix=COUNT

// UNDO: the rewrites do not converge
// UNDO-DAG: arith.maxui/there
// UNDO-DAG: arith.minui/back
// GROW: the rewrites do not converge{{.*}}arith.maxui/grow
// COUNT: return %arg0

//--- input.mlir
func.func @f(%x: i32) -> i32 {
  %n = arith.constant 10000 : i32
  %r = arith.maxui %x, %n : i32
  return %r : i32
}

//--- undo.rules
pattern there: (arith.maxui x y) => (arith.minui x y)
pattern back: (arith.minui x y) => (arith.maxui x y)

//--- grow.rules
pattern grow: (arith.maxui x y) => (arith.maxui (arith.shli x x) y)

//--- count.rules
pattern down: (arith.maxui x (const n)) => (arith.maxui x (eval sub n 1))
