// RUN: on-all-devices --dialect=%S/Inputs/spellings.rows --canonicalize --cse %s | FileCheck --match-full-lines %s

// CHECK-LABEL: func.func @spellings(%arg0: i32) -> (i32, i32, i32) {
// CHECK-NEXT: %0 = toy.clip %arg0 checks<low, high> : i32
// CHECK-NEXT: %1 = toy.clip(%arg0) checking(low) : i32
// CHECK-NEXT: toy.mark %arg0 : i32
// CHECK-NEXT: return %0, %1, %0 : i32, i32, i32
func.func @spellings(%x: i32) -> (i32, i32, i32) {
  %a = toy.clip %x checks<high, low> : i32
  %b = toy.clip(%x) checking(low) : i32
  %c = "toy.clip"(%x) <{checks = #toy.checks<low, high>}> : (i32) -> i32
  %unused = toy.mark %x : i32
  toy.mark %x : i32
  return %a, %b, %c : i32, i32, i32
}

// CHECK-LABEL: func.func @volatile(%arg0: !toy.cell<1>) {
// CHECK-NEXT: %0 = toy.load sync %arg0 : <1>
// CHECK-NEXT: %1 = toy.load sync %arg0 : !toy.cell<1>
// CHECK-NEXT: return
func.func @volatile(%cell: !toy.cell<1>) {
  %a = toy.load %cell : <1>
  %b = toy.load sync %cell : <1>
  %c = toy.load sync %cell : !toy.cell<1>
  return
}

// Shipped rules apply to another syntax of their row, and not to a row that replaces theirs.
// CHECK-LABEL: func.func @overridden(%arg0: i32) -> i32 {
// CHECK-NEXT: %0 = llvm.add %arg0, %arg0 : i32
// CHECK-NEXT: %1 = arith.subi %arg0 minus %arg0 : i32
// CHECK-NEXT: return %1 : i32
func.func @overridden(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %unused = llvm.add %x, %x : i32
  %same = arith.muli %x times %one : i32
  %zero = arith.subi %same minus %x : i32
  return %zero : i32
}
