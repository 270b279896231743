// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt | diff %t.custom -

func.func private @callee(i32, f32) -> (i32, i1)

func.func @indirect(%a: i32, %b: f32, %g: () -> ()) -> i32 {
  %f = constant {tag} @callee : (i32, f32) -> (i32, i1)
  %again = func.constant @callee : (i32, f32) -> (i32, i1)
  %r:2 = call_indirect %f(%a, %b) {note} : (i32, f32) -> (i32, i1)
  func.call_indirect %g() : () -> ()
  %s:2 = call @callee(%a, %b) {no_inline} : (i32, f32) -> (i32, i1)
  return %r#0 : i32
}
