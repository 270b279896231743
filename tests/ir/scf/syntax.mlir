// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt | diff %t.custom -

func.func @while(%a: i32, %c: i1) -> (i32, i1) {
  %r:2 = scf.while (%x = %a) : (i32) -> (i32, i1) {
    scf.condition(%c) {note} %x, %c : i32, i1
  } do {
  ^bb0(%y: i32, %z: i1):
    scf.yield %y : i32
  } attributes {tag}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return %r#0, %r#1 : i32, i1
}

func.func @execute_region(%a: i32, %c: i1) -> i32 {
  %r = scf.execute_region -> i32 no_inline {
    cf.cond_br %c, ^one, ^two
  ^one:
    scf.yield %a : i32
  ^two:
    scf.yield %a : i32
  } {tag}
  scf.execute_region {
    scf.yield
  }
  return %r : i32
}

func.func @index_switch(%i: index, %a: i32) -> i32 {
  %r = scf.index_switch %i {tag} -> i32
  case 2 {
    scf.yield %a : i32
  }
  case -5 {
    %b = arith.addi %a, %a : i32
    scf.yield %b : i32
  }
  default {
    %b = arith.muli %a, %a : i32
    scf.yield %b : i32
  }
  scf.index_switch %i
  case 0 {
    scf.yield
  }
  default {
  }
  scf.index_switch %i default {
  }
  return %r : i32
}

func.func @parallel(%l: index, %u: index, %s: index, %a: i32) -> i32 {
  %r:2 = scf.parallel (%i, %j) = (%l, %l) to (%u, %u) step (%s, %s) init (%a, %l) -> (i32, index) {
    scf.reduce(%a, %i : i32, index) {
    ^bb0(%x: i32, %y: i32):
      scf.reduce.return %x : i32
    }, {
    ^bb0(%x: index, %y: index):
      scf.reduce.return %y {note} : index
    } {other}
  } {tag}
  scf.parallel (%i) = (%l) to (%u) step (%s) {
  }
  scf.parallel (%i) = (%l) to (%u) step (%s) {
    scf.reduce
  }
  return %r#0 : i32
}

func.func @forall(%n: index, %t: tensor<8xf32>) -> tensor<8xf32> {
  scf.forall (%i, %j) in (%n, 4) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  scf.forall (%i) = (0) to (%n) step (1) {
  }
  %r = scf.forall (%i, %j) = (1, %n) to (%n, 8) step (2, %n) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
    } {note}
  }
  scf.forall () in () {
  }
  return %r : tensor<8xf32>
}

func.func @for_and_if(%l: i8, %u: i8, %c: i1) -> i8 {
  %r = scf.for unsigned %i = %l to %u step %l iter_args(%x = %l) -> (i8) : i8 {
    %y = scf.if %c -> i8 {
      scf.yield %x : i8
    } else {
      scf.yield %i : i8
    } {tag}
    scf.if %c {
      scf.yield
    }
    scf.yield %y : i8
  }
  return %r : i8
}
