// Both syntaxes, and what becomes of an empty environment, are those of mlir-opt.
// RUN: wavefold-opt %s | diff - <(mlir-opt --allow-unregistered-dialect %s)
// RUN: mlir-opt --allow-unregistered-dialect --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt --allow-unregistered-dialect --mlir-print-op-generic | diff - %t.generic
// RUN: wavefold-opt %t.generic | diff - <(wavefold-opt %s)
// RUN: on-all-devices --canonicalize %s | diff - <(mlir-opt --allow-unregistered-dialect --canonicalize %s)

func.func @erased(%a: i32, %m: memref<f32>) {
  acc.kernel_environment {
  }
  acc.kernel_environment async(%a : i32 [#acc.device_type<host>], %a : i32) dataOperands(%m : memref<f32>) {
    %dead = arith.addi %a, %a : i32
  } {note}
  return
}

func.func @becomes_wait(%a: i32, %b: index) {
  acc.kernel_environment wait {
  }
  acc.kernel_environment async wait({%a : i32, %b : index}) {
  }
  return
}

func.func @stays(%a: i32, %b: i64) {
  acc.kernel_environment wait({devnum: %a : i32, %b : i64}) {
  }
  acc.kernel_environment wait({%a : i32}, {%b : i64}) {
  }
  acc.kernel_environment wait([#acc.device_type<host>], {%a : i32} [#acc.device_type<nvidia>]) {
  }
  acc.kernel_environment {
    %hoisted = arith.constant 1 : i32
    "test.use"(%hoisted) : (i32) -> ()
  }
  return
}

func.func @waits(%a: i32, %b: i64, %c: i1) {
  acc.wait
  acc.wait async
  acc.wait if(%c) async(%b : i64)
  acc.wait(%a, %b : i32, i64) wait_devnum(%a : i32) async attributes {note}
  return
}
