// DEFINE: %{others} = --param W=1 --param B=1 --param F=1 --param D=1
// RUN: sweep-on-all-devices %s --param N=-2..8:5,0x10,+3,2.0 %{others} -o - | FileCheck %s --check-prefix=N
// N: "N": -2,
// N: "N": 3,
// N: "N": 8,
// N: "N": 16,
// N: "N": 2,
// N:   func.func @f() -> (index, i128, i1, f8E4M3FN, f64, i16)
// N-DAG: arith.constant 2 : index
// N-DAG: arith.constant 2 : i16

// RUN: sweep-on-all-devices %s --param N=65535 --param W=-9223372036854775808 --param B=No --param F=-448 --param D=-inf -o - | FileCheck %s
// CHECK: {"N": 65535, "W": -9223372036854775808, "B": false, "F": -448.0, "D": "-inf"}
// CHECK-DAG: constant 65535 : index
// CHECK-DAG: constant -1 : i16
// CHECK-DAG: constant -9223372036854775808 : i128
// CHECK-DAG: constant false
// CHECK-DAG: constant -4.480000e+02 : f8E4M3FN
// CHECK-DAG: constant 0xFFF0000000000000 : f64

// Nothing is written after an error.
// RUN: rm -rf %t && for wrong in \
// RUN:   "--param N=1 --param W=1" "--param N=1 --param n=1" "--param N=1 --param N=2" --param=N= --param=N=1,,2 --param=N \
// RUN:   --param=N=65536 --param=N=-32769 --param=N=1.5 --param=N=16k --param=N=4..1 --param=N=1..4:0 --param=N=1...4 \
// RUN:   --param=W=9223372036854775808 --param=B=2 --param=B=-1 --param=F=500 --param=F=inf --param=F=1..2 --param=D=1e999 \
// RUN:   --param=W=0..99999999999 "--param N=1..20000 --param W=1..20000 --param B=1 --param F=1 --param D=1" \
// RUN:   "--param N=1 %{others} --top=1 --by=speed" --by=ops "--param N=1 %{others} --top=1 --by=bank_conflicts" --chipset=gfx1 --top=0; do \
// RUN:   wavefold-sweep %s $wrong --output-dir=%t --report=%t/report 2>&1 && exit 1 || test $? = 2; \
// RUN: done | FileCheck %s --check-prefix=WRONG
// RUN: test ! -e %t
// WRONG:      missing values for the parameters 'B', 'F', 'D'
// WRONG-NEXT: unknown parameter 'n'; the template has 'N', 'W', 'B', 'F', 'D'
// WRONG-NEXT: repeated parameter 'N'
// WRONG-NEXT: missing value for the parameter 'N'
// WRONG-NEXT: missing value for the parameter 'N'
// WRONG-NEXT: --param takes NAME=VALUES
// WRONG-NEXT: the value '65536' of 'N' does not fit 'i16': it is out of range
// WRONG-NEXT: '-32769' {{.*}} out of range
// WRONG-NEXT: '1.5' {{.*}} not a whole number
// WRONG-NEXT: '16k' {{.*}} not a number
// WRONG-NEXT: the range '4..1' of 'N' must go upwards
// WRONG-NEXT: the range '1..4:0' of 'N' must go upwards
// WRONG-NEXT: a range is FIRST..LAST
// WRONG-NEXT: values have at most 64 bits
// WRONG-NEXT: '2' of 'B' does not fit 'i1'
// WRONG-NEXT: '-1' of 'B' does not fit 'i1'
// WRONG-NEXT: '500' of 'F' does not fit 'f8E4M3FN'
// WRONG-NEXT: 'inf' of 'F' does not fit
// WRONG-NEXT: a range is of integers
// WRONG-NEXT: '1e999' {{.*}} out of range
// WRONG-NEXT: too long
// WRONG-NEXT: the sweep has 400000000 candidates, and may have at most 100000000
// WRONG-NEXT: unknown feature 'speed'
// WRONG-NEXT: --by needs --top
// WRONG-NEXT: needs --chipset
// WRONG-NEXT: the chipset must be gfx942
// WRONG-NEXT: --top takes a number from 1

// RUN: cp %s %t.mlir && not wavefold-sweep %t.mlir --param N=1 %{others} --report=%t.mlir 2>&1 | grep 'would replace' && cmp %s %t.mlir
// RUN: mkdir %t && cp %s %t/0.mlir && not wavefold-sweep %t/0.mlir --param N=1 %{others} --output-dir=%t 2>&1 | grep 'would replace'
// RUN: not wavefold-sweep %s --param N=1 %{others} --output-dir=%t.mlir/kernels 2>&1 | grep 'Not a directory'
// RUN: not wavefold-sweep %s --param N=1 %{others} --report=/dev/full 2>&1 | grep 'No space left'

func.func @f(%n: index {wavefold.param = "N"}, %w: i128 {wavefold.param = "W"}, %b: i1 {wavefold.param = "B"},
             %f: f8E4M3FN {wavefold.param = "F"}, %d: f64 {wavefold.param = "D"}, %short: i16 {wavefold.param = "N"})
    -> (index, i128, i1, f8E4M3FN, f64, i16) {
  return %n, %w, %b, %f, %d, %short : index, i128, i1, f8E4M3FN, f64, i16
}
