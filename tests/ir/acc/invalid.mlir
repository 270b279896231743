// RUN: not wavefold-opt --split-input-file %s 2>&1 >/dev/null | FileCheck %s

func.func @not_captured(%x: i32) {
  acc.compute_region {
    // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}%x
    "test.use"(%x) : (i32) -> ()
  } {origin = "acc.serial"}
  return
}

// -----

func.func @arguments(%x: i32) {
  // CHECK: error: 'acc.compute_region' op needs an argument of its body
  "acc.compute_region"(%x) <{operandSegmentSizes = array<i32: 0, 1, 0>, origin = "acc.serial"}> ({
    acc.yield
  }) : (i32) -> ()
  return
}

// -----

func.func @types(%x: i32) {
  // CHECK: error: expected ','
  acc.compute_region ins(%a = %x, %b = %x) : (i32) {
  } {origin = "acc.serial"}
  return
}

// -----

func.func @lists(%x: i32) {
  // CHECK: error: 'acc.kernel_environment' op has lists of waits that do not match its operands
  "acc.kernel_environment"(%x) <{operandSegmentSizes = array<i32: 0, 0, 1>, waitOperandsSegments = array<i32: 2>}> ({
  ^bb0:
  }) : (i32) -> ()
  return
}

// -----

func.func @async_twice(%x: i32) {
  // CHECK: error: 'acc.wait' op cannot be 'async' both with and without a queue
  "acc.wait"(%x) <{async, operandSegmentSizes = array<i32: 0, 1, 0, 0>}> : (i32) -> ()
  return
}
