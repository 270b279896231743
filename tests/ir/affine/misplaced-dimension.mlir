// RUN: on-all-devices --canonicalize %s | FileCheck %s

// The induction variable cannot become a dimension, since d0 * d0 is not affine.
// CHECK: affine_map<(d0)[s0] -> (d0 * s0)>
func.func @square() {
  affine.for %i = 3 to 10 {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%i]
    "test.use"(%0) : (index) -> ()
  }
  return
}
