// RUN: on-all-devices --canonicalize=region-simplify=aggressive %s | FileCheck %s

llvm.func @take(i32)

// CHECK-LABEL: @dead_arguments
// CHECK-NEXT: llvm.br ^bb1(%arg0 : i32)
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: %1 = llvm.add %0, %0
// CHECK-NEXT: llvm.cond_br %arg1 weights([1, 2]), ^bb1(%1 : i32), ^bb2
// CHECK: llvm.switch %1 : i32, ^bb3 [
// CHECK-NEXT: -2: ^bb1(%arg0 : i32)
// CHECK-NEXT: ] {branch_weights = array<i32: 3, 4>}
llvm.func @dead_arguments(%x: i32, %c: i1) {
  llvm.br ^loop(%x, %x : i32, i32)
^loop(%dead: i32, %live: i32):
  %0 = llvm.mul %dead, %live : i32
  %1 = llvm.add %live, %live : i32
  llvm.cond_br %c weights([1, 2]), ^loop(%0, %1 : i32, i32), ^choose
^choose:
  llvm.switch %1 : i32, ^end(%0 : i32) [-2: ^loop(%0, %x : i32, i32)] {branch_weights = array<i32: 3, 4>}
^end(%unused: i32):
  llvm.return
}

// CHECK-LABEL: @merged
// CHECK-NEXT: llvm.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
llvm.func @merged(%c: i1, %x: i32, %y: i32) {
  llvm.cond_br %c, ^a, ^b
^a:
  llvm.call @take(%x) : (i32) -> ()
  llvm.return
^b:
  llvm.call @take(%y) : (i32) -> ()
  llvm.return
}

// CHECK-LABEL: @calls_in_kernel
// CHECK-NEXT: llvm.cond_br %arg0, ^bb1, ^bb2
llvm.func @calls_in_kernel(%c: i1, %x: i32) attributes {nvvm.kernel} {
  llvm.cond_br %c, ^a, ^b
^a:
  llvm.call @take(%x) : (i32) -> ()
  llvm.return
^b:
  llvm.call @take(%x) : (i32) -> ()
  llvm.return
}

// CHECK-LABEL: @index_cannot_be_passed
// CHECK-NEXT: llvm.cond_br %arg0, ^bb1, ^bb2
func.func @index_cannot_be_passed(%c: i1, %x: index, %y: index) -> index {
  llvm.cond_br %c, ^a, ^b
^a:
  return %x : index
^b:
  return %y : index
}
