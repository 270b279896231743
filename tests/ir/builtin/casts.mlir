// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @same_types(
// CHECK: return %arg0 : i8
func.func @same_types(%x: i8) -> i8 {
  %0 = builtin.unrealized_conversion_cast %x : i8 to i8
  return %0 : i8
}

// CHECK-LABEL: @round_trip(
// CHECK: return %arg0 : i16
func.func @round_trip(%x: i16) -> i16 {
  %0:2 = builtin.unrealized_conversion_cast %x : i16 to i8, i8
  %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i8, i8 to i16
  return %1 : i16
}

// CHECK-LABEL: @halves_swapped(
// CHECK: %0:2 = builtin.unrealized_conversion_cast %arg0 : i16 to i8, i8
// CHECK-NEXT: %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i8, i8 to i16
// CHECK-NEXT: return %1 : i16
func.func @halves_swapped(%x: i16) -> i16 {
  %0:2 = builtin.unrealized_conversion_cast %x : i16 to i8, i8
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i8, i8 to i16
  return %1 : i16
}

// CHECK-LABEL: @another_type(
// CHECK: %0 = builtin.unrealized_conversion_cast %arg0 : i16 to f16
// CHECK-NEXT: %1 = builtin.unrealized_conversion_cast %0 : f16 to bf16
// CHECK-NEXT: return %1 : bf16
func.func @another_type(%x: i16) -> bf16 {
  %0 = builtin.unrealized_conversion_cast %x : i16 to f16
  %1 = builtin.unrealized_conversion_cast %0 : f16 to bf16
  return %1 : bf16
}
