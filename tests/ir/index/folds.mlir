// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @constants(
// CHECK: return %idx107, %idx700, %idx100, %idx100, %idx7, %idx7, %idx4, %idx103, %idx99, %idx93, %idx14, %idx14, %idx15, %idx15, %idx14, %idx2, %idx2, %idx12800, %idx0, %idx0 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index
func.func @constants() -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index) {
  %a = index.constant 100
  %b = index.constant 7
  %0 = index.add %a, %b
  %1 = index.mul %a, %b
  %2 = index.maxs %a, %b
  %3 = index.maxu %a, %b
  %4 = index.mins %a, %b
  %5 = index.minu %a, %b
  %6 = index.and %a, %b
  %7 = index.or %a, %b
  %8 = index.xor %a, %b
  %9 = index.sub %a, %b
  %10 = index.divs %a, %b
  %11 = index.divu %a, %b
  %12 = index.ceildivs %a, %b
  %13 = index.ceildivu %a, %b
  %14 = index.floordivs %a, %b
  %15 = index.rems %a, %b
  %16 = index.remu %a, %b
  %17 = index.shl %a, %b
  %18 = index.shrs %a, %b
  %19 = index.shru %a, %b
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index
}

// CHECK-LABEL: @widths_disagree(
// CHECK: %0 = index.divu %idx4294967296, %idx7
// CHECK-NEXT: %1 = index.maxs %idx4294967296, %idx7
// CHECK-NEXT: %2 = index.shl %idx7, %idx40
// CHECK-NEXT: %3 = index.rems %idx7, %idx0
// CHECK-NEXT: return %0, %1, %2, %3 : index, index, index, index
func.func @widths_disagree() -> (index, index, index, index) {
  %big = index.constant 4294967296
  %seven = index.constant 7
  %forty = index.constant 40
  %zero = index.constant 0
  %0 = index.divu %big, %seven
  %1 = index.maxs %big, %seven
  %2 = index.shl %seven, %forty
  %3 = index.rems %seven, %zero
  return %0, %1, %2, %3 : index, index, index, index
}

// mlir-opt gets the sign wrong.
// CHECK-LABEL: @least_rounded_up(
// CHECK: return %idx-4611686018427387904 : index
func.func @least_rounded_up() -> index {
  %least = index.constant -9223372036854775808
  %two = index.constant 2
  %0 = index.ceildivs %least, %two
  return %0 : index
}

