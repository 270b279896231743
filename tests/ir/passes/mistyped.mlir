// Rules trust types, so what would mislead them is refused.
// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

func.func @respelled_encoding_is_no_excuse(%a: tensor<2xi8, #a.b>) -> tensor<2xi2000, #a.b> {
  // CHECK: :[[@LINE+1]]:10: error: use of value '%a' expects different type
  return %a : tensor<2xi2000, #a.b>
}

// -----

// CHECK: :[[@LINE+1]]:6: error: 'ub.poison' op needs a poison attribute
%0 = ub.poison <1 : i8> : i200
