// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt | diff %t.custom -

func.func @switch(%flag: i8, %a: i32, %c: i1) {
  cf.switch %flag : i8, [
    default: ^one(%a : i32),
    -1: ^two(%a, %c : i32, i1),
    200: ^three,
    7: ^one(%a : i32)
  ] {tag}
^one(%x: i32):
  cf.switch %x : i32, [
    default: ^three
  ]
^two(%y: i32, %z: i1):
  cf.switch %z : i1, [
    default: ^three,
    1: ^four,
    0: ^four
  ]
^three:
  cf.assert %c, "must hold" {tag}
  cf.cond_br %c weights([3, 1]), ^one(%a : i32), ^four
^four:
  cf.br ^three
}
