// RUN: on-all-devices --split-input-file --inline %s > %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt --allow-unregistered-dialect --split-input-file %t -o /dev/null
// RUN: env WAVEFOLD_CHUNK_BYTES=16 wavefold-opt --split-input-file --inline %s | diff - %t

// A chain folds from its leaf up. Private functions go with their last call, or if they had none.
// CHECK-NOT: func.func private
// CHECK-LABEL: @chain
// CHECK-NEXT: %[[C:.*]] = arith.constant 12 : i32
// CHECK-NEXT: return %[[C]]
// CHECK-NOT: func.func private
// CHECK: func.func @public
func.func private @twice(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  return %b : i32
}
func.func @chain() -> i32 {
  %c = arith.constant 3 : i32
  %r = call @public(%c) : (i32) -> i32
  return %r : i32
}
func.func private @unused() { return }
func.func @public(%a: i32) -> i32 {
  %b = call @twice(%a) : (i32) -> i32
  %c = call @twice(%b) : (i32) -> i32
  return %c : i32
}

// -----

// Branches fit only a region that may have several blocks. A value is used here before its definition.
// CHECK-LABEL: @branches
// CHECK: cf.cond_br %arg0, ^[[JOIN:.*]](%arg1 : i32), ^[[ELSE:.*]]
// CHECK: ^[[ELSE]]:
// CHECK: %[[SQUARE:.*]] = arith.muli %arg1, %arg1
// CHECK: cf.br ^[[JOIN]](%[[SQUARE]] : i32)
// CHECK: ^[[JOIN]](%[[R:.*]]: i32):
// CHECK-NEXT: scf.if
// CHECK-NEXT: func.call @early(%true, %[[R]])
func.func @early(%test: i1, %a: i32) -> i32 {
  cf.cond_br %test, ^done, ^square
^late:
  return %b : i32
^done:
  return %a : i32
^square:
  %b = arith.muli %a, %a : i32
  cf.br ^late
}
func.func @branches(%test: i1, %a: i32) -> i32 {
  %r = call @early(%test, %a) : (i1, i32) -> i32
  scf.if %test {
    %s = func.call @early(%test, %r) : (i1, i32) -> i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: @left_alone
// CHECK-NEXT: call @ping
// CHECK-NEXT: call @marked
// CHECK-NEXT: call @unknown
// CHECK-NEXT: call @empty() {no_inline}
// CHECK-NEXT: "test.table"
// CHECK-NEXT: call @empty
func.func @left_alone() {
  call @ping() : () -> ()
  call @marked() : () -> ()
  call @unknown() : () -> ()
  call @empty() {no_inline} : () -> ()
  "test.table"() ({ func.call @empty() : () -> () "test.end"() : () -> () }, {}) : () -> ()
  return
}
func.func @ping() { call @pong() : () -> () return }
func.func @pong() { call @ping() : () -> () return }
func.func @marked() attributes {no_inline} { return }
func.func @unknown() { "test.frame"() : () -> () return }
func.func @empty() { return }

// -----

// An indirect call becomes direct once its callee has been passed in.
// CHECK-LABEL: @indirect
// CHECK-NEXT: return %arg0
func.func @indirect(%a: i32) -> i32 {
  %f = constant @same : (i32) -> i32
  %r = call @apply(%f, %a) : ((i32) -> i32, i32) -> i32
  return %r : i32
}
func.func private @apply(%f: (i32) -> i32, %a: i32) -> i32 {
  %r = call_indirect %f(%a) : (i32) -> i32
  return %r : i32
}
func.func private @same(%a: i32) -> i32 { return %a : i32 }

// -----

// A buffer on the stack would pile up in a loop.
// CHECK-LABEL: @stack
// CHECK: memref.alloca
// CHECK: scf.for
// CHECK-NEXT: func.call @frame
func.func private @use(memref<99xi8>)
func.func private @frame() {
  %m = memref.alloca() : memref<99xi8>
  call @use(%m) : (memref<99xi8>) -> ()
  return
}
func.func @stack(%a: index, %b: index) {
  call @frame() : () -> ()
  scf.for %i = %a to %b step %a { func.call @frame() : () -> () }
  return
}

// -----

// An affine op needs its operands to stay dimensions and symbols.
// CHECK-LABEL: @affine
// CHECK: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: %[[LOADED:.*]] = affine.load %arg0[symbol(%arg1)]
// CHECK-NEXT: func.call @load(%arg0, %[[I]])
// CHECK-NEXT: func.call @load(%arg0, %[[LOADED]])
// CHECK: scf.for
// CHECK-NEXT: func.call @load
func.func private @load(%m: memref<?xindex>, %i: index) -> index {
  %v = affine.load %m[symbol(%i)] : memref<?xindex>
  return %v : index
}
func.func @affine(%m: memref<?xindex>, %a: index, %b: index) {
  affine.for %i = 0 to 8 {
    %x = func.call @load(%m, %a) : (memref<?xindex>, index) -> index
    %y = func.call @load(%m, %i) : (memref<?xindex>, index) -> index
    %z = func.call @load(%m, %x) : (memref<?xindex>, index) -> index
  }
  scf.for %i = %a to %b step %a { %w = func.call @load(%m, %i) : (memref<?xindex>, index) -> index }
  return
}
