// RUN: on-all-devices --allow-unregistered-dialect --canonicalize --cse %s | FileCheck %s

!f = tensor<2x3xf32>
!i = tensor<2x3xi32>
!b = tensor<2x3xi1>
!shift = tensor<1xi8>

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0
func.func @identities(%x: !i) -> !i {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %one = "tosa.const"() <{values = dense<1> : !i}> : () -> !i
  %four = "tosa.const"() <{values = dense<4> : !i}> : () -> !i
  %two = "tosa.const"() <{values = dense<2> : !shift}> : () -> !shift
  %0 = tosa.add %zero, %x : (tensor<1x1xi32>, !i) -> !i
  %1 = tosa.sub %0, %zero : (!i, tensor<1x1xi32>) -> !i
  %2 = tosa.mul %four, %1, %two : (!i, !i, !shift) -> !i
  %3 = tosa.intdiv %2, %one : (!i, !i) -> !i
  %4 = tosa.cast %3 : (!i) -> !i
  %same = tosa.equal %x, %4 : (!i, !i) -> !b
  %5 = tosa.select %same, %4, %one : (!b, !i, !i) -> !i
  %6 = tosa.clamp %5 {min_val = -2147483648 : i32, max_val = 2147483647 : i32} : (!i) -> !i
  return %6 : !i
}

// CHECK-LABEL: @constants(
// CHECK-DAG: dense<-10>
// CHECK-DAG: dense<true>
// CHECK-DAG: dense<2> : tensor<2x3xi32>
// CHECK-DAG: dense<4.000000e-01>
func.func @constants() -> (!i, !b, !i, !f) {
  %a = "tosa.const"() <{values = dense<7> : !i}> : () -> !i
  %b = "tosa.const"() <{values = dense<-3> : !i}> : () -> !i
  %half = "tosa.const"() <{values = dense<2.5> : !f}> : () -> !f
  %one = "tosa.const"() <{values = dense<1> : !shift}> : () -> !shift
  %0 = tosa.mul %a, %b, %one : (!i, !i, !shift) -> !i
  %1 = tosa.greater %a, %b : (!i, !i) -> !b
  %2 = tosa.cast %half : (!f) -> !i
  %3 = tosa.reciprocal %half : (!f) -> !f
  return %0, %1, %2, %3 : !i, !b, !i, !f
}

