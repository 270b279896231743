// RUN: wavefold-opt --split-input-file --dedup %s --report=%t.cpu -o /dev/null
// RUN: wavefold-opt --split-input-file --dedup %s --report=%t.emulated -o /dev/null --device=emulate64
// RUN: cmp %t.cpu %t.emulated
// RUN: %fields %t.cpu status fingerprint lds_bytes memory_ops matrix_ops wait_ops barrier_ops | FileCheck %s
// RUN: wavefold-opt --split-input-file --dedup --ignore-names %s --report=%t.nameless -o /dev/null
// RUN: %fields %t.nameless status | FileCheck %s --check-prefix=NAMELESS

// The comparison that confirms a duplicate would hide fingerprints that are equal when they should not be.
// RUN: for report in %t.cpu %t.nameless; do \
// RUN:   test $(%fields $report fingerprint | sort -u | wc -l) = $(grep -c '"kept"' $report) || exit; \
// RUN: done

// Users store fingerprints. If one that is written out here changes, so must WAVEFOLD_FINGERPRINT_VERSION.
// CHECK: "kept" "cf0e9fcc4874aa1a889801ca981c7c45" 0 0 0 0 0
// NAMELESS: "kept"
func.func @f(%x: vector<2xi32>, %y: vector<2xi32>) -> vector<2xi32> {
  %two = arith.constant dense<2> : vector<2xi32>
  %three = arith.constant dense<3> : vector<2xi32>
  %a = arith.addi %x, %y : vector<2xi32>
  %b = arith.muli %a, %two : vector<2xi32>
  %c = arith.subi %b, %three : vector<2xi32>
  return %c : vector<2xi32>
}

// -----
// Names, locations, aliases, the outer module, and the order of constants and of commutative operands.
// CHECK-NEXT: "duplicate"
// NAMELESS-NEXT: "duplicate"
!pair = vector<2xi32>
module {
  func.func @f(%p: !pair, %q: !pair) -> !pair {
    %0 = arith.constant dense<3> : !pair
    %1 = arith.addi %q, %p : !pair loc("k.py":1:2)
    %2 = arith.constant dense<2> : !pair
    %3 = arith.muli %2, %1 : !pair
    %4 = arith.subi %3, %0 : !pair
    return %4 : !pair
  }
}

// -----
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "duplicate"
func.func @another_name(%x: vector<2xi32>, %y: vector<2xi32>) -> vector<2xi32> {
  %two = arith.constant dense<2> : vector<2xi32>
  %three = arith.constant dense<3> : vector<2xi32>
  %a = arith.addi %x, %y : vector<2xi32>
  %b = arith.muli %a, %two : vector<2xi32>
  %c = arith.subi %b, %three : vector<2xi32>
  return %c : vector<2xi32>
}

// -----
// The order of the operands of subi counts.
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "kept"
func.func @f(%x: vector<2xi32>, %y: vector<2xi32>) -> vector<2xi32> {
  %two = arith.constant dense<2> : vector<2xi32>
  %three = arith.constant dense<3> : vector<2xi32>
  %a = arith.addi %x, %y : vector<2xi32>
  %b = arith.muli %a, %two : vector<2xi32>
  %c = arith.subi %three, %b : vector<2xi32>
  return %c : vector<2xi32>
}

// -----
// So does which constant is used where.
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "kept"
func.func @f(%x: vector<2xi32>, %y: vector<2xi32>) -> vector<2xi32> {
  %two = arith.constant dense<2> : vector<2xi32>
  %three = arith.constant dense<3> : vector<2xi32>
  %a = arith.addi %x, %y : vector<2xi32>
  %b = arith.muli %a, %three : vector<2xi32>
  %c = arith.subi %b, %two : vector<2xi32>
  return %c : vector<2xi32>
}

// -----
// A name that something refers to is never ignored: these two call different functions.
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "kept"
func.func private @a() attributes {first}
func.func private @b()
func.func @caller() {
  call @a() : () -> ()
  return
}

// -----
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "kept"
func.func private @b() attributes {first}
func.func private @a()
func.func @caller() {
  call @a() : () -> ()
  return
}

// -----
// The same ops, nested differently.
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "kept"
"my.a"() ({ "my.b"() : () -> () "my.c"() : () -> () }) : () -> ()

// -----
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "kept"
"my.a"() ({ "my.b"() : () -> () }) : () -> ()
"my.c"() : () -> ()

// -----
// Ops that only a manifest knows, with aliases inside their text.
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "kept"
#blocked = #my.layout<4>
tt.func @one(%x: tensor<4xf32, #blocked>) {
  my.use %x {layout = #my.slice<#blocked>} : tensor<4xf32, #blocked>
  tt.return
}

// -----
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "duplicate"
#other = #my.layout<4>
tt.func @two(%y: tensor<4xf32, #other>) {
  my.use %y {layout = #my.slice<#other>} : tensor<4xf32, #other>
  tt.return
}

// -----
// CHECK-NEXT: "kept"
// NAMELESS-NEXT: "kept"
#blocked = #my.layout<8>
tt.func @one(%x: tensor<4xf32, #blocked>) {
  my.use %x {layout = #my.slice<#blocked>} : tensor<4xf32, #blocked>
  tt.return
}

// -----
// 64 bytes of attribution, 16 * 33 * 2 - 2 with padding, 8 of packed i4, and one global of 40.
// CHECK-NEXT: "kept" "3f5b06a9a79ec61dcb39ac78a3cbed3b" 1166 2 1 1 2
// NAMELESS-NEXT: "kept"
gpu.module @kernels {
  memref.global "private" @table : memref<10xf32, 3>
  gpu.func @k(%given: memref<9xf32, 3>, %v: vector<4xf16>, %sum: vector<4xf32>, %i: index)
      workgroup(%tile: memref<16xf32, 3>) private(%own: memref<7xf32, 5>) kernel {
    %padded = memref.alloc() : memref<16x32xf16, strided<[33, 1]>, #gpu.address_space<workgroup>>
    %packed = memref.alloca() : memref<16xi4, 3>
    %elsewhere = memref.alloc() : memref<100xf32>
    %table = memref.get_global @table : memref<10xf32, 3>
    %again = memref.get_global @table : memref<10xf32, 3>
    %x = memref.load %table[%i] : memref<10xf32, 3>
    amdgpu.memory_counter_wait ds(0)
    gpu.barrier
    amdgpu.lds_barrier
    %y = amdgpu.mfma 16x16x16 %v * %v + %sum blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
    vector.store %y, %tile[%i] : memref<16xf32, 3>, vector<4xf32>
    gpu.return
  }
}
