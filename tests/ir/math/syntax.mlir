// RUN: wavefold-opt %s | diff - <(mlir-opt --allow-unregistered-dialect %s)
// RUN: wavefold-opt --mlir-print-op-generic %s | diff - <(mlir-opt --allow-unregistered-dialect --mlir-print-op-generic %s)
// RUN: mlir-opt --allow-unregistered-dialect --mlir-print-op-generic %s | wavefold-opt | diff - <(wavefold-opt %s)

func.func @ops(%x: f32, %v: vector<4xf16>, %i: index) {
  %0 = math.absf %x : f32
  %1 = math.acos %x : f32
  %2 = math.acosh %x : f32
  %3 = math.asin %x : f32
  %4 = math.asinh %x : f32
  %5 = math.atan %x : f32
  %6 = math.atanh %x : f32
  %7 = math.cbrt %x : f32
  %8 = math.ceil %x : f32
  %9 = math.cos %x : f32
  %10 = math.cosh %x : f32
  %11 = math.erf %x : f32
  %12 = math.erfc %x : f32
  %13 = math.exp %x : f32
  %14 = math.exp2 %x : f32
  %15 = math.expm1 %x : f32
  %16 = math.floor %x : f32
  %17 = math.log %x : f32
  %18 = math.log10 %x : f32
  %19 = math.log1p %x : f32
  %20 = math.log2 %x : f32
  %21 = math.round %x : f32
  %22 = math.roundeven %x : f32
  %23 = math.rsqrt %x : f32
  %24 = math.sin %x : f32
  %25 = math.sinh %x : f32
  %26 = math.sqrt %x : f32
  %27 = math.tan %x : f32
  %28 = math.tanh %x : f32
  %29 = math.trunc %x : f32
  %30 = math.isfinite %x : f32
  %31 = math.isinf %x : f32
  %32 = math.isnan %x : f32
  %33 = math.isnormal %x : f32
  %34:2 = math.sincos %x : f32
  %35 = math.atan2 %v, %v fastmath<afn> : vector<4xf16>
  %36 = math.copysign %v, %v fastmath<afn> : vector<4xf16>
  %37 = math.powf %v, %v fastmath<afn> : vector<4xf16>
  %38 = math.absi %i : index
  %39 = math.ctlz %i : index
  %40 = math.cttz %i : index
  %41 = math.ctpop %i : index
  %42 = math.ipowi %i, %i : index
  %43 = math.fpowi %x, %i fastmath<fast> : f32, index
  %44 = math.fma %x, %x, %x {note} : f32
  %45 = math.clampf %x to [%x, %x] fastmath<nnan> : f32
  %46 = math.isnan %v {fastmath = #arith.fastmath<ninf>} : vector<4xf16>
  return
}
