"toy.numbers"() {a = true, b = -1 : i7, c = 255 : ui8, d = -128 : si8, e = -70000 : i33, f = -9223372036854775808,
  g = 18446744073709551615 : ui64, h = -18446744073709551616 : i128, i = 18446744073709551617 : si100, j = 0 : i80,
  k = -3 : index, l = 1.5 : f16, m = -0.1 : bf16, n = 0x7FC00001 : f32, o = 0.1, p = 2.5 : f80, q = -2.5 : f128,
  r = 1.5 : f8E4M3FN, s = 3.0 : tf32, t = 0 : i0} : () -> ()
"toy.others"() <{own = [unit, {}, []]}> {"a b" = "q\"\\\0A\00\C3\A9", b = "typed" : i32, c = @a::@"b c"::@d, d,
  e = affine_map<(d0)[s0] -> (d0 + s0)>, f = #toy.x<"distinct[0]">, g = distinct[0]<>, h = distinct[1]<>,
  i = distinct[0]<>, j = loc("x":1:2)} : () -> ()
"toy.elements"() {a = array<i1: true, false>, b = array<i8: -1, 2>, c = array<i64>, d = array<f32: 1.5, -0.25>,
  e = dense<[true, false, true]> : vector<3xi1>, f = dense<true> : tensor<20xi1>, g = dense<[[1, -2]]> : tensor<1x2xi5>,
  h = dense<> : tensor<0xf32>, i = dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, j = dense<[1, 2]> : vector<2xindex>,
  k = dense<[["a"], ["b"]]> : tensor<2x1x!toy.s>, l = dense<"a"> : tensor<2x!toy.s>, m = dense<true> : tensor<1xi1>,
  n = sparse<[[0, 1], [1, 0]], ["a", "b"]> : tensor<2x2x!toy.s>, o = sparse<> : tensor<2xf32>,
  p = array<f64: 0.1>} : () -> ()
"toy.types"() {a = [none, tuple<>, tuple<si3, () -> (() -> ())>, vector<f32>, vector<2x[4]xf16>, tensor<?x0xf64, "e">,
  tensor<*xi1>, memref<f32>, memref<?x4xf32, strided<[4, 1], offset: ?>, 3>, memref<*xf32>, memref<*xf32, 1>,
  memref<4xf32, #gpu.address_space<workgroup>>, !llvm.ptr<1>]} : () -> ()
"toy.graph"() ({
  "toy.use"(%late#1) ({ "toy.use"(%late#0) : (i8) -> () }, {}, { ^bb0: }) : (() -> ()) -> () loc(unknown)
  %late:2 = "toy.define"() : () -> (i8, () -> ()) loc(callsite("f"("a":1:2) at fused<"m">["b":3:4, "g"]))
}) : () -> ()
func.func @branches(%a: i32 loc(unknown), %c: i1) -> i32 {
  cf.br ^later
^join(%x: i32, %y: i32):
  %sum = arith.addi %x, %late overflow<nsw> : i32
  %product = llvm.mul %sum, %y overflow<nsw, nuw> : i32
  return %product : i32
^later:
  %late = arith.muli %a, %a : i32
  cf.cond_br %c, ^join(%a, %late : i32, i32), ^join(%late, %a : i32, i32)
}
func.func private @views(%m: memref<8x8xf32>, %i: index) -> f32 attributes {toy.a = dense_resource<blob> : tensor<2xi32>} {
  %new = memref.alloc(%i) {alignment = 64} : memref<?xf32>
  %view = memref.subview %m[%i, 0] [2, %i] [1, 1] : memref<8x8xf32> to memref<2x?xf32, strided<[8, 1], offset: ?>>
  %x = memref.load %view[%i, %i] : memref<2x?xf32, strided<[8, 1], offset: ?>>
  return %x : f32
}
{-#
  dialect_resources: { builtin: { blob: "0x080000000100000002000000" } }
#-}
