// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @constant_sizes
// CHECK: memref.alloc(%arg0) {alignment = 16 : i64} : memref<4x?xf32>
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.alloca(%c-1) : memref<?x4xf32>
func.func @constant_sizes(%n: index) -> (memref<?x?xf32>, memref<?x?xf32>) {
  %c4 = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %0 = memref.alloc(%c4, %n) {alignment = 16} : memref<?x?xf32>
  %1 = memref.alloca(%negative, %c4) : memref<?x?xf32>
  return %0, %1 : memref<?x?xf32>, memref<?x?xf32>
}

// CHECK-LABEL: @never_read
// CHECK-NEXT: memref.dealloc %arg2
// CHECK-NEXT: return
func.func @never_read(%x: f32, %i: index, %old: memref<2xf32>) {
  %0 = memref.alloc() : memref<4xf32>
  memref.store %x, %0[%i] : memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  %1 = memref.alloca() : memref<f32>
  memref.store %x, %1[] : memref<f32>
  %2 = memref.realloc %old : memref<2xf32> to memref<4xf32>
  memref.dealloc %2 : memref<4xf32>
  return
}

// CHECK-LABEL: @escapes_through_a_store
// CHECK-NEXT: memref.alloc
func.func @escapes_through_a_store(%place: memref<memref<f32>>) {
  %0 = memref.alloc() : memref<f32>
  memref.store %0, %place[] : memref<memref<f32>>
  return
}

func.func private @use(memref<?xf32>)

// CHECK-LABEL: @scopes
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.alloca_scope
// CHECK: }
// CHECK-NEXT: memref.alloca(
// CHECK-NEXT: call
// CHECK-NEXT: return %arg1
func.func @scopes(%n: index, %x: f32, %m: memref<f32>) -> f32 {
  %y = memref.alloca_scope -> f32 {
    memref.store %x, %m[] : memref<f32>
    memref.alloca_scope.return %x : f32
  }
  memref.alloca_scope {
    %0 = memref.alloca(%n) : memref<?xf32>
    func.call @use(%0) : (memref<?xf32>) -> ()
  }
  memref.alloca_scope {
    %0 = memref.alloca(%n) : memref<?xf32>
    func.call @use(%0) : (memref<?xf32>) -> ()
  }
  return %y : f32
}

// CHECK-LABEL: @hoists_all_but_what_each_thread_needs
// CHECK-NEXT: memref.alloca(
// CHECK-NEXT: scf.if
// CHECK: scf.forall
// CHECK-NEXT: memref.alloca(
func.func @hoists_all_but_what_each_thread_needs(%n: index, %c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %0 = memref.alloca() : memref<8xf32>
      "test.use"(%0) : (memref<8xf32>) -> ()
      scf.forall (%i) in (%n) {
        %1 = memref.alloca() : memref<8xf32>
        "test.use"(%1) : (memref<8xf32>) -> ()
      }
    }
  }
  return
}
