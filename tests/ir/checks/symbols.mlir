// Definitions and uses of symbols. mlir-opt refuses each of these modules too.
// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not mlir-opt --split-input-file --allow-unregistered-dialect %s 2>/dev/null | not grep module

func.func @f() {
  // CHECK: :[[@LINE+1]]:3: error: 'func.call' op refers to '@g', which is not defined in this module
  call @g() : () -> ()
  return
}

// -----

func.func private @g()
module {
  func.func @f() {
    // CHECK: :[[@LINE+1]]:5: error: 'func.call' op refers to '@g', which is not defined
    call @g() : () -> ()
    return
  }
}

// -----

func.func private @g(i32) -> i32
func.func @f(%a: i32) {
  // CHECK: :[[@LINE+1]]:8: error: 'func.call' op refers to '@g', which has another type
  %0 = call @g(%a) : (i32) -> i64
  return
}

// -----

func.func private @g(i32)
func.func @f() {
  // CHECK: :[[@LINE+1]]:8: error: 'func.call' op refers to '@g', which has another type
  %0 = call @g() : () -> i32
  return
}

// -----

memref.global @g : memref<i32>
func.func @f() {
  // CHECK: :[[@LINE+1]]:8: error: 'func.constant' op refers to '@g', but this module does not define that as a func.func
  %0 = func.constant @g : () -> ()
  return
}

// -----

llvm.func @g()
func.func @f() {
  // CHECK: :[[@LINE+1]]:3: error: 'func.call' op refers to '@g', but this module does not define that as a func.func
  call @g() : () -> ()
  return
}

// -----

memref.global @g : memref<2xi32>
func.func @f() {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.get_global' op refers to '@g', which has another type
  %0 = memref.get_global @g : memref<2xi32, 3>
  return
}

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:3: error: 'func.call' op needs a symbol without '::'
  call @a::@b() : () -> ()
  return
}

// -----

memref.global @g : memref<i32>
// CHECK: :[[@LINE+1]]:1: error: redefinition of symbol '@g'
func.func private @g()

// -----

module @m {}
// CHECK: :[[@LINE+1]]:1: error: redefinition of symbol '@m'
gpu.module @m {}

// -----

// CHECK: :[[@LINE+1]]:1: error: 'func.func' op has no body, so it must be declared 'private'
func.func @g()

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:3: error: 'func.func' op defines a symbol, so it must be directly in a module
  func.func private @g()
  return
}

// -----

// CHECK: :[[@LINE+1]]:1: error: 'gpu.func' op must be directly in a gpu.module
gpu.func @k() kernel { gpu.return }

// -----

// CHECK: :[[@LINE+1]]:1: error: 'memref.global' op needs a visibility that is public, private or nested
memref.global "secret" @g : memref<i32>

// -----

func.func @f(%n: index) {
  // CHECK: :[[@LINE+1]]:3: error: 'gpu.launch_func' op must be in a module with the attribute 'gpu.container_module'
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {}
  func.func @f(%n: index) {
    // CHECK: :[[@LINE+1]]:5: error: 'gpu.launch_func' op refers to '@m::@k', which is not defined
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  module @m {}
  func.func @f(%n: index) {
    // CHECK: :[[@LINE+1]]:5: error: 'gpu.launch_func' op refers to '@m::@k', which is not in a gpu.module
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k() { gpu.return } }
  func.func @f(%n: index) {
    // CHECK: :[[@LINE+1]]:5: error: 'gpu.launch_func' op refers to '@m::@k', which is not a kernel
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%a: i32) kernel { gpu.return } }
  func.func @f(%n: index) {
    // CHECK: :[[@LINE+1]]:5: error: 'gpu.launch_func' op refers to '@m::@k', whose arguments have other types
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}
