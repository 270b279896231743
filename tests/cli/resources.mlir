// RUN: on-all-devices --split-input-file --canonicalize %s | FileCheck %s --implicit-check-not=dead
// RUN: wavefold-opt --split-input-file --canonicalize --dedup %s --report=%t.cpu -o /dev/null
// RUN: wavefold-opt --split-input-file --canonicalize --dedup %s --report=%t.emulated -o /dev/null --device=emulate64
// RUN: cmp %t.cpu %t.emulated
// RUN: %fields %t.cpu status | FileCheck %s --check-prefix=STATUS
// RUN: test $(%fields %t.cpu fingerprint | sort -u | wc -l) = $(grep -c '"kept"' %t.cpu)

// STATUS: "kept"
// CHECK: builtin: {
// CHECK-NEXT: "a b": "0x0400000001000000",
// CHECK-NEXT: weights: "0x0400000002000000"
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: #-}
func.func @f() -> tensor<1xi32> {
  %a = arith.constant dense_resource<"a b"> : tensor<1xi32>
  %unused = arith.constant dense_resource<dead> : tensor<1xi32>
  %b = my.scale %a by dense_resource<weights> : tensor<1xi32>
  return %b : tensor<1xi32>
}
{-# dialect_resources: {builtin: {weights: "0x0400000002000000", dead: "0x0400000003000000", "a b": "0x0400000001000000"}} #-}

// -----
// Other names, and no unused blob.
// STATUS-NEXT: "duplicate"
func.func @f() -> tensor<1xi32> {
  %a = arith.constant dense_resource<x> : tensor<1xi32>
  %b = my.scale %a by dense_resource<y> : tensor<1xi32>
  return %b : tensor<1xi32>
}
{-# dialect_resources: {builtin: {x: "0x0400000001000000", y: "0x0400000002000000"}} #-}

// -----
// The same blobs in each other's places.
// STATUS-NEXT: "kept"
func.func @f() -> tensor<1xi32> {
  %a = arith.constant dense_resource<y> : tensor<1xi32>
  %b = my.scale %a by dense_resource<x> : tensor<1xi32>
  return %b : tensor<1xi32>
}
{-# dialect_resources: {builtin: {x: "0x0400000001000000", y: "0x0400000002000000"}} #-}

// -----
// STATUS-NEXT: "kept"
func.func private @g()

// -----
// STATUS-NEXT: "duplicate"
// CHECK-COUNT-2: @g
// CHECK-NOT: dialect_resources
// CHECK: @h
func.func private @g()
{-# dialect_resources: {builtin: {dead: "0x0400000001000000"}} #-}

// -----
// Only their owners know what uses the other resources.
// STATUS-NEXT: "kept"
// CHECK: my: {
// CHECK-NEXT: table: "0x0400000001000000"
// CHECK: external_resources: {
// CHECK-NEXT: tool: {
// CHECK-NEXT: verbose: true
func.func private @h()
{-#
  dialect_resources: {builtin: {dead: "0x0400000001000000"}, my: {table: "0x0400000001000000"}},
  external_resources: {tool: {verbose: true}}
#-}
