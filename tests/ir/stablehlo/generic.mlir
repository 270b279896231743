// mlir-opt does not know this dialect, so it can read the new op only in generic syntax.
// RUN: on-all-devices --canonicalize %s | mlir-opt --allow-unregistered-dialect | FileCheck %s
// CHECK: "chlo.constant"()
func.func @f(%x: tensor<2xi64>) -> tensor<2xf32> {
  %0 = "chlo.constant_like"(%x) {value = 1.5 : f32} : (tensor<2xi64>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
