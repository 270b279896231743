// A candidate is invalid if it is certain to do something undefined. Each case makes one value 0 or negative.
// RUN: sweep-on-all-devices %s --param CASE=0..9 --param USED=0 %verdicts lds_bytes | FileCheck %s
// CHECK:      0 false kept 0
// CHECK-NEXT: 1 false invalid 'arith.remsi' divides by zero null
// CHECK-NEXT: 2 false invalid a loop has a step that is not positive
// CHECK-NEXT: 3 false invalid a loop has a step that is not positive
// CHECK-NEXT: 4 false invalid 'memref.alloc' has a negative size
// CHECK-NEXT: 5 false invalid an affine map divides by zero
// CHECK-NEXT: 6 false invalid 'index.divu' divides by zero
// A division that may not run, one that a later parameter makes dead, and a helper that is never called:
// CHECK-NEXT: 7 false kept
// CHECK-NEXT: 8 false duplicate 0
// CHECK-NEXT: 9 false duplicate 0
// RUN: wavefold-sweep %s --param CASE=8,9 --param USED=1 %verdicts lds_bytes | FileCheck %s --check-prefix=USED
// USED:      8 true invalid 'arith.divui' divides by zero
// USED-NEXT: 9 true kept 36
// RUN: wavefold-sweep %s --param CASE=9 --param USED=0 -o %t && mlir-opt %t | not grep @optional
// RUN: wavefold-opt %t --report=- -o /dev/null | grep -o '"fingerprint": "[^"]*"' > %t.digits
// RUN: wavefold-sweep %s --param CASE=9 --param USED=0 --report=- | grep -F -f %t.digits

func.func private @always(%x: index, %case: index {wavefold.param = "CASE"}) -> index {
  %c6 = arith.constant 6 : index
  %is = arith.cmpi ne, %case, %c6 : index
  %divisor = arith.index_castui %is : i1 to index
  %y = index.divu %x, %divisor
  return %y : index
}

func.func private @optional(%out: memref<?xindex>, %case: index {wavefold.param = "CASE"}) {
  %tile = memref.alloc(%case) : memref<?xf32, 3>
  func.call @keep(%tile) : (memref<?xf32, 3>) -> ()
  return
}

func.func private @keep(memref<?xf32, 3>)

func.func @kernel(%out: memref<?xindex>, %x: index, %maybe: i1, %case: index {wavefold.param = "CASE"},
                  %used: i1 {wavefold.param = "USED"}) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %minus = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %is1 = arith.cmpi eq, %case, %c1 : index
  %is2 = arith.cmpi eq, %case, %c2 : index
  %is3 = arith.cmpi eq, %case, %c3 : index
  %is4 = arith.cmpi eq, %case, %c4 : index
  %is5 = arith.cmpi eq, %case, %c5 : index
  %is7 = arith.cmpi eq, %case, %c7 : index
  %is8 = arith.cmpi eq, %case, %c8 : index
  %v1 = arith.select %is1, %c0, %c3 : index
  %v2 = arith.select %is2, %c0, %c3 : index
  %v3 = arith.select %is3, %minus, %c3 : index
  %v4 = arith.select %is4, %minus, %c3 : index
  %v5 = arith.select %is5, %c0, %c3 : index
  %v7 = arith.select %is7, %c0, %c3 : index
  %v8 = arith.select %is8, %c0, %c3 : index
  %rest = arith.remsi %x, %v1 : index
  %part = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%c8, %v5]
  scf.for %i = %c0 to %x step %v2 {
    memref.store %rest, %out[%i] : memref<?xindex>
  }
  scf.parallel (%i) = (%c0) to (%x) step (%v3) {
    memref.store %part, %out[%i] : memref<?xindex>
  }
  scf.if %maybe {
    %y = arith.divui %x, %v7 : index
    memref.store %y, %out[%c0] : memref<?xindex>
  }
  %speculated = arith.divui %x, %v8 : index
  %chosen = arith.select %used, %speculated, %x : index
  %z = func.call @always(%chosen, %case) : (index, index) -> index
  memref.store %z, %out[%c1] : memref<?xindex>
  scf.if %used {
    func.call @optional(%out, %case) : (memref<?xindex>, index) -> ()
  }
  %buffer = memref.alloc(%v4) : memref<?xf32>
  return %buffer : memref<?xf32>
}
