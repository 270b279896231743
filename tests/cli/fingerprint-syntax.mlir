// An imported op keeps the syntax that it was read in, which is no part of what it means.
// RUN: rm -rf %t && mkdir %t && cp %s %t/a.mlir && mlir-opt --mlir-print-op-generic %s -o %t/b.mlir
// RUN: wavefold-opt --dedup --summary %t 2>&1 | grep '1 duplicate'
func.func @f(%n: index) -> tensor<?xf32> {
  %0 = tensor.empty(%n) : tensor<?xf32>
  return %0 : tensor<?xf32>
}