// CHECK-LABEL: @constant_to_the_right(
// CHECK: tosa.maximum %arg0, %0 {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<1x1xf32>)
func.func @constant_to_the_right(%x: !f) -> !f {
  %c = "tosa.const"() <{values = dense<2.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %0 = tosa.maximum %c, %x {nan_mode = IGNORE} : (tensor<1x1xf32>, !f) -> !f
  return %0 : !f
}

// CHECK-LABEL: @clamps(
// CHECK-NEXT: tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE}
// CHECK-NEXT: return
func.func @clamps(%x: !f) -> !f {
  %0 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 9.0 : f32, nan_mode = IGNORE} : (!f) -> !f
  %1 = tosa.clamp %0 {min_val = -1.0 : f32, max_val = 6.0 : f32} : (!f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @one_element(
// CHECK-NEXT: dense<0> : tensor<1x1x2xi32>
// CHECK-NEXT: return %arg0, %0, %arg1
func.func @one_element(%x: tensor<1x1x1x2xi32>, %p: tensor<1xi1>) -> (tensor<1x1x1x2xi32>, tensor<1x1x2xi32>, tensor<1xi1>) {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
  %1 = tosa.reduce_max %0 {axis = 1 : i32} : (tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
  %2 = tosa.reduce_min %1 {axis = 1 : i32} : (tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
  %3 = tosa.reduce_product %2 {axis = 1 : i32} : (tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
  %4 = tosa.reverse %3 {axis = 2 : i32} : (tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
  %5 = tosa.max_pool2d %4 {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
  %scale = tosa.const_shape {values = dense<[2, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %6 = tosa.resize %5, %scale, %none, %none {mode = NEAREST_NEIGHBOR} : (tensor<1x1x1x2xi32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x2xi32>
  %7 = tosa.argmax %x {axis = 0 : i32} : (tensor<1x1x1x2xi32>) -> tensor<1x1x2xi32>
  %8 = tosa.reduce_all %p {axis = 0 : i32} : (tensor<1xi1>) -> tensor<1xi1>
  %9 = tosa.reduce_any %8 {axis = 0 : i32} : (tensor<1xi1>) -> tensor<1xi1>
  return %6, %7, %9 : tensor<1x1x1x2xi32>, tensor<1x1x2xi32>, tensor<1xi1>
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT: dense<[1, 2, 3, 4]>
// CHECK-NEXT: return %arg0, %0
func.func @reshapes(%x: !f) -> (!f, tensor<4xi32>) {
  %flat = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %back = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %four = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = tosa.reshape %x, %flat : (!f, !tosa.shape<1>) -> tensor<6xf32>
  %1 = tosa.reshape %0, %back : (tensor<6xf32>, !tosa.shape<2>) -> !f
  %2 = tosa.reshape %c, %four : (tensor<2x2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  return %1, %2 : !f, tensor<4xi32>
}

// CHECK-LABEL: @transposes(
// CHECK-NEXT: dense<[-1, 1]>
// CHECK-NEXT: tosa.reshape %arg1, %0
// CHECK-NEXT: return %arg0, %1
func.func @transposes(%x: !f, %y: tensor<1x?xf32>) -> (!f, tensor<?x1xf32>) {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (!f) -> tensor<3x2xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> !f
  %2 = tosa.transpose %y {perms = array<i32: 1, 0>} : (tensor<1x?xf32>) -> tensor<?x1xf32>
  return %1, %2 : !f, tensor<?x1xf32>
}

// The size is made anew, as in mlir-opt, and merged with the one that the reshape uses.
// CHECK-LABEL: @slice_of_concat(
// CHECK-NEXT: dense<[0, 1]>
// CHECK-NEXT: dense<2>
// CHECK-NEXT: tosa.slice %arg1, %0, %1
// CHECK-NEXT: tosa.reshape %arg2, %1
func.func @slice_of_concat(%x: !f, %y: !f, %z: tensor<4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %size = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %start = tosa.const_shape {values = dense<[0, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.concat %x, %y {axis = 1 : i32} : (!f, !f) -> tensor<2x6xf32>
  %1 = tosa.concat %0, %x {axis = 1 : i32} : (tensor<2x6xf32>, !f) -> tensor<2x9xf32>
  %2 = tosa.concat %1 {axis = 0 : i32} : (tensor<2x9xf32>) -> tensor<2x9xf32>
  %3 = tosa.slice %2, %start, %size : (tensor<2x9xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xf32>
  %4 = tosa.reshape %z, %size : (tensor<4xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  return %3, %4 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: @slice_of_pad(
// CHECK-NEXT: dense<[0, 0, 1, 0]>
// CHECK-NEXT: tosa.pad %arg0, %0, %arg1
// CHECK-NEXT: return %1
func.func @slice_of_pad(%x: !f, %value: tensor<1xf32>) -> tensor<2x4xf32> {
  %amounts = tosa.const_shape {values = dense<[0, 0, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %start = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %x, %amounts, %value : (!f, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x7xf32>
  %1 = tosa.slice %0, %start, %size : (tensor<2x7xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @padded_windows(
// CHECK: tosa.conv2d %arg0, {{.*}}local_bound = true, pad = array<i64: 1, 0, 0, 0>
// CHECK-NEXT: tosa.depthwise_conv2d %arg0, {{.*}}pad = array<i64: 1, 0, 0, 0>
// CHECK-NEXT: tosa.max_pool2d %arg2 {{.*}}pad = array<i64: 1, 0, 0, 0>
func.func @padded_windows(%x: tensor<1x2x2x1xf32>, %w: tensor<1x1x1x1xf32>, %n: tensor<1x2x2x1xi8>) -> (tensor<1x3x2x1xf32>, tensor<1x3x2x1xf32>, tensor<1x2x1x1xi8>) {
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %least = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.pad %x, %amounts, %zero : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x2x1xf32>
  %1 = tosa.conv2d %0, %w, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, local_bound = true, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x1xf32>
  %2 = tosa.depthwise_conv2d %0, %w, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x1xf32>
  %3 = tosa.pad %n, %amounts, %least : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x2x1xi8>
  %4 = tosa.max_pool2d %3 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x2x1xi8>) -> tensor<1x2x1x1xi8>
  return %1, %2, %4 : tensor<1x3x2x1xf32>, tensor<1x3x2x1xf32>, tensor<1x2x1x1xi8>
}

// CHECK-LABEL: @moved_constants(
// CHECK-DAG: dense<5> : tensor<3x2xi32>
// CHECK-DAG: dense<4> : tensor<1x1xi32>
// CHECK-NEXT: return
func.func @moved_constants() -> (tensor<3x2xi32>, tensor<1x1xi32>) {
  %five = "tosa.const"() <{values = dense<5> : !i}> : () -> !i
  %0 = tosa.reverse %five {axis = 1 : i32} : (!i) -> !i
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (!i) -> tensor<3x2xi32>
  %all = "tosa.const"() <{values = dense<[[0, 1, 2], [3, 4, 5]]> : !i}> : () -> !i
  %ones = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.transpose %all {perms = array<i32: 0, 1>} : (!i) -> !i
  %3 = tosa.slice %2, %ones, %ones : (!i, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi32>
  return %1, %3 : tensor<3x2xi32>, tensor<1x1xi32>
}

// From here on, mlir-opt changes what the function computes.
// CHECK-LABEL: @signed_zero(
// CHECK: tosa.add %arg0
// CHECK-NEXT: tosa.tanh %arg1
func.func @signed_zero(%x: !f, %y: !f) -> (!f, !f) {
  %zero = "tosa.const"() <{values = dense<0.0> : !f}> : () -> !f
  %0 = tosa.add %x, %zero : (!f, !f) -> !f
  %1 = tosa.add %y, %zero : (!f, !f) -> !f
  %2 = tosa.tanh %1 : (!f) -> !f
  %3 = tosa.exp %2 : (!f) -> !f
  return %0, %3 : !f, !f
}

// CHECK-LABEL: @nan_times_zero(
// CHECK: tosa.mul
func.func @nan_times_zero(%x: !f, %shift: !shift) -> !f {
  %zero = "tosa.const"() <{values = dense<0.0> : !f}> : () -> !f
  %0 = tosa.mul %x, %zero, %shift : (!f, !f, !shift) -> !f
  return %0 : !f
}

// CHECK-LABEL: @ignored_nan(
// CHECK-NEXT: tosa.clamp
func.func @ignored_nan(%x: !f) -> !f {
  %0 = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (!f) -> !f
  return %0 : !f
}

// CHECK-LABEL: @broadcast_of_unknown_size(
// CHECK: tosa.add
func.func @broadcast_of_unknown_size(%x: tensor<?xi32>) -> tensor<?xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = tosa.add %x, %zero : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @saturated_negation(
// CHECK: tosa.negate
// CHECK-NEXT: tosa.negate
func.func @saturated_negation(%x: !shift) -> !shift {
  %zero = "tosa.const"() <{values = dense<0> : !shift}> : () -> !shift
  %0 = tosa.negate %x, %zero, %zero : (!shift, !shift, !shift) -> !shift
  %1 = tosa.negate %0, %zero, %zero : (!shift, !shift, !shift) -> !shift
  return %1 : !shift
}

// CHECK-LABEL: @unsigned_constants(
// CHECK-DAG: dense<true>
// CHECK-DAG: dense<1.000000e+00>
func.func @unsigned_constants() -> (tensor<1xi1>, tensor<1xf32>) {
  %big = "tosa.const"() <{values = dense<200> : tensor<1xui8>}> : () -> tensor<1xui8>
  %small = "tosa.const"() <{values = dense<1> : tensor<1xui8>}> : () -> tensor<1xui8>
  %0 = tosa.greater %big, %small : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xi1>
  %1 = tosa.cast %0 : (tensor<1xi1>) -> tensor<1xf32>
  return %0, %1 : tensor<1xi1>, tensor<1xf32>
}

// An op that fails its checks may be of another release, so it keeps its text and no rule sees it.
// CHECK-LABEL: @unchecked(
// CHECK-NEXT: tosa.transpose
// CHECK-NEXT: tosa.clamp %arg0 {min_fp = 0.0 : f32, max_fp = 1.0 : f32}
func.func @unchecked(%x: !f) -> (!f, !f) {
  %0 = tosa.transpose %x {perms = array<i32: 0, 1, 2>} : (!f) -> !f
  %1 = tosa.clamp %x {min_fp = 0.0 : f32, max_fp = 1.0 : f32} : (!f) -> !f
  return %0, %1 : !f, !f
}
