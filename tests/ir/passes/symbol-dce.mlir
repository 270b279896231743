// RUN: on-all-devices --split-input-file --symbol-dce --cse %s | FileCheck %s --implicit-check-not=@dead

// CHECK-LABEL: @main
// CHECK: func.func private @live_callee
// CHECK: memref.global "private" @live_global
// CHECK: func.func private @live_in_attribute
// CHECK: module @inner
// CHECK-NEXT: func.func nested @live_nested
// CHECK-NEXT: }
func.func @main() attributes {hooks = [{first = @live_in_attribute}, @inner::@live_nested]} {
  call @live_callee() : () -> ()
  return
}
func.func private @live_callee() {
  %0 = memref.get_global @live_global : memref<i8>
  "test.use"(%0) : (memref<i8>) -> ()
  return
}
memref.global "private" @live_global : memref<i8>
memref.global "private" @dead_global : memref<i8>
func.func private @live_in_attribute()
func.func private @dead_ping() { call @dead_pong() : () -> () return }
func.func private @dead_pong() { call @dead_ping() : () -> () return }
module @dead_module attributes {sym_visibility = "private"} { func.func @dead_inside() { return } }
module @inner {
  func.func nested @live_nested()
  func.func nested @dead_nested()
  func.func private @live_callee()
}

// -----

// Text that is kept as it is may name a symbol in any table.
// CHECK: func.func private @in_spelling
// CHECK: func.func private @in_opaque_attribute
// CHECK: func.func nested @behind_unknown_op
func.func private @in_spelling()
func.func private @in_opaque_attribute()
func.func private @dead()
test.executable @outer {
  builtin.module @unit { func.func nested @behind_unknown_op() }
}
test.dispatch @in_spelling, @outer::@unit::@behind_unknown_op
"test.op"() {a = #test.reference<@in_opaque_attribute>} : () -> ()

// -----

// CHECK: func.func private @"in\22escape"
func.func private @"in\22escape"()
test.dispatch @"in\22escape"
