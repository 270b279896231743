// A header that was seen before is read from the cache, and its op may still go on in any way after the region.
// RUN: wavefold-opt %s > %t
// RUN: FileCheck --match-full-lines %s < %t
// RUN: env WAVEFOLD_SCANNER=portable wavefold-opt %s | diff %t -
// RUN: wavefold-opt %t | diff %t -

// CHECK-LABEL: func.func @branches(%arg0: i1, %arg1: i1) {
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: toy.a
// CHECK-NEXT: } else {
// CHECK-NEXT: toy.b
// CHECK-NEXT: }
// CHECK-NEXT: } else {
// CHECK-NEXT: toy.c
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: } {toy.hint}
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @branches(%a: i1, %b: i1) {
  scf.if %a {
  }
  scf.if %b {
    scf.if %a {
      toy.a
    } else {
      toy.b
    }
  }
  else {
    toy.c
  }
  scf.if %b {
  }
  {toy.hint}
  scf.if %b {
  } loc(unknown)
  return
}

// CHECK-LABEL: func.func @loops(%arg0: index, %arg1: index) {
// CHECK-NEXT: %0:2 = scf.for %arg2 = %arg0 to %arg1 step %arg0 iter_args(%arg3 = %arg0, %arg4 = %arg1) -> (index, index) {
// CHECK-NEXT: scf.yield %arg4, %arg2 : index, index
// CHECK-NEXT: }
// CHECK-NEXT: %1:2 = scf.for %arg2 = %arg1 to %arg0 step %arg1 iter_args(%arg3 = %arg1, %arg4 = %arg0) -> (index, index) {
// CHECK-NEXT: scf.yield %arg3, %0#1 : index, index
// CHECK-NEXT: }
// CHECK-NEXT: affine.for %arg2 = #map(%arg0, %arg1) to 8 {
// CHECK-NEXT: }
// CHECK-NEXT: affine.for %arg2 = #map(%arg1, %arg0) to 8 {
// CHECK-NEXT: } {toy.hint}
// CHECK-NEXT: affine.for %arg2 = #map(%arg1, %arg1) to 8 {
#sum = affine_map<(i, j) -> (i + j)>
func.func @loops(%n: index, %m: index) {
  %r:2 = scf.for %i = %n to %m step %n iter_args(%x = %n, %y = %m) -> (index, index) {
    scf.yield %y, %i : index, index
  }
  %a_long_name_for_the_results:2 = scf.for %j = %m to %n step %m iter_args(%y = %m, %x = %n) -> (index, index) {
    scf.yield %y, %r#1 : index, index
  }
  affine.for %i = #sum(%n, %m) to 8 {
  }
  affine.for %i = #sum(%m, %n) to 8 {
  } {toy.hint}
  affine.for %i = #sum(%m, %m) to 8 {
  }
  return
}

// CHECK-LABEL: module @shared_lines {
// CHECK-COUNT-4: module {
// CHECK-NEXT: toy.last
module @shared_lines {
  module { module {
  }
  }
  module { module {
    toy.last
  }}
}
