// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: func @run
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<"0x090707070203{{(07)+}}01">
// CHECK-NEXT: %[[V:.*]] = vector.insert %arg0, %[[C]] [0, 1]
// CHECK-NEXT: return %[[V]]
func.func @run(%x: i8) -> vector<150x2xi8> {
  %sevens = arith.constant dense<7> : vector<150x2xi8>
  %one = arith.constant 1 : i8
  %nine = arith.constant 9 : i8
  %pair = arith.constant dense<[2, 3]> : vector<2xi8>
  %0 = vector.insert %one, %sevens[0, 0] : i8 into vector<150x2xi8>
  %1 = vector.insert %pair, %0[2] : vector<2xi8> into vector<150x2xi8>
  %2 = vector.insert %one, %1[149, 1] : i8 into vector<150x2xi8>
  %3 = vector.insert %nine, %2[0, 0] : i8 into vector<150x2xi8>
  %4 = vector.insert %x, %3[0, 1] : i8 into vector<150x2xi8>
  return %4 : vector<150x2xi8>
}
