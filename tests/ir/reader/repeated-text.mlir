// Lines and types are remembered by their text, which does not always mean the same.
// RUN: wavefold-opt --split-input-file %s | FileCheck %s
// RUN: env WAVEFOLD_SCANNER=portable wavefold-opt --split-input-file %s | FileCheck %s

// CHECK: private @a(memref<4xi32>, memref<4xi32>)
// CHECK: private @b(tuple<vector<4xi32>, i8>, tuple<vector<4xi32>, i16>)
!element = i32
func.func private @a(memref<4x!element>, memref<4x!element>)
func.func private @b(tuple<vector<4xi32>, i8>, tuple<vector<4xi32>, i16>)

// -----

// CHECK: private @a(memref<4xf16>, memref<4xf16>)
!element = f16
func.func private @a(memref<4x!element>, memref<4x!element>)

// -----

// CHECK-LABEL: @locations
// CHECK-NEXT: %0 = arith.addi %arg0, %arg0 : i32
// CHECK-NEXT: %1 = arith.addi %0, %arg0 : i32
// CHECK-NEXT: %2 = arith.addi %1, %arg0 : i32
// CHECK-NEXT: %3 = arith.addi %2, %arg0 : i32
// CHECK-NEXT: %4 = arith.addi %3, %arg0 : i32
// CHECK-NEXT: "test.a"() {text = " loc(one)"}
// CHECK-NEXT: "test.a"() {text = " loc(two)"}
// CHECK-NEXT: return %4
func.func @locations(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32 loc(#here)
  %b = arith.addi %a, %x : i32 loc("100% #1 ^ !.py":1:2)
  %c = arith.addi %b, %x : i32 loc("quoted \" loc(\"":3:4)
  %d = arith.addi %c, %x : i32 loc(fused[#here, "name"(#here)])
  %e = arith.addi %d, %x : i32 loc(#here)
  "test.a"() {text = " loc(one)"} : () -> ()
  "test.a"() {text = " loc(two)"} : () -> ()
  return %e : i32
}
#here = loc(unknown)
