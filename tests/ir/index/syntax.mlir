// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | diff %t.generic -

func.func @ops(%x: index, %y: si32) {
  %0 = index.constant -42
  %1 = index.bool.constant true
  %2 = index.sizeof
  %3 = index.casts %y : si32 to index
  %4 = index.castu %x : index to ui8
  %5 = index.cmp ule(%x, %0) {note}
  %6 = index.add %x, %0
  %7 = index.sub %x, %0
  %8 = index.mul %x, %0
  %9 = index.divs %x, %0
  %10 = index.divu %x, %0
  %11 = index.ceildivs %x, %0
  %12 = index.ceildivu %x, %0
  %13 = index.floordivs %x, %0
  %14 = index.rems %x, %0
  %15 = index.remu %x, %0
  %16 = index.maxs %x, %0
  %17 = index.maxu %x, %0
  %18 = index.mins %x, %0
  %19 = index.minu %x, %0
  %20 = index.shl %x, %0
  %21 = index.shrs %x, %0
  %22 = index.shru %x, %0
  %23 = index.and %x, %0
  %24 = index.or %x, %0
  %25 = index.xor %x, %0
  return
}
