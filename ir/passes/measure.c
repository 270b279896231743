#include "ir/analysis/lds/accesses.h"
#include "ir/passes/pipeline.h"

typedef enum { KIND_UNSEEN, KIND_OTHER, KIND_MEMORY, KIND_MATRIX, KIND_WAIT, KIND_BARRIER } CountedKind;

// By the start of the name, which serves ops that are not in the op table too. The first match decides.
IR_TABLE struct {
  char prefix[28];
  CountedKind kind;
} counted_kinds[] = {
    {"arith.", KIND_OTHER},
    {"affine.load", KIND_MEMORY},
    {"affine.store", KIND_MEMORY},
    {"affine.vector_", KIND_MEMORY},
    {"amdgpu.gather_to_lds", KIND_MEMORY},
    {"amdgpu.lds_barrier", KIND_BARRIER},
    {"amdgpu.memory_counter_wait", KIND_WAIT},
    {"amdgpu.mfma", KIND_MATRIX},
    {"amdgpu.raw_buffer_", KIND_MEMORY},
    {"amdgpu.scaled_mfma", KIND_MATRIX},
    {"amdgpu.scaled_wmma", KIND_MATRIX},
    {"amdgpu.sparse_mfma", KIND_MATRIX},
    {"amdgpu.tensor_", KIND_MEMORY},
    {"amdgpu.transpose_load", KIND_MEMORY},
    {"amdgpu.wmma", KIND_MATRIX},
    {"gpu.barrier", KIND_BARRIER},
    {"gpu.mem", KIND_MEMORY},
    {"gpu.subgroup_mma_compute", KIND_MATRIX},
    {"gpu.subgroup_mma_load", KIND_MEMORY},
    {"gpu.subgroup_mma_store", KIND_MEMORY},
    {"llvm.load", KIND_MEMORY},
    {"llvm.store", KIND_MEMORY},
    {"memref.atomic_rmw", KIND_MEMORY},
    {"memref.copy", KIND_MEMORY},
    {"memref.dma_start", KIND_MEMORY},
    {"memref.dma_wait", KIND_WAIT},
    {"memref.generic_atomic_rmw", KIND_MEMORY},
    {"memref.load", KIND_MEMORY},
    {"memref.store", KIND_MEMORY},
    {"nvgpu.device_async_copy", KIND_MEMORY},
    {"nvgpu.device_async_wait", KIND_WAIT},
    {"nvgpu.ldmatrix", KIND_MEMORY},
    {"nvgpu.mma.", KIND_MATRIX},
    {"nvvm.barrier", KIND_BARRIER},
    {"rocdl.barrier", KIND_BARRIER},
    {"rocdl.ds.read", KIND_MEMORY},
    {"rocdl.global.load", KIND_MEMORY},
    {"rocdl.load.to.lds", KIND_MEMORY},
    {"rocdl.mfma.", KIND_MATRIX},
    {"rocdl.raw.", KIND_MEMORY},
    {"rocdl.s.barrier", KIND_BARRIER},
    {"rocdl.s.wait", KIND_WAIT},
    {"rocdl.smfmac.", KIND_MATRIX},
    {"rocdl.wmma.", KIND_MATRIX},
    {"tt.atomic_", KIND_MEMORY},
    {"tt.dot", KIND_MATRIX},
    {"tt.load", KIND_MEMORY},
    {"tt.store", KIND_MEMORY},
    {"vector.compressstore", KIND_MEMORY},
    {"vector.contract", KIND_MATRIX},
    {"vector.expandload", KIND_MEMORY},
    {"vector.gather", KIND_MEMORY},
    {"vector.load", KIND_MEMORY},
    {"vector.masked", KIND_MEMORY},
    {"vector.scatter", KIND_MEMORY},
    {"vector.store", KIND_MEMORY},
    {"vector.transfer_", KIND_MEMORY},
};

IR_LOCAL CountedKind kind_of_op_name(Text name) {
  for (size_t row = 0; row < COUNT_OF(counted_kinds); row++) {
    const char *prefix = counted_kinds[row].prefix;
    uint32_t i = 0;
    while (prefix[i] && i < name.length && prefix[i] == name.at[i]) i++;
    if (!prefix[i]) return counted_kinds[row].kind;
  }
  return KIND_OTHER;
}

IR_LOCAL void count_op(Features *features, const Unit *u, Node op, uint8_t *known_kinds) {
  const Form *form = form_of(u, op);
  uint8_t *kind = &known_kinds[form->opcode];
  if (form->opcode == OP_UNKNOWN)
    *kind = (uint8_t)kind_of_op_name(term_text(u->pool, form->name));
  else if (*kind == KIND_UNSEEN)
    *kind = (uint8_t)kind_of_op_name(text_of(opcode_name((Opcode)form->opcode)));
  features->ops++;
  features->nested_units += form->opcode == OP_UNIT;
  features->memory_ops += *kind == KIND_MEMORY;
  features->matrix_ops += *kind == KIND_MATRIX;
  features->wait_ops += *kind == KIND_WAIT;
  features->barrier_ops += *kind == KIND_BARRIER;
}

IR_LOCAL uint64_t attributed_lds_bytes(Unit *u, Node op) {
  Segment arguments = workgroup_attributions(u, op);
  uint64_t bytes = 0;
  for (uint32_t i = 0; i < arguments.count; i++)
    bytes = add_lds_bytes(
        bytes, static_memref_bytes(u->pool, result_type(u, entry_block(u, op, 0), arguments.first + i)));
  return bytes;
}

// Whether no op of this form has been seen before. `*seen` is a hash set, made when it is first needed.
IR_LOCAL bool is_first_of_form(Unit *u, Node op, Term **seen) {
  if (!*seen) clear_bytes(*seen = u->table, ((size_t)u->table_mask + 1) * sizeof(Term));
  uint32_t slot = (uint32_t)hash_step(0, u->form[op]) & u->table_mask;
  while ((*seen)[slot] && (*seen)[slot] != u->form[op]) slot = (slot + 1) & u->table_mask;
  bool is_first = !(*seen)[slot];
  (*seen)[slot] = u->form[op];
  return is_first;
}

IR_LOCAL uint64_t lds_bytes_of_op(Unit *u, Node op, Term **globals) {
  Opcode opcode = opcode_of(u, op);
  if (opcode == OP_GPU_FUNC || opcode == OP_GPU_LAUNCH) return attributed_lds_bytes(u, op);
  bool allocates = opcode == OP_MEMREF_ALLOC || opcode == OP_MEMREF_ALLOCA || opcode == OP_GPU_ALLOC;
  if (!(allocates || opcode == OP_MEMREF_GET_GLOBAL) || !is_workgroup_memref(u->pool, result_type(u, op, 0)))
    return 0;
  return allocates || is_first_of_form(u, op, globals) ? static_memref_bytes(u->pool, result_type(u, op, 0))
                                                       : 0;
}

IR_FUNCTION void measure_features(Run *run) {
  Unit *u = run->unit;
  Features features = ZEROED;
  uint8_t *known_kinds = NEW_ZEROED(&u->scratch, uint8_t, OPCODE_COUNT);
  Term *globals = NULL;
  features.fingerprint = digest_body(u);
  features.root_form = u->form[ROOT];
  features.lds_bytes = lds_bytes_of_op(u, ROOT, &globals);
  FOR_NESTED (u, node, ROOT) {
    if (!is_op(u, node)) continue;
    count_op(&features, u, node, known_kinds);
    features.lds_bytes = add_lds_bytes(features.lds_bytes, lds_bytes_of_op(u, node, &globals));
  }
  run->report->features = features;
}
