// RUN: wavefold-opt %s | FileCheck %s --check-prefix=READ
// RUN: on-all-devices --canonicalize %s | FileCheck %s

// mlir-opt keeps the wait for one queue and loses the wait for all of them.
// CHECK-LABEL: @all_queues_on_one_device
// CHECK-NEXT: acc.kernel_environment wait([#acc.device_type<nvidia>], {%arg0 : i32}) {
func.func @all_queues_on_one_device(%a: i32) {
  acc.kernel_environment wait([#acc.device_type<nvidia>], {%a : i32}) {
  }
  return
}

// READ: acc.kernel_environment async([#acc.device_type<nvidia>], %arg0 : i32) {
func.func @async_on_one_device(%a: i32) {
  acc.kernel_environment async([#acc.device_type<nvidia>], %a : i32) {
  }
  return
}

// READ: acc.kernel_environment wait(%arg0, %arg1 : i32, i64) {
// READ: acc.kernel_environment wait(%arg0 : i32) wait_devnum(%arg1 : i64) {
// CHECK-LABEL: @newer_spelling
// CHECK-NEXT: acc.wait(%arg0, %arg1 : i32, i64)
// CHECK-NEXT: acc.wait(%arg0 : i32) wait_devnum(%arg1 : i64)
func.func @newer_spelling(%a: i32, %b: i64) {
  acc.kernel_environment wait(%a, %b : i32, i64) {
  }
  acc.kernel_environment wait(%a : i32) wait_devnum(%b : i64) {
  }
  return
}
