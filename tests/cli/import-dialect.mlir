// RUN: %root/host/dialects/import-dialect --tblgen %llvm/llvm-tblgen -I %llvm/../include %S/Inputs/Toy.td > %t
// RUN: FileCheck --match-full-lines %s --check-prefix=ROWS < %t
// RUN: on-all-devices --dialect=%t --canonicalize --cse %s | FileCheck %s
// RUN: wavefold-opt --dialect=%t --mlir-print-op-generic %s 2> %t.log | FileCheck %s --check-prefix=GENERIC
// RUN: FileCheck %s --check-prefix=KEPT < %t.log

// ROWS:      enum toy_Mode_number "i32" wrap clamp=2
// ROWS-NEXT: toy.add pure commutative
// ROWS-NEXT:   signature left:=result right:=result -> result:i32
// ROWS-NEXT: toy.ballot convergent
// ROWS-NEXT:   signature vote:i1 -> result:i64
// ROWS-NEXT:   # No syntax: it is written in C++.
// ROWS-NEXT: toy.constant constant
// ROWS:      toy.depends
// ROWS:      toy.fill reads writes on_memrefs
// ROWS:      toy.hint
// ROWS:      toy.kernel standalone default_dialect=toy
// ROWS:      toy.load reads
// ROWS:      toy.loop recursive captures
// ROWS:      toy.map recursive captures
// ROWS-NEXT:   signature {toy.yield} -> result:i32
// ROWS:      toy.mix pure
// ROWS-NEXT:   signature value:=result at*:index bias?:f32 -> result:ranked_tensor(f32) ; segments mode:toy_Mode_number=0 limit?:i64 exact:unit
// ROWS-NEXT:   syntax " %value[%at]` plus %bias`` as #mode~ to #limit~`` exact#exact`& : !result"
// ROWS:      toy.new allocates
// ROWS:      toy.reserve allocates writes
// ROWS:      toy.scale pure
// ROWS:      toy.yield pure terminator

// CHECK:      toy.kernel @k {
// CHECK-NEXT: }
// KEPT: warning: 'toy.kernel' stays in custom syntax
// GENERIC: toy.constant 1
toy.kernel @k { %0 = constant 1 }

// The two syntaxes give one op.
// CHECK:      %0 = toy.mix %arg0[%arg1, %arg1] plus %arg2 as clamp to 3 exact {note} : tensor<4xf32>
// CHECK-NEXT: %1 = toy.map {
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %0, %1
// GENERIC-COUNT-2: "toy.mix"(%{{.*}}) <{exact, limit = 3 : i64, mode = 2 : i32, operandSegmentSizes = array<i32: 1, 2, 1>}> {note} : (tensor<4xf32>, index, index, f32) -> tensor<4xf32>
// GENERIC:      "toy.map"() ({
// GENERIC-NEXT:   "toy.yield"() : () -> ()
func.func @f(%t: tensor<4xf32>, %i: index, %x: f32) -> (tensor<4xf32>, tensor<4xf32>, i32) {
  %a = toy.mix %t[%i, %i] plus %x as clamp to 3 exact {note} : tensor<4xf32>
  %b = "toy.mix"(%t, %i, %i, %x) <{exact, limit = 3, mode = 2 : i32, operandSegmentSizes = array<i32: 1, 2, 1>}> {note}
      : (tensor<4xf32>, index, index, f32) -> tensor<4xf32>
  %c = toy.map {}
  return %a, %b, %c : tensor<4xf32>, tensor<4xf32>, i32
}

// RUN: echo 'func.func @f(%%t: tensor<4xi8>) { %%0 = toy.mix %%t[] : tensor<4xi8>  return }' > %t.mlir
// RUN: not wavefold-opt --dialect=%t %t.mlir 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: :1:39: error: 'toy.mix' op result 'result' must be ranked_tensor(f32), but is 'tensor<4xi8>'
// RUN: %root/host/dialects/import-dialect --lenient --tblgen %llvm/llvm-tblgen -I %llvm/../include %S/Inputs/Toy.td > %t.lenient
// RUN: wavefold-opt --dialect=%t.lenient %t.mlir | grep -F 'toy.mix %%arg0[] : tensor<4xi8>'
// RUN: echo 'toy.mix checked' > %t.checked
// RUN: not wavefold-opt --dialect=%t.lenient --dialect=%t.checked %t.mlir 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: sed 's/\[\]/ anew/' %t.mlir | wavefold-opt --dialect=%t.lenient --dialect=%t.checked | grep -F 'toy.mix %%arg0 anew'
