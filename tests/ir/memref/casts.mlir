// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @accesses
// CHECK-NOT: memref<?xf32>
// CHECK: return
func.func @accesses(%a: memref<4xf32>, %tag: memref<1xi32>, %i: index) {
  %m = memref.cast %a : memref<4xf32> to memref<?xf32>
  %x = memref.load %m[%i] : memref<?xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  %y = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<?xf32>) -> f32
  memref.prefetch %m[%i], read, locality<0>, data : memref<?xf32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i] : memref<?xf32>, memref<?xf32>, memref<1xi32>
  memref.dma_wait %m[%i], %i : memref<?xf32>
  memref.dealloc %m : memref<?xf32>
  return
}

// CHECK-LABEL: @a_stored_memref_and_an_unranked_source_keep_their_casts
// CHECK-COUNT-2: memref.cast
func.func @a_stored_memref_and_an_unranked_source_keep_their_casts(%a: memref<4xf32>, %b: memref<*xmemref<?xf32>>) {
  %value = memref.cast %a : memref<4xf32> to memref<?xf32>
  %place = memref.cast %b : memref<*xmemref<?xf32>> to memref<memref<?xf32>>
  memref.store %value, %place[] : memref<memref<?xf32>>
  return
}

// CHECK-LABEL: @round_trips
// CHECK-NEXT: %[[ALIGNED:.*]] = memref.assume_alignment %arg0, 16
// CHECK-NEXT: return %[[ALIGNED]]
func.func @round_trips(%a: memref<4xf32>) -> memref<4xf32> {
  %0 = memref.cast %a : memref<4xf32> to memref<*xf32>
  %1 = memref.cast %0 : memref<*xf32> to memref<4xf32>
  %2 = memref.memory_space_cast %1 : memref<4xf32> to memref<4xf32, 1>
  %3 = memref.memory_space_cast %2 : memref<4xf32, 1> to memref<4xf32>
  %4 = memref.assume_alignment %3, 16 : memref<4xf32>
  %5 = memref.assume_alignment %4, 16 : memref<4xf32>
  return %5 : memref<4xf32>
}

// CHECK-LABEL: @contradicting_types_stay_apart
// CHECK-COUNT-2: memref.cast
// CHECK-NEXT: memref.copy {{.*}} memref<?xf32> to memref<8xf32>
func.func @contradicting_types_stay_apart(%a: memref<4xf32>, %b: memref<8xf32>) -> memref<8xf32> {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<8xf32>
  memref.copy %0, %b : memref<?xf32> to memref<8xf32>
  return %1 : memref<8xf32>
}

// CHECK-LABEL: @copies
// CHECK-NEXT: memref.copy %arg0, %arg1 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: return
func.func @copies(%a: memref<4xf32>, %b: memref<?xf32>, %empty: memref<0xf32>) {
  %m = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %m, %b : memref<?xf32> to memref<?xf32>
  memref.copy %b, %b : memref<?xf32> to memref<?xf32>
  memref.copy %b, %empty : memref<?xf32> to memref<0xf32>
  return
}
