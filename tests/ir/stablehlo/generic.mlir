// mlir-opt does not know this dialect, so it can read the new op only in generic syntax.
// RUN: on-all-devices --canonicalize %s | mlir-opt --allow-unregistered-dialect | FileCheck %s
// CHECK: "chlo.constant"()
func.func @f(%x: tensor<2xi64>) -> tensor<2xf32> {
  %0 = "chlo.constant_like"(%x) {value = 1.5 : f32} : (tensor<2xi64>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// `shape.split_at` has no custom syntax. Its new constant must still merge with an equal one.
// CHECK-LABEL: @among_custom_ops
// CHECK: return %[[SAME:.*]], %[[SAME]] :
func.func @among_custom_ops() -> (!shape.shape, !shape.shape) {
  %a = shape.const_shape [2, 1, 3] : !shape.shape
  %b = shape.const_shape [1, 3] : !shape.shape
  %at = arith.constant -2 : index
  %head, %tail = "shape.split_at"(%a, %at) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  return %b, %tail : !shape.shape, !shape.shape
}