// CHECK-LABEL: @identities(
// CHECK: return %arg0, %arg0, %arg0, %idx0 : index, index, index, index
func.func @identities(%x: index) -> (index, index, index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %x
  %1 = index.sub %0, %zero
  %2 = index.mul %1, %one
  %3 = index.mul %x, %zero
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: @merge_add(
// CHECK: %0 = index.add %arg0, %idx18
// CHECK-NEXT: return %0 : index
func.func @merge_add(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.add %x, %a
  %1 = index.add %0, %b
  return %1 : index
}

// CHECK-LABEL: @merge_mul(
// CHECK: %0 = index.mul %arg0, %idx72
// CHECK-NEXT: return %0 : index
func.func @merge_mul(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.mul %x, %a
  %1 = index.mul %0, %b
  return %1 : index
}

// CHECK-LABEL: @merge_maxs(
// CHECK: %0 = index.maxs %arg0, %idx12
// CHECK-NEXT: return %0 : index
func.func @merge_maxs(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.maxs %x, %a
  %1 = index.maxs %0, %b
  return %1 : index
}

// CHECK-LABEL: @merge_maxu(
// CHECK: %0 = index.maxu %arg0, %idx12
// CHECK-NEXT: return %0 : index
func.func @merge_maxu(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.maxu %x, %a
  %1 = index.maxu %0, %b
  return %1 : index
}

// CHECK-LABEL: @merge_mins(
// CHECK: %0 = index.mins %arg0, %idx6
// CHECK-NEXT: return %0 : index
func.func @merge_mins(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.mins %x, %a
  %1 = index.mins %0, %b
  return %1 : index
}

// CHECK-LABEL: @merge_minu(
// CHECK: %0 = index.minu %arg0, %idx6
// CHECK-NEXT: return %0 : index
func.func @merge_minu(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.minu %x, %a
  %1 = index.minu %0, %b
  return %1 : index
}

// CHECK-LABEL: @merge_and(
// CHECK: %0 = index.and %arg0, %idx4
// CHECK-NEXT: return %0 : index
func.func @merge_and(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.and %x, %a
  %1 = index.and %0, %b
  return %1 : index
}

// CHECK-LABEL: @merge_or(
// CHECK: %0 = index.or %arg0, %idx14
// CHECK-NEXT: return %0 : index
func.func @merge_or(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.or %x, %a
  %1 = index.or %0, %b
  return %1 : index
}

// CHECK-LABEL: @merge_xor(
// CHECK: %0 = index.xor %arg0, %idx10
// CHECK-NEXT: return %0 : index
func.func @merge_xor(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %0 = index.xor %x, %a
  %1 = index.xor %0, %b
  return %1 : index
}

// CHECK-LABEL: @signed_cast(
// CHECK: return %idx-2 : index
func.func @signed_cast() -> index {
  %x = arith.constant -2 : i8
  %0 = index.casts %x : i8 to index
  return %0 : index
}

// CHECK-LABEL: @unsigned_cast(
// CHECK: return %idx254 : index
func.func @unsigned_cast() -> index {
  %x = arith.constant -2 : i8
  %0 = index.castu %x : i8 to index
  return %0 : index
}

// CHECK-LABEL: @cast_to_boolean(
// CHECK: return %true : i1
func.func @cast_to_boolean() -> i1 {
  %x = arith.constant 3 : index
  %0 = index.castu %x : index to i1
  return %0 : i1
}

// CHECK-LABEL: @cast_to_integer_stays(
// CHECK: %0 = index.casts %c3 : index to i32
// CHECK-NEXT: return %0 : i32
func.func @cast_to_integer_stays() -> i32 {
  %x = arith.constant 3 : index
  %0 = index.casts %x : index to i32
  return %0 : i32
}

// CHECK-LABEL: @compare_constants(
// CHECK: %0 = index.cmp slt(%idx1, %idx4294967296)
// CHECK-NEXT: return %true, %0 : i1, i1
func.func @compare_constants() -> (i1, i1) {
  %a = index.constant 1
  %b = index.constant 2
  %big = index.constant 4294967296
  %0 = index.cmp slt(%a, %b)
  %1 = index.cmp slt(%a, %big)
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @compare_extremum(
// CHECK: %0 = index.maxs %arg0, %idx2
// CHECK-NEXT: %1 = index.cmp sgt(%0, %idx2)
// CHECK-NEXT: return %false, %1 : i1, i1
func.func @compare_extremum(%x: index) -> (i1, i1) {
  %a = index.constant 1
  %b = index.constant 2
  %0 = index.maxs %x, %b
  %1 = index.cmp sle(%0, %a)
  %2 = index.cmp sgt(%0, %b)
  return %1, %2 : i1, i1
}

// CHECK-LABEL: @compare_same(
// CHECK: return %true : i1
func.func @compare_same(%x: index) -> i1 {
  %0 = index.cmp uge(%x, %x)
  return %0 : i1
}

// CHECK-LABEL: @difference_is_zero(
// CHECK: %0 = index.cmp eq(%arg0, %arg1)
// CHECK-NEXT: %1 = index.cmp ne(%arg1, %arg0)
// CHECK-NEXT: return %0, %1 : i1, i1
func.func @difference_is_zero(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp eq(%0, %zero)
  %2 = index.cmp ne(%zero, %0)
  return %1, %2 : i1, i1
}

// This is always false, and x < y is not.
// CHECK-LABEL: @difference_may_wrap(
// CHECK: %0 = index.sub %arg0, %arg1
// CHECK-NEXT: %1 = index.cmp ult(%0, %idx0)
// CHECK-NEXT: return %1 : i1
func.func @difference_may_wrap(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp ult(%0, %zero)
  return %1 : i1
}
