// RUN: on-all-devices --canonicalize=region-simplify=aggressive %s | FileCheck %s

// Each side sums over its own lanes, and one block for both would sum over all.
// CHECK-LABEL: @reductions_on_both_sides(
// CHECK: cf.cond_br
// CHECK: gpu.subgroup_reduce add %arg1
// CHECK: gpu.subgroup_reduce add %arg2
func.func @reductions_on_both_sides(%divergent: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %divergent, ^left, ^right
^left:
  %a = gpu.subgroup_reduce add %x : (i32) -> i32
  return %a : i32
^right:
  %b = gpu.subgroup_reduce add %y : (i32) -> i32
  return %b : i32
}

gpu.module @kernels {
  func.func private @may_reduce(i32)

  // CHECK-LABEL: @calls_on_both_sides(
  // CHECK: cf.cond_br
  // CHECK: func.call @may_reduce(%arg1)
  // CHECK: func.call @may_reduce(%arg2)
  gpu.func @calls_on_both_sides(%divergent: i1, %x: i32, %y: i32) kernel {
    cf.cond_br %divergent, ^left, ^right
  ^left:
    func.call @may_reduce(%x) : (i32) -> ()
    gpu.return
  ^right:
    func.call @may_reduce(%y) : (i32) -> ()
    gpu.return
  }

  // CHECK-LABEL: @stores_on_both_sides(
  // CHECK-NEXT: arith.select
  // CHECK-NEXT: memref.store
  // CHECK-NEXT: gpu.return
  gpu.func @stores_on_both_sides(%divergent: i1, %x: i32, %y: i32, %m: memref<i32>) kernel {
    cf.cond_br %divergent, ^left, ^right
  ^left:
    memref.store %x, %m[] : memref<i32>
    gpu.return
  ^right:
    memref.store %y, %m[] : memref<i32>
    gpu.return
  }
}
