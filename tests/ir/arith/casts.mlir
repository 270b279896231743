// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @extui_constant(
// CHECK: return %c254_i100 : i100
func.func @extui_constant() -> i100 {
  %x = arith.constant -2 : i8
  %0 = arith.extui %x : i8 to i100
  return %0 : i100
}

// CHECK-LABEL: @extsi_constant(
// CHECK: return %c-2_i100 : i100
func.func @extsi_constant() -> i100 {
  %x = arith.constant -2 : i8
  %0 = arith.extsi %x : i8 to i100
  return %0 : i100
}

// CHECK-LABEL: @trunci_constant(
// CHECK: %cst = arith.constant dense<[2, -1]> : vector<2xi8>
// CHECK-NEXT: return %cst : vector<2xi8>
func.func @trunci_constant() -> vector<2xi8> {
  %x = arith.constant dense<[258, 255]> : vector<2xi16>
  %0 = arith.trunci %x : vector<2xi16> to vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: @index_cast_constant(
// CHECK: return %c-2 : index
func.func @index_cast_constant() -> index {
  %x = arith.constant -2 : i8
  %0 = arith.index_cast %x : i8 to index
  return %0 : index
}

// CHECK-LABEL: @index_castui_constant(
// CHECK: return %c254 : index
func.func @index_castui_constant() -> index {
  %x = arith.constant -2 : i8
  %0 = arith.index_castui %x : i8 to index
  return %0 : index
}

// CHECK-LABEL: @float_to_bits(
// CHECK: return %c-1082130432_i32 : i32
func.func @float_to_bits() -> i32 {
  %x = arith.constant -1.0 : f32
  %0 = arith.bitcast %x : f32 to i32
  return %0 : i32
}

// CHECK-LABEL: @bits_to_floats(
// CHECK: %cst = arith.constant dense<[1.000000e+00, -2.000000e+00]> : vector<2xf16>
// CHECK-NEXT: return %cst : vector<2xf16>
func.func @bits_to_floats() -> vector<2xf16> {
  %x = arith.constant dense<[0x3C00, 0xC000]> : vector<2xi16>
  %0 = arith.bitcast %x : vector<2xi16> to vector<2xf16>
  return %0 : vector<2xf16>
}

// CHECK-LABEL: @extui_twice(
// CHECK: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: return %0 : i32
func.func @extui_twice(%x: i8) -> i32 {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.extui %0 : i16 to i32
  return %1 : i32
}

// CHECK-LABEL: @extsi_twice(
// CHECK: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: return %0 : i32
func.func @extsi_twice(%x: i8) -> i32 {
  %0 = arith.extsi %x : i8 to i16
  %1 = arith.extsi %0 : i16 to i32
  return %1 : i32
}

// CHECK-LABEL: @extsi_of_extui(
// CHECK: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: return %0 : i32
func.func @extsi_of_extui(%x: i8) -> i32 {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.extsi %0 : i16 to i32
  return %1 : i32
}

// CHECK-LABEL: @extui_of_extsi_stays(
// CHECK: %0 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: %1 = arith.extui %0 : i16 to i32
// CHECK-NEXT: return %1 : i32
func.func @extui_of_extsi_stays(%x: i8) -> i32 {
  %0 = arith.extsi %x : i8 to i16
  %1 = arith.extui %0 : i16 to i32
  return %1 : i32
}

// CHECK-LABEL: @truncation_undoes_extension(
// CHECK: return %arg0 : i8
func.func @truncation_undoes_extension(%x: i8) -> i8 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.trunci %0 : i32 to i8
  return %1 : i8
}

// CHECK-LABEL: @truncation_past_extension(
// CHECK: %0 = arith.trunci %arg0 : i8 to i4
// CHECK-NEXT: return %0 : i4
func.func @truncation_past_extension(%x: i8) -> i4 {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.trunci %0 : i32 to i4
  return %1 : i4
}

// CHECK-LABEL: @truncation_shortens_extension(
// CHECK: %0 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: return %0 : i16
func.func @truncation_shortens_extension(%x: i8) -> i16 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.trunci %0 : i32 to i16
  return %1 : i16
}

