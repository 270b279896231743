// Text whose extent is in doubt is neither erased nor merged, though a manifest says that its first op is pure.
// RUN: on-all-devices --dialect=%S/Inputs/removable.manifest --canonicalize --cse %s > %t
// RUN: FileCheck --match-full-lines %s < %t
// RUN: wavefold-opt --dialect=%S/Inputs/removable.manifest --canonicalize --cse %t | diff %t -

// CHECK-LABEL: func.func @no_doubt(%arg0: i32) {
// CHECK-NEXT: return
func.func @no_doubt(%x: i32) {
  %a = toy.make %x exact : i32 to i64
  %b = toy.make %x
    with %x : i32
  %c = toy.make %x exact
  return
}

// CHECK-LABEL: func.func @call_on_the_same_line(%arg0: () -> ()) {
// CHECK-NEXT: %0 = toy.make : i32 call_indirect %arg0() : () -> ()
// CHECK-NEXT: %1 = toy.make : i32 call_indirect %arg0() : () -> ()
// CHECK-NEXT: %2 = toy.make : i32
// CHECK-NEXT: call @take(%2) : (i32) -> ()
// CHECK-NEXT: %3 = call @give() : () -> i32
// CHECK-NEXT: return
func.func @call_on_the_same_line(%f: () -> ()) {
  %a = toy.make : i32 call_indirect %f() : () -> ()
  %b = toy.make : i32 call_indirect %f() : () -> ()
  %c = toy.make : i32 call @take(%c) : (i32) -> ()
  %d = toy.make : i32 %e = call @give() : () -> i32
  return
}
func.func private @take(i32)
func.func private @give() -> i32

// The same line means one op in a function, and may mean two where the default dialect is not all known.
// CHECK-LABEL: func.func @by_scope(%arg0: i32) {
// CHECK-NEXT: foo.script {
// CHECK-NEXT: %0 = toy.make : i32 erase %arg0
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @by_scope(%x: i32) {
  %a = toy.make : i32 erase %x
  foo.script {
    %b = toy.make : i32 erase %x
    %c = toy.make %x : i32 to i64
  }
  %d = toy.make : i32 erase %x
  return
}

// CHECK-LABEL: toy.kernel @by_manifest(%arg0: i32) {
// CHECK-NEXT: %0 = toy.make : i32 store %arg0
// CHECK-NEXT: %1 = toy.make : i32 unlisted %arg0
toy.kernel @by_manifest(%x: i32) {
  %a = toy.make : i32 store %x
  %b = toy.make : i32 unlisted %x
}

// CHECK-LABEL: func.func @after_empty_list(%arg0: i32) {
// CHECK-NEXT: %0 = toy.make :
// CHECK-NEXT: foo.launch %arg0
// CHECK-NEXT: %1 = toy.make -> foo.launch %arg0
// CHECK-NEXT: return
func.func @after_empty_list(%x: i32) {
  %a = toy.make :
  foo.launch %x
  %b = toy.make -> foo.launch %x
  return
}

// CHECK-LABEL: func.func @comparisons(%arg0: i32) {
// CHECK-NEXT: toy.store %arg0 > 4
// CHECK-NEXT: %0 = toy.make 4 < %arg0
// CHECK-NEXT: toy.store %arg0 > 5
// CHECK-NEXT: return
func.func @comparisons(%x: i32) {
  %a = toy.make %x < 4
  toy.store %x > 4
  %b = toy.make 4 < %x
  toy.store %x > 5
  return
}

// CHECK-LABEL: func.func @op_is_only_named(%arg0: i32) {
// CHECK-NEXT: %0 = toy.make %arg0 applies
// CHECK-NEXT: toy.add across %arg0
// CHECK-NEXT: foo.map {
// CHECK-NEXT: toy.add {fast}
// CHECK-NEXT: }
// CHECK-NEXT: toy.scope { launch(%arg0) }
// CHECK-NEXT: return
func.func @op_is_only_named(%x: i32) {
  %a = toy.make %x applies
    toy.add across %x
  foo.map { toy.add {fast} }
  toy.scope { launch(%x) }
  return
}

// Once the dead ops are gone, an empty line keeps the others apart.
// CHECK-LABEL: foo.script @kept_apart(%x: i32) {
// CHECK-NEXT: foo.list :
// CHECK-EMPTY:
// CHECK-NEXT: foo.next %x
// CHECK-NEXT: %0 = foo.find
// CHECK-EMPTY:
// CHECK-NEXT: inside {
// CHECK-EMPTY:
// CHECK-NEXT: touch<wide> %0
// CHECK-NEXT: %1 = foo.find
// CHECK-NEXT: }
foo.script @kept_apart(%x: i32) {
  foo.list :
  %dead = arith.addi %x, %x : i32
  foo.next %x
  %found = foo.find
  inside { %also_dead = toy.make %found : i32
    %dead_too = arith.addi %x, %x : i32
    touch<wide> %found
    %more = foo.find
  }
}
