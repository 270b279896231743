// A name is checked also where the rest of its line has been seen before.
// RUN: not wavefold-opt %s 2>&1 | FileCheck %s

%1 = arith.constant 0 : i8
%2 = arith.constant 0 : i8
// CHECK: [[@LINE+1]]:3: error: expected '='
%3a3 = arith.constant 0 : i8
