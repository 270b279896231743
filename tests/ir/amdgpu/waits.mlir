// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @takes_the_least_of_each
// CHECK-NEXT: amdgpu.memory_counter_wait load(1) store(2) ds(0) exp(7) tensor(3){{$}}
// CHECK-NEXT: return
func.func @takes_the_least_of_each() {
  amdgpu.memory_counter_wait load(1) store(9) tensor(5)
  amdgpu.memory_counter_wait tensor(3) load(6) ds(0)
  amdgpu.memory_counter_wait store(2) exp(7)
  return
}

// CHECK-LABEL: @compares_unsigned
// CHECK-NEXT: amdgpu.memory_counter_wait load(8){{$}}
func.func @compares_unsigned() {
  amdgpu.memory_counter_wait load(-1)
  amdgpu.memory_counter_wait load(8)
  return
}

// CHECK-LABEL: @only_when_adjacent
// CHECK-NEXT: load(2)
// CHECK-NEXT: "other.op"
// CHECK-NEXT: load(1)
func.func @only_when_adjacent() {
  amdgpu.memory_counter_wait load(2)
  "other.op"() : () -> ()
  amdgpu.memory_counter_wait load(1)
  return
}
