// Each case makes one assertion false. Only those that always run reject their candidate.
// RUN: sweep-on-all-devices %s --param CASE=0..15 --report=- | sed -E 's/.*"CASE": ([0-9]+).*"status": (.*), "finger.*/\1 \2/' | FileCheck %s
// RUN: wavefold-sweep %s --param CASE=0..15 2>&1 | grep ' 9 rejected by an assertion'
// CHECK:      0 "kept"
// CHECK-NEXT: 1 {{.*}} "first"
// CHECK-NEXT: 2 "kept"
// CHECK-NEXT: 3 {{.*}} "known branch"
// CHECK-NEXT: 4 "kept"
// CHECK-NEXT: 5 {{.*}} "loop with trips"
// CHECK-NEXT: 6 {{.*}} "affine loop"
// CHECK-NEXT: 7 {{.*}} "while"
// CHECK-NEXT: 8 "kept"
// CHECK-NEXT: 9 {{.*}} "after the join"
// CHECK-NEXT: 10 "kept"
// CHECK-NEXT: 11 {{.*}} "helper"
// CHECK-NEXT: 12 "kept"
// CHECK-NEXT: 13 {{.*}} "trap"
// CHECK-NEXT: 14 {{.*}} "kernel"
// CHECK-NEXT: 15 "duplicate", "same_as": 0

module attributes {gpu.container_module} {
  func.func @trap() {
    %false = arith.constant false
    cf.assert %false, "trap"
    return
  }

  func.func private @unused() {
    %false = arith.constant false
    cf.assert %false, "never called"
    return
  }

  func.func private @helper(%case: index {wavefold.param = "CASE"}) {
    %c11 = arith.constant 11 : index
    %holds = arith.cmpi ne, %case, %c11 : index
    cf.assert %holds, "helper"
    func.call @helper(%case) : (index) -> ()
    return
  }

  func.func private @sometimes(%case: index {wavefold.param = "CASE"}) {
    %c12 = arith.constant 12 : index
    %holds = arith.cmpi ne, %case, %c12 : index
    cf.assert %holds, "sometimes"
    return
  }

  gpu.module @kernels {
    gpu.func @kernel(%case: index {wavefold.param = "CASE"}) kernel {
      %c14 = arith.constant 14 : index
      %holds = arith.cmpi ne, %case, %c14 : index
      cf.assert %holds, "kernel"
      gpu.return
    }
  }

  func.func @main(%case: index {wavefold.param = "CASE"}, %unknown: i1, %other: i1, %n: index) {
    %c1 = arith.constant 1 : index
    %not1 = arith.cmpi ne, %case, %c1 : index
    %c2 = arith.constant 2 : index
    %not2 = arith.cmpi ne, %case, %c2 : index
    %c3 = arith.constant 3 : index
    %not3 = arith.cmpi ne, %case, %c3 : index
    %c4 = arith.constant 4 : index
    %not4 = arith.cmpi ne, %case, %c4 : index
    %c5 = arith.constant 5 : index
    %not5 = arith.cmpi ne, %case, %c5 : index
    %c6 = arith.constant 6 : index
    %not6 = arith.cmpi ne, %case, %c6 : index
    %c7 = arith.constant 7 : index
    %not7 = arith.cmpi ne, %case, %c7 : index
    %c8 = arith.constant 8 : index
    %not8 = arith.cmpi ne, %case, %c8 : index
    %c9 = arith.constant 9 : index
    %not9 = arith.cmpi ne, %case, %c9 : index
    %c10 = arith.constant 10 : index
    %not10 = arith.cmpi ne, %case, %c10 : index
    %c13 = arith.constant 13 : index
    %not13 = arith.cmpi ne, %case, %c13 : index
    cf.assert %not1, "first"
    cf.assert %not1, "second"
    cf.assert %unknown, "not known"
    scf.if %unknown {
      cf.assert %not2, "unknown branch"
      func.call @sometimes(%case) : (index) -> ()
    }
    scf.if %not3 {
    } else {
      cf.assert %not3, "known branch"
    }
    scf.for %i = %c1 to %n step %c1 {
      cf.assert %not4, "loop that may have no trip"
    }
    scf.for %i = %c1 to %c9 step %c1 {
      cf.assert %not5, "loop with trips"
      affine.for %j = 0 to 4 {
        cf.assert %not6, "affine loop"
      }
    }
    scf.while : () -> () {
      cf.assert %not7, "while"
      scf.condition(%unknown)
    } do {
      scf.yield
    }
    func.call @helper(%case) : (index) -> ()
    scf.if %not13 {
    } else {
      func.call @trap() : () -> ()
    }
    cf.cond_br %unknown, ^left, ^right
  ^left:
    cf.assert %not8, "one arm"
    cf.br ^join
  ^right:
    gpu.barrier
    cf.br ^join
  ^join:
    cf.assert %not9, "after the join"
    cf.cond_br %other, ^late, ^early
  ^late:
    cf.assert %not10, "after a return"
    return
  ^early:
    return
  }
}
