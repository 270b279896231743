// RUN: wavefold-opt --mlir-print-debuginfo %s > %t
// RUN: FileCheck %s --check-prefix=KEPT < %t
// RUN: wavefold-opt --mlir-print-debuginfo %t | diff %t -
// RUN: wavefold-opt %s | FileCheck %s

// A location that is an attribute stays even where the others go.
// CHECK: #loc = loc("origin.py":1:1)
// CHECK-NOT: loc(
// CHECK: foo.func @kernel(%x: i32 {foo.aligned}) {
// CHECK-NEXT: foo.note {origin = #loc}{{$}}
// CHECK-NOT: loc
// CHECK: {-#
// CHECK: blob: "0x0400000001000000"

// KEPT: #scope = #foo.scope<"kernel">
// KEPT: foo.func @kernel(%x: i32 {foo.aligned} loc("x"(#loc{{[0-9]*}}))) {
// KEPT-NEXT: foo.note {origin = #loc{{[0-9]*}}} loc([[NOTE:#loc[0-9]*]])
// KEPT: [[NOTE]] = loc(fused<#scope>[#loc{{[0-9]*}}])
#origin = loc("origin.py":1:1)
foo.func @kernel(%x: i32 {foo.aligned} loc("x"(#place))) {
  foo.note {origin = #origin} loc(#scoped)
} loc(#place)
#place = loc("kernel.py":2:3)
#scope = #foo.scope<"kernel">
#scoped = loc(fused<#scope>[#place])
{-#
  dialect_resources: { foo: { blob: "0x0400000001000000" } }
#-}
