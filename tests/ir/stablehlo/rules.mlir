// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-DAG: %c = stablehlo.constant dense<1> : tensor<3xi16>
// CHECK-DAG: %cst = stablehlo.constant {note} dense<5.000000e-01> : tensor<f32>
// CHECK-NEXT: %0 = stablehlo.and %arg0, %c
// CHECK-NEXT: return %0, %c, %cst
func.func @constants(%x: tensor<3xi16>) -> (tensor<3xi16>, tensor<3xi16>, tensor<f32>) {
  %one = stablehlo.constant dense<1> : tensor<3xi16>
  %low = stablehlo.and %x, %one : tensor<3xi16>
  %ones = stablehlo.constant dense<[1, 1, 1]> : tensor<3xi16>
  %half = stablehlo.constant {note} dense<0.5> : tensor<f32>
  return %low, %ones, %half : tensor<3xi16>, tensor<3xi16>, tensor<f32>
}

// CHECK-LABEL: @cases
// CHECK-NEXT: %0 = stablehlo.negate %arg0
// CHECK-NEXT: %1 = stablehlo.abs %0
// CHECK-NEXT: return %1
func.func @cases(%x: tensor<f32>) -> tensor<f32> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %out_of_range = stablehlo.constant dense<-1> : tensor<i32>
  %a = "stablehlo.case"(%first) ({
    %negated = stablehlo.negate %x : tensor<f32>
    stablehlo.return %negated : tensor<f32>
  }, {
    stablehlo.return %x : tensor<f32>
  }) : (tensor<i32>) -> tensor<f32>
  %b = "stablehlo.case"(%out_of_range) ({
    stablehlo.return %a : tensor<f32>
  }, {
    %size = stablehlo.abs %a : tensor<f32>
    stablehlo.return %size : tensor<f32>
  }) : (tensor<i32>) -> tensor<f32>
  return %b : tensor<f32>
}

// CHECK-LABEL: @case_that_hides_a_size
// CHECK: stablehlo.case
func.func @case_that_hides_a_size(%x: tensor<2xf32>) -> tensor<?xf32> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %a = "stablehlo.case"(%first) ({
    stablehlo.return %x : tensor<2xf32>
  }) : (tensor<i32>) -> tensor<?xf32>
  return %a : tensor<?xf32>
}

// CHECK-LABEL: @custom_calls
// CHECK-NEXT: %0 = stablehlo.custom_call @"a solver"(%arg0) {api_version = 4 : i32, backend_config = {}}
// CHECK-NEXT: stablehlo.custom_call @log(%arg0) {has_side_effect = true}
// CHECK-NEXT: stablehlo.custom_call @check(%arg0)
// CHECK-NEXT: %2 = stablehlo.custom_call @CreateBuffer()
// CHECK-NEXT: %3 = stablehlo.custom_call @CreateBuffer()
// CHECK-NEXT: return %0, %0, %2, %3
func.func @custom_calls(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>, memref<2xf32>, memref<2xf32>) {
  %a = stablehlo.custom_call @"a solver"(%x) {api_version = 4 : i32, backend_config = {}} : (tensor<f32>) -> tensor<f32>
  %b = stablehlo.custom_call @"a solver"(%x) {api_version = 4 : i32, backend_config = {}} : (tensor<f32>) -> tensor<f32>
  %unused = stablehlo.custom_call @solver(%x) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
  %logged = stablehlo.custom_call @log(%x) {has_side_effect = true} : (tensor<f32>) -> tensor<f32>
  stablehlo.custom_call @check(%x) : (tensor<f32>) -> ()
  %one = stablehlo.custom_call @CreateBuffer() {api_version = 4 : i32} : () -> memref<2xf32>
  %other = stablehlo.custom_call @CreateBuffer() {api_version = 4 : i32} : () -> memref<2xf32>
  return %a, %b, %one, %other : tensor<f32>, tensor<f32>, memref<2xf32>, memref<2xf32>
}

// CHECK-LABEL: @chlo
// CHECK-NEXT: %0 = "chlo.constant"() <{value = dense<2.000000e+00>
// CHECK-NEXT: chlo.constant_like"(%arg1)
// CHECK-NEXT: chlo.broadcast_add %arg2, %0 {broadcast_dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<3xf32>)
// CHECK-NEXT: chlo.broadcast_multiply %arg0, %0
// CHECK-NEXT: chlo.broadcast_maximum %arg0, %0
// CHECK-NEXT: chlo.broadcast_minimum %arg0, %0
func.func @chlo(%x: tensor<3xf32>, %any: tensor<?xf32>, %rows: tensor<2x3xf32>)
    -> (tensor<?xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %two = "chlo.constant_like"(%x) {value = 2.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  %stays = "chlo.constant_like"(%any) {value = 2.0 : f32} : (tensor<?xf32>) -> tensor<?xf32>
  %a = chlo.broadcast_add %two, %rows {broadcast_dimensions = array<i64: 1>} : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = chlo.broadcast_multiply %two, %x : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %c = chlo.broadcast_maximum %two, %x : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %d = chlo.broadcast_minimum %two, %x : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %stays, %a, %b, %c, %d : tensor<?xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @chlo_bits
// CHECK: chlo.broadcast_and %arg0, %0
// CHECK-NEXT: chlo.broadcast_or %1, %0
// CHECK-NEXT: chlo.broadcast_xor %2, %0
// CHECK-NEXT: chlo.mulhi %3, %0
func.func @chlo_bits(%x: tensor<i8>) -> tensor<i8> {
  %five = chlo.constant dense<5> : tensor<i8>
  %a = chlo.broadcast_and %five, %x : (tensor<i8>, tensor<i8>) -> tensor<i8>
  %b = chlo.broadcast_or %five, %a : (tensor<i8>, tensor<i8>) -> tensor<i8>
  %c = chlo.broadcast_xor %five, %b : (tensor<i8>, tensor<i8>) -> tensor<i8>
  %d = chlo.mulhi %five, %c : tensor<i8>, tensor<i8> -> tensor<i8>
  return %d : tensor<i8>
}

// CHECK-LABEL: @long_mask
// CHECK-NEXT: stablehlo.constant dense<[true, false,
func.func @long_mask() -> tensor<101xi1> {
  %mask = stablehlo.constant dense<[true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false]> : tensor<101xi1>
  return %mask : tensor<101xi1>
}
