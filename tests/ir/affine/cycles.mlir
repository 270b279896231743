// Each step of simplification turns these maps into another form, and the next turns them back. mlir-opt never stops.
// RUN: on-all-devices --canonicalize %s > %t.mlir
// RUN: mlir-opt --allow-unregistered-dialect --mlir-print-local-scope %t.mlir | FileCheck %s
// RUN: wavefold-opt --canonicalize %t.mlir | diff %t.mlir -

// Both forms give the same one.
// CHECK-LABEL: @swapped_terms
// CHECK: affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + d0 floordiv 4 + s0 + (d0 mod 6) floordiv s0)>
// CHECK-NEXT: affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + d0 floordiv 4 + s0 + (d0 mod 6) floordiv s0)>
func.func @swapped_terms(%n: index) {
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + d0 floordiv 4 + s0 + (d0 mod 6) floordiv s0)>(%i)[%n]
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 4 + d0 floordiv 2 + s0 + (d0 mod 6) floordiv s0)>(%i)[%n]
    "test.use"(%0, %1) : (index, index) -> ()
  }
  return
}

// The other form spells the remainder out, and is longer.
// CHECK-LABEL: @hidden_quotient
// CHECK: affine_map<(d0)[s0] -> (d0 mod 6 + (d0 floordiv 3) * 6 +
func.func @hidden_quotient(%n: index, %unused: index) {
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<(d0)[s0, s1] -> (
      d0 mod 6 + s0 * 2 + (((d0 + s0) ceildiv s0) * -4) mod 8 + (d0 floordiv 3) * 6)>(%i)[%n, %unused]
    "test.use"(%0) : (index) -> ()
  }
  return
}

#cycle = affine_map<(d0)[s0] -> (d0 floordiv 4 + d0 floordiv 2 + s0 + (d0 mod 6) floordiv s0)>

// CHECK-LABEL: @composed
// CHECK: affine.min affine_map<(d0)[s0] -> (d0 floordiv 2 + d0 floordiv 4 + {{.*}}, s0 * 2)>
// CHECK-NEXT: affine.load %{{.*}}[%[[I:.*]] floordiv 2 + %[[I]] floordiv 4 +
// CHECK-NEXT: affine.for %{{.*}} = affine_map<(d0)[s0] -> (d0 floordiv 2 + {{.*}} to affine_map<(d0)[s0] -> (d0 floordiv 2 +
// CHECK-NEXT: affine.parallel (%{{.*}}) = (%[[I]] floordiv 2 + {{.*}}) to (%[[I]] floordiv 2 +
func.func @composed(%n: index, %buffer: memref<?xindex>) {
  affine.for %i = 0 to %n {
    %x = affine.apply #cycle(%i)[%n]
    %0 = affine.min affine_map<(d0)[s0] -> (d0, s0 * 2)>(%x)[%n]
    %1 = affine.load %buffer[%x] : memref<?xindex>
    affine.for %j = affine_map<(d0) -> (d0)>(%x) to affine_map<(d0) -> (d0 + 8)>(%x) {
      affine.parallel (%k) = (%x) to (%x + 8) {
        "test.use"(%0, %1) : (index, index) -> ()
      }
    }
  }
  return
}
