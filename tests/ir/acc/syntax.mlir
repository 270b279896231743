// RUN: wavefold-opt %s | FileCheck %s
// RUN: wavefold-opt --mlir-print-op-generic %s | wavefold-opt | FileCheck %s

// CHECK: %0 = acc.par_width {par_dim = #acc.par_dim<thread_x>}
// CHECK-NEXT: %1 = acc.par_width %arg1 {par_dim = #acc.par_dim<block_x>}
// CHECK-NEXT: %2:2 = acc.compute_region stream(%arg0 : !gpu.async.token) launch(%[[A:.*]] = %0, %{{.*}} = %1) ins(%[[C:.*]] = %arg2) : (f32) -> (index, f32) {
// CHECK-NEXT: acc.yield %[[A]], %[[C]] : index, f32
// CHECK-NEXT: } {kernel_func_name = @kernel, note, origin = "acc.parallel"}
// CHECK-NEXT: acc.compute_region {
// CHECK-NEXT: acc.yield
// CHECK-NEXT: } {origin = "acc.serial"}
func.func @all_parts(%stream: !gpu.async.token, %n: index, %x: f32) {
  %threads = acc.par_width {par_dim = #acc.par_dim<thread_x>}
  %blocks = acc.par_width %n {par_dim = #acc.par_dim<block_x>}
  %results:2 = acc.compute_region stream(%stream : !gpu.async.token) launch(%a = %threads, %b = %blocks)
      ins(%c = %x) : (f32) -> (index, f32) {
    acc.yield %a, %c : index, f32
  } {origin = "acc.parallel", note, kernel_func_name = @kernel}
  acc.compute_region {
  } {origin = "acc.serial"}
  return
}
