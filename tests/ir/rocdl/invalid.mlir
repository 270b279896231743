// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: out of range
func.func @f() {
  rocdl.s.wait.asynccnt 65536
  return
}

// -----

// CHECK: out of range
func.func @f() {
  rocdl.s.wait.tensorcnt -32769
  return
}

// -----

// CHECK: 'count' has the wrong kind or type
func.func @f() {
  "rocdl.s.wait.tensorcnt"() <{count = 1 : i32}> : () -> ()
  return
}

// -----

// CHECK: 'count' is missing
func.func @f() {
  "rocdl.s.wait.asynccnt"() : () -> ()
  return
}
