// Maps on either side of each condition in ir/terms/affine/simplest.c, as they are read and as they are simplified.
// RUN: wavefold-opt %s | diff - <(mlir-opt --allow-unregistered-dialect %s)
// RUN: on-all-devices --canonicalize %s | diff - <(mlir-opt --allow-unregistered-dialect --canonicalize %s)

// These are recognized.
func.func @simplest(%a: index, %b: index) {
  scf.for %i = %a to %b step %b {
    %0 = affine.apply affine_map<()[s0, s1] -> (s0 * 3 + s1 - (s0 floordiv 16) * 16 + 5)>()[%a, %b]
    %1 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 mod 32)>()[%a, %b]
    %2 = affine.apply affine_map<()[s0, s1] -> ((s0 floordiv 64) * 24 + ((s0 mod 64) floordiv 32) * 4 + s1 ceildiv 3)>()[%a, %b]
    %3 = affine.apply affine_map<()[s0, s1] -> (((s0 * 7 + 1) floordiv 8) mod s1)>()[%a, %b]
    %4 = affine.apply affine_map<()[s0, s1] -> (-s0 + s1 - 1)>()[%a, %b]
    %5 = affine.apply affine_map<(d0)[s0] -> ((d0 + s0) mod 6)>(%i)[%a]
    "test.use"(%0, %1, %2, %3, %4, %5) : (index, index, index, index, index, index) -> ()
  }
  return
}

// Terms out of order, or repeated.
func.func @order(%a: index, %b: index) {
  scf.for %i = %a to %b step %b {
    %0 = affine.apply affine_map<()[s0, s1] -> (s1 + s0)>()[%a, %b]
    %1 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 + s0 * 2)>()[%a, %b]
    %2 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv 2 + s1)>()[%a, %b]
    %3 = affine.apply affine_map<()[s0, s1] -> (s0 + (s1 + s0 floordiv 2))>()[%a, %b]
    %4 = affine.apply affine_map<()[s0, s1] -> (s0 + 1 + s1)>()[%a, %b]
    %5 = affine.apply affine_map<()[s0, s1] -> (s0 mod 4 + (s0 floordiv 4) * 4 + s1)>()[%a, %b]
    %6 = affine.apply affine_map<(d0)[s0] -> (s0 + d0 floordiv 2)>(%i)[%a]
    %7 = affine.apply affine_map<(d0)[s0] -> (d0 + s0 + (d0 floordiv 2) * 3)>(%i)[%a]
    "test.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (index, index, index, index, index, index, index, index) -> ()
  }
  return
}

// Constants that fold or distribute.
func.func @factors(%a: index, %b: index) {
  %0 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 1)>()[%a, %b]
  %1 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 0)>()[%a, %b]
  %2 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 + 0)>()[%a, %b]
  %3 = affine.apply affine_map<()[s0, s1] -> (s0 - -s1)>()[%a, %b]
  %4 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 2 * 3)>()[%a, %b]
  %5 = affine.apply affine_map<()[s0, s1] -> ((s0 + s1) * 2)>()[%a, %b]
  %6 = affine.apply affine_map<()[s0, s1] -> (s0 + (s1 mod 4) * 2)>()[%a, %b]
  %7 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 268435456)>()[%a, %b]
  %8 = affine.apply affine_map<()[s0, s1] -> (s0 - s1 * 268435456)>()[%a, %b]
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (index, index, index, index, index, index, index, index, index) -> ()
  return
}

// Quotients that make a remainder.
func.func @remainders(%a: index, %b: index) {
  %0 = affine.apply affine_map<()[s0] -> (s0 - (s0 floordiv 4) * 4)>()[%a]
  %1 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 - (s1 floordiv 4) * 4)>()[%a, %b]
  %2 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 - ((s0 + s1) floordiv 4) * 4)>()[%a, %b]
  %3 = affine.apply affine_map<()[s0] -> ((s0 + 1) mod 4)>()[%a]
  "test.use"(%0, %1, %2, %3) : (index, index, index, index) -> ()
  return
}

// Common factors.
func.func @divisors(%a: index, %b: index) {
  %0 = affine.apply affine_map<()[s0] -> (s0 floordiv 1)>()[%a]
  %1 = affine.apply affine_map<()[s0, s1] -> ((s0 * 2 + s1 * 4) floordiv 6)>()[%a, %b]
  %2 = affine.apply affine_map<()[s0, s1] -> ((s0 * 4 + s1) floordiv 4)>()[%a, %b]
  %3 = affine.apply affine_map<()[s0, s1] -> ((s0 + s1 * 8) mod 4)>()[%a, %b]
  %4 = affine.apply affine_map<()[s0] -> ((s0 + 8) floordiv 4)>()[%a]
  %5 = affine.apply affine_map<()[s0] -> ((s0 mod 8) mod 4)>()[%a]
  %6 = affine.apply affine_map<()[s0] -> ((s0 * 4 + 1) floordiv 8)>()[%a]
  %7 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) floordiv s1)>()[%a, %b]
  %8 = affine.apply affine_map<()[s0, s1] -> ((s1 * 2) mod s1)>()[%a, %b]
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (index, index, index, index, index, index, index, index, index) -> ()
  return
}

// Ranges that decide a result.
func.func @ranges(%a: index, %b: index) {
  %0 = affine.apply affine_map<()[s0] -> ((s0 mod 4) floordiv 4)>()[%a]
  %1 = affine.apply affine_map<()[s0] -> ((s0 mod 3) mod 5)>()[%a]
  %2 = affine.apply affine_map<()[s0] -> (((s0 mod 16) floordiv 4) floordiv 5)>()[%a]
  "test.use"(%0, %1, %2) : (index, index, index) -> ()
  return
}

// Names that look like the usual ones, in other places.
func.func @names() attributes {
  swapped = affine_map<(d1, d0)[s0] -> (d0 + s0, d1)>,
  crossed = affine_map<(s0)[d0] -> (s0 + d0 * 2)>,
  longer = affine_map<(d0, d1, d10) -> (d10, d1)>} {
  return
}
