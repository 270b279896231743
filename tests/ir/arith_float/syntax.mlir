// RUN: wavefold-opt %s | diff - <(mlir-opt --allow-unregistered-dialect %s)
// RUN: wavefold-opt --mlir-print-op-generic %s | diff - <(mlir-opt --allow-unregistered-dialect --mlir-print-op-generic %s)
// RUN: mlir-opt --allow-unregistered-dialect --mlir-print-op-generic %s | wavefold-opt | diff - <(wavefold-opt %s)

func.func @ops(%x: f32, %v: vector<[4]xf16>, %t: tensor<?xf32>, %i: i32, %s: f8E8M0FNU) {
  %0 = arith.addf %x, %x : f32
  %1 = arith.subf %x, %x : f32
  %2 = arith.mulf %x, %x : f32
  %3 = arith.divf %x, %x : f32
  %4 = arith.remf %x, %x : f32
  %5 = arith.maximumf %x, %x : f32
  %6 = arith.minimumf %x, %x : f32
  %7 = arith.maxnumf %x, %x : f32
  %8 = arith.minnumf %x, %x : f32
  %9 = arith.addf %v, %v fastmath<nnan, ninf> {note} : vector<[4]xf16>
  %10 = arith.mulf %x, %x fastmath<none> : f32
  %11 = arith.negf %t fastmath<fast> : tensor<?xf32>
  %12 = arith.cmpf uno, %v, %v fastmath<nsz> : vector<[4]xf16>
  %13 = arith.cmpf false, %x, %x : f32
  %14 = arith.sitofp %i : i32 to f16
  %15 = arith.uitofp %i : i32 to f80
  %16 = arith.fptosi %t : tensor<?xf32> to tensor<?xi8>
  %17 = arith.fptoui %x : f32 to i1
  %18 = arith.extf %x : f32 to f64
  %19 = arith.extf %x fastmath<none> : f32 to f64
  %20 = arith.truncf %x to_nearest_even : f32 to tf32
  %21 = arith.truncf %x toward_zero fastmath<contract> : f32 to bf16
  %22 = arith.scaling_extf %v, %s : vector<[4]xf16>, f8E8M0FNU to vector<[4]xf32>
  %23 = arith.scaling_truncf %x, %s upward fastmath<afn> : f32, f8E8M0FNU to f4E2M1FN
  return
}

"test.literals"() {
  short = [0.0, -0.0 : f32, 1., 0.1 : f16, 1.0e-320, 1.0E+300, 0x1 : bf16, 0.5 : f80, 3.0 : f128],
  natural = [0.1 : f80, 0.1 : f128, 1.23456789e20, 0.00123456789, 0.000123456789 : f32, 1234.5678 : f32],
  bits = [1234567.0 : f32, 12345678000.0, 1.0e999, 0x7FFFF : tf32, 0x7FFF8000000000000000 : f80],
  overflow = [65520.0 : f16, 464.0 : f8E4M3FN, 465.0 : f8E4M3FN, -1.0e9 : f8E5M2FNUZ, -7.0 : f4E2M1FN],
  small = [0.3 : f8E5M2, 0.3 : f8E4M3, 0.3 : f8E3M4, 0.3 : f8E4M3B11FNUZ, 0.3 : f6E2M3FN, 0.3 : f6E3M2FN],
  zeros = [-0.0 : f8E4M3FNUZ, 0.0 : f8E8M0FNU, 1.5 : f8E8M0FNU, -1.0e-999]
} : () -> ()
