// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// Two nested ifs become one only if the inner condition cannot be poison where the outer one is false.

func.func private @any() -> i32
func.func private @act()

// CHECK-LABEL: @shift_by_variable(
// CHECK: scf.if %arg0
// CHECK-NEXT: scf.if
func.func @shift_by_variable(%outer: i1, %x: i32, %y: i32, %f: f32) {
  %v = arith.shrui %x, %y : i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @shift_by_constant(
// CHECK: arith.andi %arg0,
// CHECK-NEXT: scf.if
// CHECK-NEXT: call @act
func.func @shift_by_constant(%outer: i1, %x: i32, %y: i32, %f: f32) {
  %three = arith.constant 3 : i32
  %v = arith.shrui %x, %three : i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @sum_without_wrap(
// CHECK: scf.if %arg0
// CHECK-NEXT: scf.if
func.func @sum_without_wrap(%outer: i1, %x: i32, %y: i32, %f: f32) {
  %sum = arith.addi %x, %y overflow<nsw> : i32
  %v = arith.muli %sum, %x : i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @plain_sum(
// CHECK: arith.andi %arg0,
// CHECK-NEXT: scf.if
// CHECK-NEXT: call @act
func.func @plain_sum(%outer: i1, %x: i32, %y: i32, %f: f32) {
  %sum = arith.addi %x, %y : i32
  %v = arith.muli %sum, %x : i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @exact_quotient(
// CHECK: scf.if %arg0
// CHECK-NEXT: scf.if
func.func @exact_quotient(%outer: i1, %x: i32, %y: i32, %f: f32) {
  %v = arith.divsi %x, %y exact : i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @float_to_integer(
// CHECK: scf.if %arg0
// CHECK-NEXT: scf.if
func.func @float_to_integer(%outer: i1, %x: i32, %y: i32, %f: f32) {
  %v = arith.fptosi %f : f32 to i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @finite_product(
// CHECK: scf.if %arg0
// CHECK-NEXT: scf.if
func.func @finite_product(%outer: i1, %x: i32, %y: i32, %f: f32) {
  %square = arith.mulf %f, %f fastmath<ninf> : f32
  %v = arith.bitcast %square : f32 to i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @result_of_call(
// CHECK: scf.if %arg0
// CHECK-NEXT: scf.if
func.func @result_of_call(%outer: i1, %x: i32, %y: i32, %f: f32) {
  %v = call @any() : () -> i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @carried_by_loop(
// CHECK: scf.if %arg0
// CHECK-NEXT: scf.if
// CHECK: arith.andi %arg0,
func.func @carried_by_loop(%outer: i1, %x: i32, %y: i32) {
  scf.for %i = %x to %y step %x iter_args(%v = %x) -> i32 : i32 {
    %inner = arith.cmpi ult, %v, %y : i32
    scf.if %outer {
      scf.if %inner {
        func.call @act() : () -> ()
      }
    }
    %next = arith.shli %v, %i : i32
    scf.yield %next : i32
  }
  scf.for %v = %x to %y step %x : i32 {
    %inner = arith.cmpi ult, %v, %y : i32
    scf.if %outer {
      scf.if %inner {
        func.call @act() : () -> ()
      }
    }
  }
  return
}

// CHECK-LABEL: @thread_id(
// CHECK: arith.andi %arg0,
// CHECK-NEXT: scf.if
// CHECK-NEXT: call @act
func.func @thread_id(%outer: i1, %y: i32) {
  %id = gpu.thread_id x
  %v = arith.index_cast %id : index to i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @program_id(
// CHECK: arith.andi %arg0,
// CHECK-NEXT: scf.if
// CHECK-NEXT: call @act
func.func @program_id(%outer: i1, %y: i32) {
  %v = tt.get_program_id x : i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @poison_constant(
// CHECK: scf.if %arg0
// CHECK-NEXT: scf.if
func.func @poison_constant(%outer: i1, %y: i32) {
  %v = llvm.mlir.poison : i32
  %inner = arith.cmpi ult, %v, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @act() : () -> ()
    }
  }
  return
}