// CHECK-LABEL: @truncations_share_flag(
// CHECK: %0 = arith.trunci %arg0 overflow<nsw> : i32 to i8
// CHECK-NEXT: return %0 : i8
func.func @truncations_share_flag(%x: i32) -> i8 {
  %0 = arith.trunci %x overflow<nsw> : i32 to i16
  %1 = arith.trunci %0 overflow<nsw> : i16 to i8
  return %1 : i8
}

// With nuw, x = 65536 would become poison.
// CHECK-LABEL: @truncations_lose_flag(
// CHECK: %0 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: return %0 : i8
func.func @truncations_lose_flag(%x: i32) -> i8 {
  %0 = arith.trunci %x : i32 to i16
  %1 = arith.trunci %0 overflow<nuw> : i16 to i8
  return %1 : i8
}

// With nsw, every negative x would become poison.
// CHECK-LABEL: @truncation_drops_signs(
// CHECK: %0 = arith.shrui %arg0, %c24_i32 exact : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i8
// CHECK-NEXT: return %1 : i8
func.func @truncation_drops_signs(%x: i32) -> i8 {
  %c = arith.constant 24 : i32
  %0 = arith.shrsi %x, %c exact : i32
  %1 = arith.trunci %0 overflow<nsw> : i32 to i8
  return %1 : i8
}

// CHECK-LABEL: @index_round_trip(
// CHECK: return %arg0 : i32
func.func @index_round_trip(%x: i32) -> i32 {
  %0 = arith.index_cast %x : i32 to index
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}

// CHECK-LABEL: @unsigned_index_round_trip(
// CHECK: return %arg0 : index
func.func @unsigned_index_round_trip(%x: index) -> index {
  %0 = arith.index_castui %x : index to i64
  %1 = arith.index_castui %0 : i64 to index
  return %1 : index
}

// The high bits are lost.
// CHECK-LABEL: @narrow_round_trip_stays(
// CHECK: %0 = arith.index_cast %arg0 : index to i32
// CHECK-NEXT: %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: return %1 : index
func.func @narrow_round_trip_stays(%x: index) -> index {
  %0 = arith.index_cast %x : index to i32
  %1 = arith.index_cast %0 : i32 to index
  return %1 : index
}

// So they are here.
// CHECK-LABEL: @wide_round_trip_stays(
// CHECK: %0 = arith.index_castui %arg0 : i128 to index
// CHECK-NEXT: %1 = arith.index_castui %0 : index to i128
// CHECK-NEXT: return %1 : i128
func.func @wide_round_trip_stays(%x: i128) -> i128 {
  %0 = arith.index_castui %x : i128 to index
  %1 = arith.index_castui %0 : index to i128
  return %1 : i128
}

// CHECK-LABEL: @round_trip_known_to_fit(
// CHECK: %0 = arith.index_castui %arg0 : i8 to index
// CHECK-NEXT: return %0 : index
func.func @round_trip_known_to_fit(%x: i8) -> index {
  %0 = arith.index_castui %x : i8 to index
  %1 = arith.index_cast %0 : index to i16
  %2 = arith.index_cast %1 : i16 to index
  return %2 : index
}

// CHECK-LABEL: @index_cast_of_extsi(
// CHECK: %0 = arith.index_cast %arg0 : i8 to index
// CHECK-NEXT: return %0 : index
func.func @index_cast_of_extsi(%x: i8) -> index {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.index_cast %0 : i32 to index
  return %1 : index
}

// CHECK-LABEL: @index_castui_of_extui(
// CHECK: %0 = arith.index_castui %arg0 : i8 to index
// CHECK-NEXT: return %0 : index
func.func @index_castui_of_extui(%x: i8) -> index {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.index_castui %0 : i32 to index
  return %1 : index
}

// CHECK-LABEL: @bitcast_round_trip(
// CHECK: return %arg0 : f16
func.func @bitcast_round_trip(%x: f16) -> f16 {
  %0 = arith.bitcast %x : f16 to i16
  %1 = arith.bitcast %0 : i16 to f16
  return %1 : f16
}

// CHECK-LABEL: @bitcast_chain(
// CHECK: %0 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: return %0 : bf16
func.func @bitcast_chain(%x: f16) -> bf16 {
  %0 = arith.bitcast %x : f16 to i16
  %1 = arith.bitcast %0 : i16 to bf16
  return %1 : bf16
}
