// RUN: on-all-devices --loop-invariant-code-motion %s | FileCheck %s

// Each op leaves as many loops as it can, and so does a branch that is pure.
// CHECK-LABEL: @nested
// CHECK-NEXT: arith.constant 3
// CHECK-NEXT: arith.remsi
// CHECK-NEXT: scf.if
// CHECK: affine.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.muli
// CHECK-NEXT: memref.store
func.func @nested(%a: index, %test: i1, %m: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    scf.for %j = %a to %i step %a {
      %three = arith.constant 3 : index
      %rest = arith.remsi %a, %three : index
      %chosen = scf.if %test -> index { scf.yield %rest : index } else { scf.yield %a : index }
      %row = arith.addi %chosen, %i : index
      %place = arith.muli %row, %j : index
      memref.store %a, %m[%place] : memref<?xindex>
    }
  }
  return
}

// None of these may run when the loop does not, or with other lanes or other memory.
// CHECK-LABEL: @stays
// CHECK-NEXT: arith.constant -1
// CHECK-NEXT: scf.for
func.func @stays(%a: index, %b: index, %w: i32, %test: i1, %m: memref<?xindex>, %t: tensor<?xi8>) {
  %minus_one = arith.constant -1 : index
  scf.for %i = %a to %b step %a {
    %0 = arith.divui %a, %b : index
    %1 = arith.remui %a, %b : index
    %2 = arith.remsi %a, %minus_one : index
    %3 = arith.floordivsi %a, %b : index
    %4 = index.divs %a, %b
    %5 = math.ipowi %w, %w : i32
    %6 = affine.apply affine_map<()[s0, s1] -> (s0 mod s1)>()[%a, %b]
    %7:2 = affine.delinearize_index %a into (%b) : index, index
    %8 = memref.load %m[%a] : memref<?xindex>
    %9 = memref.dim %m, %a : memref<?xindex>
    %10 = memref.assume_alignment %m, 64 : memref<?xindex>
    %11 = memref.alloca() : memref<i8>
    %12 = tensor.extract %t[%a] : tensor<?xi8>
    %13:2 = gpu.shuffle xor %w, %w, %w : i32
    %14 = llvm.sdiv %w, %w : i32
    %15 = "test.unknown"(%a) : (index) -> index
    %16 = scf.if %test -> index {
      %quotient = arith.divsi %a, %b : index
      scf.yield %quotient : index
    } else {
      scf.yield %a : index
    }
    scf.while : () -> () { scf.condition(%test) } do { scf.yield }
  }
  return
}
