// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// Each lane leaves the loop with the value of its own last trip, so the second broadcast does something.
// CHECK-LABEL: @broadcast_after_divergent_loop(
// CHECK: [[INNER:%.+]] = gpu.subgroup_broadcast
// CHECK: cf.cond_br
// CHECK: [[OUTER:%.+]] = gpu.subgroup_broadcast [[INNER]], first_active_lane
// CHECK-NEXT: return [[OUTER]]
func.func @broadcast_after_divergent_loop(%trips: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^loop(%zero : i32)
^loop(%i: i32):
  %inner = gpu.subgroup_broadcast %i, first_active_lane : i32
  %next = arith.addi %i, %one : i32
  %more = arith.cmpi slt, %next, %trips : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  %outer = gpu.subgroup_broadcast %inner, first_active_lane : i32
  return %outer : i32
}

// The lanes in a nested region are some of those that ran the inner broadcast together.
// CHECK-LABEL: @broadcast_in_nested_region(
// CHECK: gpu.subgroup_broadcast
// CHECK-NOT: gpu.subgroup_broadcast
// CHECK: return
func.func @broadcast_in_nested_region(%x: i32, %c: i1, %m: memref<i32>) {
  %inner = gpu.subgroup_broadcast %x, first_active_lane : i32
  scf.if %c {
    %outer = gpu.subgroup_broadcast %inner, first_active_lane : i32
    memref.store %outer, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: @barriers_that_differ(
// CHECK-NEXT: gpu.barrier{{$}}
// CHECK-NEXT: gpu.barrier memfence [#gpu.address_space<global>]
// CHECK-NEXT: return
func.func @barriers_that_differ() {
  gpu.barrier
  gpu.barrier
  gpu.barrier {address_spaces = [#gpu.address_space<global>]}
  gpu.barrier {address_spaces = [#gpu.address_space<global>]}
  return
}
