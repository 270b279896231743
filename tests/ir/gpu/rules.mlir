// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

func.func private @use(index, index, index, f32)

// CHECK-LABEL: @in_a_launch
// CHECK: blocks(%{{.*}}, %[[Y:.*]], %{{.*}}) in {{.*}} threads
// CHECK-NEXT: gpu.all_reduce add %arg1 uniform
// CHECK: gpu.subgroup_reduce mul %{{.*}} uniform :
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: scf.if
// CHECK-NEXT: gpu.subgroup_reduce add %{{[0-9]+}} :
// CHECK-NEXT: call @use(%c0, %[[Y]], %c0,
func.func @in_a_launch(%n: index, %x: f32, %c: i1) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %c1) {
    %0 = gpu.all_reduce add %x {} : (f32) -> f32
    %1 = gpu.subgroup_reduce add %0 cluster(size = 1) : (f32) -> f32
    %2 = gpu.subgroup_reduce mul %1 : (f32) -> f32
    gpu.barrier
    gpu.barrier
    scf.if %c {
      %3 = gpu.subgroup_reduce add %2 : (f32) -> f32
      func.call @use(%bx, %by, %tz, %3) : (index, index, index, f32) -> ()
    }
    gpu.terminator
  }
  return
}

// The lane that is first inside the branch need not be the first outside it.
// CHECK-LABEL: @broadcasts
// CHECK-NEXT: gpu.subgroup_broadcast %arg0, first_active_lane
// CHECK-NEXT: scf.if
// CHECK-NEXT: gpu.subgroup_broadcast %arg0, first_active_lane
// CHECK-NOT: gpu.subgroup_broadcast
// CHECK: return
func.func @broadcasts(%x: f32, %lane: i32, %c: i1, %m: memref<f32>) -> f32 {
  %0 = gpu.subgroup_broadcast %x, first_active_lane : f32
  scf.if %c {
    %1 = gpu.subgroup_broadcast %x, first_active_lane : f32
    memref.store %1, %m[] : memref<f32>
  }
  %2 = gpu.subgroup_broadcast %0, specific_lane %lane : f32
  return %2 : f32
}

// CHECK-LABEL: @waits
// CHECK-NEXT: gpu.wait [%arg0]
// CHECK-NEXT: return
func.func @waits(%a: !gpu.async.token, %b: !gpu.async.token) {
  %ready = gpu.wait async
  %same = gpu.wait async [%a]
  %unused = gpu.wait async [%a, %b]
  gpu.wait [%ready, %same]
  gpu.wait [%ready]
  return
}

// CHECK-LABEL: @copies
// CHECK-NEXT: gpu.memset %arg0, %arg2 : memref<4xf32>, f32
// CHECK-NEXT: gpu.memcpy %arg1, %arg0 : memref<?xf32>, memref<4xf32>
// CHECK-NEXT: %[[UNREAD:.*]] = gpu.alloc
// CHECK-NEXT: gpu.dealloc async [%arg3] %[[UNREAD]]
func.func @copies(%a: memref<4xf32>, %b: memref<?xf32>, %x: f32, %t: !gpu.async.token) {
  %m = memref.cast %a : memref<4xf32> to memref<?xf32>
  gpu.memset %m, %x : memref<?xf32>, f32
  gpu.memcpy %b, %m : memref<?xf32>, memref<?xf32>
  %unread = gpu.alloc () : memref<4xf32>
  %u = gpu.memcpy async [%t] %unread, %a : memref<4xf32>, memref<4xf32>
  %v = gpu.dealloc async [%u] %unread : memref<4xf32>
  return
}
