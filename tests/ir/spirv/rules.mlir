// RUN: on-all-devices --allow-unregistered-dialect --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @identities(
// CHECK-NEXT: spirv.UConvert
// CHECK-NEXT: return %arg0, %0
func.func @identities(%x: i32, %narrow: i8) -> (i32, i32) {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %byte = spirv.Constant 255 : i32
  %0 = spirv.IAdd %zero, %x : i32
  %1 = spirv.IMul %0, %one : i32
  %2 = spirv.ShiftLeftLogical %1, %zero : i32, i32
  %3 = spirv.Not %2 : i32
  %4 = spirv.Not %3 : i32
  %same = spirv.ULessThanEqual %4, %x : i32
  %5 = spirv.Select %same, %4, %one : i1, i32
  %6 = spirv.Bitcast %5 : i32 to f32
  %7 = spirv.Bitcast %6 : f32 to i32
  %wide = spirv.UConvert %narrow : i8 to i32
  %8 = spirv.BitwiseAnd %wide, %byte : i32
  return %7, %8 : i32, i32
}

// CHECK-LABEL: @constants(
// CHECK: spirv.SDiv %cst5_i32, %cst0_i32
// CHECK-NEXT: return %cst2_i32, %cst-1_i32, %cst5_i32, %0
func.func @constants() -> (i32, i32, i32, i32) {
  %a = spirv.Constant -7 : i32
  %b = spirv.Constant 3 : i32
  %zero = spirv.Constant 0 : i32
  %pair = spirv.Constant dense<[4, 5]> : vector<2xi32>
  %0 = spirv.SMod %a, %b : i32
  %1 = spirv.SRem %a, %b : i32
  %2 = spirv.CompositeExtract %pair[1 : i32] : vector<2xi32>
  %3 = spirv.SDiv %2, %zero : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: @narrower_masks(
// CHECK: spirv.UMod %arg0, %cst4_i32
// CHECK-NEXT: spirv.INotEqual
// CHECK: spirv.BitwiseAnd
func.func @narrower_masks(%x: i32, %narrow: i8) -> (i1, i32) {
  %eight = spirv.Constant 8 : i32
  %four = spirv.Constant 4 : i32
  %low = spirv.Constant 127 : i32
  %0 = spirv.UMod %x, %eight : i32
  %1 = spirv.UMod %0, %four : i32
  %2 = spirv.IEqual %1, %x : i32
  %3 = spirv.LogicalNot %2 : i1
  %wide = spirv.UConvert %narrow : i8 to i32
  %4 = spirv.BitwiseAnd %wide, %low : i32
  return %3, %4 : i1, i32
}

// CHECK-LABEL: @select_lanes(
// CHECK-NEXT: spirv.Constant dense<[1, 4]>
// CHECK-NEXT: return
func.func @select_lanes() -> vector<2xi32> {
  %mask = spirv.Constant dense<[true, false]> : vector<2xi1>
  %a = spirv.Constant dense<[1, 2]> : vector<2xi32>
  %b = spirv.Constant dense<[3, 4]> : vector<2xi32>
  %0 = spirv.Select %mask, %a, %b : vector<2xi1>, vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @members(
// CHECK-NEXT: return %arg2, %arg1
!pair = !spirv.struct<(f32, i32)>
func.func @members(%x: f32, %n: i32, %y: f32) -> (f32, i32) {
  %made = "spirv.CompositeConstruct"(%x, %n) : (f32, i32) -> !pair
  %changed = "spirv.CompositeInsert"(%y, %made) <{indices = [0 : i32]}> : (f32, !pair) -> !pair
  %0 = "spirv.CompositeExtract"(%changed) <{indices = [0 : i32]}> : (!pair) -> f32
  %1 = "spirv.CompositeExtract"(%changed) <{indices = [1 : i32]}> : (!pair) -> i32
  return %0, %1 : f32, i32
}
