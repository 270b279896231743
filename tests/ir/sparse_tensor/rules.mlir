// RUN: on-all-devices --canonicalize %s | FileCheck %s

#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
#columns = #sparse_tensor.encoding<{map = (i, j) -> (j : compressed(nonunique), i : singleton)}>

// CHECK-LABEL: @idle_conversions
// CHECK-NEXT: %0 = sparse_tensor.convert %arg0 : {{.*}} to tensor<2x2xf32>
// CHECK-NEXT: return %0
func.func @idle_conversions(%t: tensor<2x2xf32, #rows>) -> tensor<2x2xf32> {
  %0 = sparse_tensor.convert %t : tensor<2x2xf32, #rows> to tensor<2x2xf32, #rows>
  %1 = sparse_tensor.reorder_coo quick_sort %0 : tensor<2x2xf32, #rows> to tensor<2x2xf32, #rows>
  %2 = sparse_tensor.reinterpret_map %1 : tensor<2x2xf32, #rows> to tensor<2x2xf32, #columns>
  %3 = sparse_tensor.reinterpret_map %2 : tensor<2x2xf32, #columns> to tensor<2x2xf32, #rows>
  %4 = sparse_tensor.convert %3 : tensor<2x2xf32, #rows> to tensor<2x2xf32>
  return %4 : tensor<2x2xf32>
}
