// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

func.func private @use(memref<?xi8>)
func.func private @use_small(memref<64xi8>)
func.func private @use_large(memref<65536xi8>)

// A lowered loop frees nothing between its trips.
// CHECK-LABEL: @scopes_that_end_loops(
// CHECK: scf.for
// CHECK-NEXT: memref.alloca_scope
// CHECK: affine.for
// CHECK-NEXT: memref.alloca_scope
// CHECK: scf.parallel
// CHECK-NEXT: memref.alloca_scope
// CHECK: scf.forall
// CHECK-NEXT: memref.alloca_scope
func.func @scopes_that_end_loops(%first: index, %n: index, %step: index) {
  scf.for %i = %first to %n step %step {
    memref.alloca_scope {
      %m = memref.alloca(%n) : memref<?xi8>
      func.call @use(%m) : (memref<?xi8>) -> ()
    }
  }
  affine.for %i = 0 to %n {
    memref.alloca_scope {
      %m = memref.alloca() : memref<64xi8>
      func.call @use_small(%m) : (memref<64xi8>) -> ()
    }
  }
  scf.parallel (%i) = (%first) to (%n) step (%step) {
    memref.alloca_scope {
      %m = memref.alloca(%n) : memref<?xi8>
      func.call @use(%m) : (memref<?xi8>) -> ()
    }
  }
  scf.forall (%i) in (%n) {
    memref.alloca_scope {
      %m = memref.alloca(%n) : memref<?xi8>
      func.call @use(%m) : (memref<?xi8>) -> ()
    }
  }
  return
}

// CHECK-LABEL: @scope_around_loop(
// CHECK-NEXT: memref.alloca_scope
// CHECK-NEXT: affine.for
// CHECK-NEXT: memref.alloca(
func.func @scope_around_loop(%n: index, %other: memref<?xi8>) {
  memref.alloca_scope {
    affine.for %i = 0 to 4 {
      %m = memref.alloca(%n) : memref<?xi8>
      func.call @use(%m) : (memref<?xi8>) -> ()
    }
  }
  call @use(%other) : (memref<?xi8>) -> ()
  return
}

// CHECK-LABEL: @not_hoisted_into_loop(
// CHECK-NEXT: affine.for
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.alloca_scope
// CHECK-NEXT: memref.alloca(
func.func @not_hoisted_into_loop(%n: index, %c: i1) {
  affine.for %i = 0 to %n {
    scf.if %c {
      memref.alloca_scope {
        %m = memref.alloca() : memref<64xi8>
        func.call @use_small(%m) : (memref<64xi8>) -> ()
      }
    }
  }
  return
}

// The test may be all that keeps a size from overflowing the stack.
// CHECK-LABEL: @only_small_allocas_leave_a_test(
// CHECK-NEXT: memref.alloca() : memref<64xi8>
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.alloca_scope
// CHECK-NEXT: memref.alloca(%arg0)
// CHECK-NEXT: memref.alloca() : memref<65536xi8>
func.func @only_small_allocas_leave_a_test(%n: index, %fits: i1) {
  scf.if %fits {
    memref.alloca_scope {
      %any = memref.alloca(%n) : memref<?xi8>
      %small = memref.alloca() : memref<64xi8>
      %large = memref.alloca() : memref<65536xi8>
      func.call @use(%any) : (memref<?xi8>) -> ()
      func.call @use_small(%small) : (memref<64xi8>) -> ()
      func.call @use_large(%large) : (memref<65536xi8>) -> ()
    }
  }
  return
}

// An unknown op may run its region many times at once.
// CHECK-LABEL: @not_hoisted_from_unknown_op(
// CHECK-NEXT: test.tasks
// CHECK-NEXT: memref.alloca_scope
// CHECK-NEXT: memref.alloca(
func.func @not_hoisted_from_unknown_op(%n: index) {
  "test.tasks"() ({
    memref.alloca_scope {
      %m = memref.alloca(%n) : memref<?xi8>
      func.call @use(%m) : (memref<?xi8>) -> ()
    }
    "test.end"() : () -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: @unread_realloc_still_frees(
// CHECK-NEXT: memref.dealloc %arg0
// CHECK-NEXT: return
func.func @unread_realloc_still_frees(%old: memref<4xf32>) {
  %new = memref.realloc %old : memref<4xf32> to memref<8xf32>
  memref.dealloc %new : memref<8xf32>
  return
}
