// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt | diff %t.custom -

func.func @scheduling() {
  rocdl.s.waitcnt 3952
  rocdl.s.wait.loadcnt 0
  rocdl.s.wait.storecnt 1
  rocdl.s.wait.dscnt 65535 {note}
  rocdl.s.wait.expcnt 2
  rocdl.s.wait.asynccnt 3
  rocdl.s.wait.tensorcnt 4
  rocdl.s.barrier
  rocdl.s.setprio 1
  rocdl.sched.barrier 0
  rocdl.sched.group.barrier 8, 2, 0
  return
}
