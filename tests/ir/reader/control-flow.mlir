// RUN: not wavefold-opt --split-input-file --canonicalize %s 2>%t.errors | FileCheck %s
// RUN: FileCheck --check-prefix=ERROR --implicit-check-not=error: %s <%t.errors

// A block that cannot be reached may use anything.
// CHECK-LABEL: @dominated
func.func @dominated(%c: i1) -> i32 {
  cf.br ^head
^head:
  %x = "test.make"() : () -> i32
  cf.cond_br %c, ^left, ^right
^left:
  %y = arith.addi %x, %x : i32
  cf.cond_br %c, ^head, ^join(%y : i32)
^right:
  cf.br ^join(%x : i32)
^lost:
  cf.br ^join(%y : i32)
^join(%z: i32):
  %w = arith.addi %x, %z : i32
  return %w : i32
}

// -----

func.func @from_a_sibling(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %x = "test.make"() : () -> i32
  cf.br ^right
^right:
  // ERROR: [[@LINE+1]]:3: error: operand #0 does not dominate this use
  return %x : i32
}

// -----

func.func @argument_in_a_nested_region(%c: i1, %a: i32) {
  cf.cond_br %c, ^left(%a : i32), ^right
^left(%x: i32):
  return
^right:
  scf.if %c {
    // ERROR: [[@LINE+1]]:5: error: operand #1 does not dominate this use
    "test.use"(%a, %x) : (i32, i32) -> ()
  }
  return
}

// -----

func.func @inner_branches(%c: i1) {
  scf.execute_region {
    cf.cond_br %c, ^left, ^right
  ^left:
    %x = "test.make"() : () -> i32
    cf.br ^right
  ^right:
    // ERROR: [[@LINE+1]]:5: error: operand #0 does not dominate this use
    "test.use"(%x) : (i32) -> ()
    scf.yield
  }
  return
}

// -----

func.func @early_return() {
  // ERROR: [[@LINE+1]]:3: error: a terminator must be the last operation in its block
  return
  return
}

// -----

func.func @op_after_return() {
  // ERROR: [[@LINE+1]]:3: error: a terminator must be the last operation in its block
  return
  %0 = arith.constant 0 : i32
}
