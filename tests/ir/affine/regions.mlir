// RUN: on-all-devices --canonicalize %s | mlir-opt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @bounds
// CHECK-NEXT: affine.for %[[I:.*]] = 6 to 16 {
// CHECK-NEXT: affine.for %{{.*}} = affine_map<(d0) -> (d0)>(%[[I]]) to min affine_map<(d0)[s0] -> (d0 + 4, s0 * 2)>(%[[I]])[%arg0]
func.func @bounds(%n: index) {
  %c = arith.constant 3 : index
  %twice = affine.apply affine_map<(d0) -> (d0 * 2)>(%n)
  affine.for %i = max affine_map<(d0) -> (d0 * 2, 1)>(%c) to 16 {
    affine.for %j = max affine_map<(d0) -> (d0, 2)>(%i) to min affine_map<(d0, d1) -> (d0 + 4, 100, d1, d1)>(%i, %twice) {
      "test.use"(%j) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @no_trips
// CHECK-NEXT: return %arg0
func.func @no_trips(%x: f32) -> f32 {
  %0 = affine.for %i = 4 to 4 iter_args(%a = %x) -> f32 {
    %next = "test.next"(%a) : (f32) -> f32
    affine.yield %next : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @empty_bodies
// CHECK-NEXT: %[[SWAPS:.*]]:2 = affine.for
// CHECK: %[[UNKNOWN_TRIPS:.*]] = affine.for
// CHECK: return %arg0, %arg1, %arg1, %[[SWAPS]]#0, %[[UNKNOWN_TRIPS]]
func.func @empty_bodies(%x: f32, %y: f32, %n: index) -> (f32, f32, f32, f32, f32) {
  %0 = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 { affine.yield %a : f32 }
  %1 = affine.for %i = -9223372036854775807 to 9223372036854775807 iter_args(%a = %x) -> f32 { affine.yield %y : f32 }
  %2:2 = affine.for %i = 0 to 2 step 2 iter_args(%a = %x, %b = %y) -> (f32, f32) { affine.yield %b, %a : f32, f32 }
  %3:2 = affine.for %i = 0 to 2 iter_args(%a = %x, %b = %y) -> (f32, f32) { affine.yield %b, %a : f32, f32 }
  %4 = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 { affine.yield %y : f32 }
  return %0, %1, %2#0, %3#0, %4 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: @parallel
// CHECK-NEXT: affine.parallel (%{{.*}}) = (3) to (symbol(%arg0) * 2 + 1)
func.func @parallel(%n: index) {
  %c = arith.constant 3 : index
  %twice = affine.apply affine_map<(d0) -> (d0 * 2)>(%n)
  affine.parallel (%i) = (%c) to (%twice + 1) {
    "test.use"(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @conditions
// CHECK-NEXT: affine.if affine_set<()[s0] : (s0 * 2 - 3 >= 0)>()[%arg0] {
// CHECK-NEXT: "test.kept"
// CHECK-NEXT: }{{$}}
// CHECK-NEXT: "test.always"
// CHECK-NEXT: return %arg2
func.func @conditions(%n: index, %x: f32, %y: f32) -> f32 {
  %c = arith.constant 3 : index
  %twice = affine.apply affine_map<(d0) -> (d0 * 2)>(%n)
  affine.if affine_set<(d0, d1) : (d0 >= d1)>(%twice, %c) {
    "test.kept"() : () -> ()
  } else {
  }
  affine.if affine_set<(d0) : (d0 == 3)>(%c) {
    "test.always"() : () -> ()
  }
  affine.if affine_set<() : (1 == 0)>() {
    "test.never"() : () -> ()
  }
  %0 = affine.if affine_set<() : (1 == 0)>() -> f32 { affine.yield %x : f32 } else { affine.yield %y : f32 }
  return %0 : f32
}
