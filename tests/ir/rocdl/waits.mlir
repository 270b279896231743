// RUN: on-all-devices --rocdl-fuse-waits %s | FileCheck %s
// RUN: on-all-devices --canonicalize --cse %s | diff - <(mlir-opt --allow-unregistered-dialect %s)
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt --allow-unregistered-dialect | diff - <(wavefold-opt %s)
// RUN: wavefold-opt --mlir-print-op-generic %s | wavefold-opt | diff - <(wavefold-opt %s)

// CHECK-LABEL: @each_counter
// CHECK-NEXT: rocdl.s.wait.asynccnt 1
// CHECK-NEXT: rocdl.s.wait.tensorcnt 0
// CHECK-NEXT: rocdl.s.wait.loadcnt 4
// CHECK-NEXT: rocdl.s.wait.storecnt 5
// CHECK-NEXT: rocdl.s.wait.dscnt 6
// CHECK-NEXT: rocdl.s.wait.expcnt 7
// CHECK-NEXT: return
func.func @each_counter() {
  rocdl.s.wait.asynccnt 3
  rocdl.s.wait.tensorcnt 0
  rocdl.s.wait.loadcnt 9
  rocdl.s.wait.storecnt 5
  rocdl.s.wait.dscnt 6
  rocdl.s.wait.expcnt 8
  rocdl.s.wait.asynccnt 1
  rocdl.s.wait.tensorcnt 2
  rocdl.s.wait.loadcnt 4
  rocdl.s.wait.storecnt 9
  rocdl.s.wait.dscnt 6
  rocdl.s.wait.expcnt 7
  rocdl.s.wait.asynccnt 2
  return
}

// CHECK-LABEL: @counts_are_unsigned
// CHECK-NEXT: rocdl.s.wait.asynccnt 5
// CHECK-NEXT: return
func.func @counts_are_unsigned() {
  rocdl.s.wait.asynccnt -1
  rocdl.s.wait.asynccnt 5
  rocdl.s.wait.asynccnt 40000
  return
}

// CHECK-LABEL: @packed_counters_stay
// CHECK-NEXT: rocdl.s.wait.dscnt 0
// CHECK-NEXT: rocdl.s.waitcnt 49279
// CHECK-NEXT: rocdl.s.waitcnt 3952
// CHECK-NEXT: return
func.func @packed_counters_stay() {
  rocdl.s.wait.dscnt 1
  rocdl.s.waitcnt 49279
  rocdl.s.waitcnt 3952
  rocdl.s.wait.dscnt 0
  return
}

// CHECK-LABEL: @runs_end
// CHECK-NEXT: rocdl.s.wait.asynccnt 2
// CHECK-NEXT: "some.copy"
// CHECK-NEXT: rocdl.s.wait.asynccnt 1
// CHECK-NEXT: scf.if
// CHECK-NEXT: rocdl.s.wait.asynccnt 0
// CHECK-NEXT: }
// CHECK-NEXT: rocdl.s.wait.asynccnt 1
func.func @runs_end(%condition: i1) {
  rocdl.s.wait.asynccnt 2
  "some.copy"() : () -> ()
  rocdl.s.wait.asynccnt 1
  scf.if %condition {
    rocdl.s.wait.asynccnt 0
    rocdl.s.wait.asynccnt 0
  }
  rocdl.s.wait.asynccnt 1
  return
}
