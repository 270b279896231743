// RUN: not wavefold-opt --split-input-file %s 2>&1 >/dev/null | FileCheck %s

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}range
rocdl.s.wait.asynccnt 65536

// -----

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'count'
"rocdl.s.wait.tensorcnt"() <{count = 0 : i32}> : () -> ()

// -----

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'count'
"rocdl.s.wait.asynccnt"() : () -> ()
