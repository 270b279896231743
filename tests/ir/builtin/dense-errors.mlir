// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: the shape of the elements does not match
"test.hold"() {value = dense<[1]> : tensor<2xi32>} : () -> ()

// -----

// CHECK: error: the shape of the elements does not match
"test.hold"() {value = dense<[1, 2, 3]> : tensor<2xi32>} : () -> ()

// -----

// CHECK: error: the shape of the elements does not match
"test.hold"() {value = dense<[[1, 2], 3]> : tensor<2x2xi32>} : () -> ()

// -----

// CHECK: error: the shape of the elements does not match
"test.hold"() {value = dense<[1]> : tensor<9223372036854775807xi64>} : () -> ()

// -----

// CHECK: error: expected a number
"test.hold"() {value = dense<> : tensor<2xi32>} : () -> ()

// -----

// CHECK: error: expected '('
"test.hold"() {value = dense<1> : tensor<2xcomplex<i32>>} : () -> ()

// -----

// CHECK: error: expected i1 type
"test.hold"() {value = dense<true> : tensor<2xi8>} : () -> ()

// -----

// CHECK: error: integer constant out of range
"test.hold"() {value = dense<256> : tensor<2xi8>} : () -> ()

// -----

// CHECK: error: expected a string of '0x'
"test.hold"() {value = dense<"0x1G"> : tensor<2xi8>} : () -> ()

// -----

// CHECK: error: expected a string of '0x'
"test.hold"() {value = dense<"0x123"> : tensor<2xi8>} : () -> ()

// -----

// CHECK: error: the size of the hex data
"test.hold"() {value = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// CHECK: error: the size of the hex data
"test.hold"() {value = dense<"0x01"> : tensor<40xi1>} : () -> ()

// -----

// CHECK: error: elements literal type must have static shape
"test.hold"() {value = dense<1> : tensor<?xi32>} : () -> ()

// -----

// CHECK: error: elements literal must be a shaped type
"test.hold"() {value = dense<1> : i32} : () -> ()
