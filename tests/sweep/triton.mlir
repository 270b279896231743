// RUN: sweep-on-all-devices %s --param T=f16 --param BLOCK=64 --param STEPS=2 -o - | FileCheck %s
// CHECK:     tt.func public @fill(%arg0: !tt.ptr<f16> {tt.divisibility = 16 : i32}) attributes {noinline = false} {
// CHECK:       tt.make_range {end = 64 : i32, start = 0 : i32} : tensor<64xi32>
// CHECK-NOT:   scf.for
// CHECK-COUNT-2: tt.store
// RUN: sweep-on-all-devices %s --param T=f32 --param BLOCK=64 --param STEPS=2,9 --max-lds-bytes=65536 %verdicts | FileCheck %s --check-prefix=WHY
// WHY:      2 unknown lds_bytes is unknown
// WHY-NEXT: 9 assert too many steps

module {
  tt.func public @fill(%out: !tt.ptr<${T}> {tt.divisibility = 16 : i32}, %steps: i32 {wavefold.param = "STEPS"}) attributes {noinline = false} {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c8 = arith.constant 8 : i32
    %block = arith.constant ${BLOCK} : i32
    %ones = arith.constant dense<1.0> : tensor<${BLOCK}x${T}>
    %are_few = arith.cmpi sle, %steps, %c8 : i32
    tt.assert %are_few, "too many steps" : i1
    %range = tt.make_range {end = ${BLOCK} : i32, start = 0 : i32} : tensor<${BLOCK}xi32>
    scf.for %step = %c0 to %steps step %c1 : i32 {
      %start = arith.muli %step, %block : i32
      %base = tt.addptr %out, %start : !tt.ptr<${T}>, i32
      %bases = tt.splat %base : !tt.ptr<${T}> -> tensor<${BLOCK}x!tt.ptr<${T}>>
      %places = tt.addptr %bases, %range : tensor<${BLOCK}x!tt.ptr<${T}>>, tensor<${BLOCK}xi32>
      tt.store %places, %ones : tensor<${BLOCK}x!tt.ptr<${T}>>
    } {wavefold.unroll}
    tt.return
  }
}
