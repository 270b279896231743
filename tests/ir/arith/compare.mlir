// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @same_operands(
// CHECK: return %true, %false : i1, i1
func.func @same_operands(%x: i8) -> (i1, i1) {
  %0 = arith.cmpi sle, %x, %x : i8
  %1 = arith.cmpi ult, %x, %x : i8
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @booleans(
// CHECK: return %arg0 : i1
func.func @booleans(%p: i1) -> i1 {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i8
  %0 = arith.cmpi ne, %p, %false : i1
  %1 = arith.cmpi eq, %0, %true : i1
  %2 = arith.extsi %1 : i1 to i8
  %3 = arith.cmpi ne, %2, %zero : i8
  return %3 : i1
}

// CHECK-LABEL: @constant_to_the_right(
// CHECK: %0 = arith.cmpi ugt, %arg0, %c3_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @constant_to_the_right(%x: i8) -> i1 {
  %c = arith.constant 3 : i8
  %0 = arith.cmpi ult, %c, %x : i8
  return %0 : i1
}

// CHECK-LABEL: @constants(
// CHECK: return %true, %false : i1, i1
func.func @constants() -> (i1, i1) {
  %a = arith.constant -1 : i70
  %b = arith.constant 1 : i70
  %0 = arith.cmpi slt, %a, %b : i70
  %1 = arith.cmpi ult, %a, %b : i70
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @dense_constants(
// CHECK: %cst = arith.constant dense<[false, true]> : vector<2xi1>
// CHECK-NEXT: return %cst : vector<2xi1>
func.func @dense_constants() -> vector<2xi1> {
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = arith.constant dense<2> : vector<2xi8>
  %0 = arith.cmpi eq, %a, %b : vector<2xi8>
  return %0 : vector<2xi1>
}

// CHECK-LABEL: @equality_of_extensions(
// CHECK: %0 = arith.cmpi eq, %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @equality_of_extensions(%x: i8, %y: i8) -> i1 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %0 = arith.cmpi eq, %a, %b : i32
  return %0 : i1
}

// CHECK-LABEL: @order_of_extensions_stays(
// CHECK: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.cmpi slt, %0, %1 : i32
// CHECK-NEXT: return %2 : i1
func.func @order_of_extensions_stays(%x: i8, %y: i8) -> i1 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %0 = arith.cmpi slt, %a, %b : i32
  return %0 : i1
}

// CHECK-LABEL: @same_arms(
// CHECK: return %arg1 : f32
func.func @same_arms(%p: i1, %x: f32) -> f32 {
  %0 = arith.select %p, %x, %x : f32
  return %0 : f32
}

// CHECK-LABEL: @known_condition(
// CHECK: return %arg0, %arg1 : i8, i8
func.func @known_condition(%x: i8, %y: i8) -> (i8, i8) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = arith.select %true, %x, %y : i8
  %1 = arith.select %false, %x, %y : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @poison_arm(
// CHECK: return %arg2, %arg1 : i8, i8
func.func @poison_arm(%p: i1, %x: i8, %y: i8) -> (i8, i8) {
  %u = ub.poison : i8
  %0 = arith.select %p, %u, %y : i8
  %1 = arith.select %p, %x, %u : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @boolean_arms(
// CHECK: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: return %arg0, %0 : i1, i1
func.func @boolean_arms(%p: i1) -> (i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = arith.select %p, %true, %false : i1
  %1 = arith.select %p, %false, %true : i1
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @between_compared(
// CHECK: return %arg1, %arg0 : i8, i8
func.func @between_compared(%x: i8, %y: i8) -> (i8, i8) {
  %p = arith.cmpi eq, %x, %y : i8
  %q = arith.cmpi ne, %x, %y : i8
  %0 = arith.select %p, %x, %y : i8
  %1 = arith.select %q, %x, %y : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @dense_mask(
// CHECK: %cst = arith.constant dense<[1.000000e+00, 3.000000e+00]> : vector<2xf32>
// CHECK-NEXT: return %cst : vector<2xf32>
func.func @dense_mask() -> vector<2xf32> {
  %p = arith.constant dense<[true, false]> : vector<2xi1>
  %a = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %b = arith.constant dense<3.0> : vector<2xf32>
  %0 = arith.select %p, %a, %b : vector<2xi1>, vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: @repeated_condition(
// CHECK: %0 = arith.select %arg0, %arg1, %arg3 : i8
// CHECK-NEXT: %1 = arith.select %arg0, %arg3, %arg2 : i8
// CHECK-NEXT: return %0, %1 : i8, i8
func.func @repeated_condition(%p: i1, %x: i8, %y: i8, %z: i8) -> (i8, i8) {
  %0 = arith.select %p, %x, %y : i8
  %1 = arith.select %p, %0, %z : i8
  %2 = arith.select %p, %z, %0 : i8
  return %1, %2 : i8, i8
}

// CHECK-LABEL: @negated_condition(
// CHECK: %0 = arith.select %arg0, %arg2, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @negated_condition(%p: i1, %x: i8, %y: i8) -> i8 {
  %true = arith.constant true
  %0 = arith.xori %p, %true : i1
  %1 = arith.select %0, %x, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @one_or_zero(
// CHECK: %0 = arith.extui %arg0 : i1 to i8
// CHECK-NEXT: %1 = arith.xori %arg0, %true : i1
// CHECK-NEXT: %2 = arith.extui %1 : i1 to i8
// CHECK-NEXT: return %0, %2 : i8, i8
func.func @one_or_zero(%p: i1) -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %0 = arith.select %p, %one, %zero : i8
  %1 = arith.select %p, %zero, %one : i8
  return %0, %1 : i8, i8
}
