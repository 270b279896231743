// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: 'func.return' cannot
func.func @f() {
  scf.execute_region {
    func.return
  }
  return
}

// -----

// CHECK: needs a callee of function type
func.func @f(%a: i32) {
  call_indirect %a() : i32
  return
}

// -----

// CHECK: do not match the type of its callee
func.func @f(%x: f32, %g: (i32) -> ()) {
  "func.call_indirect"(%g, %x) : ((i32) -> (), f32) -> ()
  return
}

// -----

// CHECK: needs a function type
func.func @f() {
  %k = constant @f : i32
  return
}
