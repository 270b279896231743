#include "host/dialects/syntax/syntax.h"

static void parse_matrix_sizes(Reader *r, OpState *op, const uint8_t *slots) {
  for (int i = 0; i < 3; i++) {
    if (i) expect(r, 'x');
    const char *end = skip_class(r->at, CHAR_DIGIT);
    if (end == r->at || end - r->at > 9) fail_expected(r, "three sizes, such as '16x16x4'");
    op->parts.attributes[slots[i]] = i32_attribute(r->pool, strtol(r->at, NULL, 10));
    advance_to(r, end);
  }
}

static void print_matrix_sizes(Printer *p, const uint8_t *slots) {
  for (int i = 0; i < 3; i++) {
    if (i) print(p, "x");
    print_slot(p, slots[i]);
  }
}

static const char *check_indexed_memref(Pool *pool, const Form *form, uint32_t group) {
  Term type = form_operand_types(form).at[form_segment(pool, form, group).first];
  return is_memref(pool, type) && rank_of(pool, type) == form_segment(pool, form, group + 1).count
             ? NULL
             : "needs an index for each dimension of its memref";
}

static const char *check_gather(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_indexed_memref(pool, form, 0);
  return problem ? problem : check_indexed_memref(pool, form, 2);
}

// The last three groups are the memref, its indices and the scalar offset.
static const char *check_buffer_access(Pool *pool, Arena *scratch, const Form *form) {
  return check_indexed_memref(pool, form, term_integers(pool, form_attribute(form, SEGMENT_SIZES)).count - 3);
}

enum { SIZES, STRIDES, SHARED_SIZES, MASK, TIMEOUT, PADDING, INTERVAL, BARRIER, BARRIER_INDICES, ITERATION };

static const char *check_descriptor(Pool *pool, Arena *scratch, const Form *form) {
  const int64_t *counts = term_integers(pool, form_attribute(form, SEGMENT_SIZES)).at +
                          (form->opcode == OP_AMDGPU_MAKE_DMA_DESCRIPTOR ? 1 : 2);
  uint32_t rank = term_integers(pool, form_attribute(form, SEGMENT_SIZES + 1)).count;
  for (uint32_t i = SIZES; i <= SHARED_SIZES; i++) {
    Term list = form_attribute(form, SEGMENT_SIZES + 1 + i);
    if (!rank || term_integers(pool, list).count != rank ||
        !has_dynamic_count(pool, list, (uint32_t)counts[i]))
      return "needs a size, a stride and a shared size for each dimension";
  }
  if (counts[TIMEOUT] > counts[MASK] || counts[PADDING] != counts[INTERVAL] ||
      (counts[BARRIER_INDICES] && !counts[BARRIER]) || counts[ITERATION] != counts[ITERATION + 1] ||
      counts[ITERATION] != counts[ITERATION + 2])
    return "has only part of a clause";
  return NULL;
}

static const OpHooks hooks[] = {
    {OP_AMDGPU_GATHER_TO_LDS, .check = check_gather},
    {OP_AMDGPU_RAW_BUFFER_LOAD, .check = check_buffer_access},
    {OP_AMDGPU_RAW_BUFFER_STORE, .check = check_buffer_access},
    {OP_AMDGPU_RAW_BUFFER_CMPSWAP, .check = check_buffer_access},
    {OP_AMDGPU_RAW_BUFFER_FADD, .check = check_buffer_access},
    {OP_AMDGPU_RAW_BUFFER_FMAX, .check = check_buffer_access},
    {OP_AMDGPU_RAW_BUFFER_SMAX, .check = check_buffer_access},
    {OP_AMDGPU_RAW_BUFFER_UMIN, .check = check_buffer_access},
    {OP_AMDGPU_MAKE_DMA_DESCRIPTOR, .check = check_descriptor},
    {OP_AMDGPU_MAKE_GATHER_DMA_DESCRIPTOR, .check = check_descriptor},
    {0},
};

static const Directive directives[] = {
    {"matrix_sizes", parse_matrix_sizes, print_matrix_sizes}, // 16x16x4
    {0},
};

static const Enumeration enumerations[] = {
    {"amdgpu_scheduling",
     "none=0 non_mem_non_sideffect=1 valu=2 salu=4 mfma_wmma=8 all_vmem=16 vmem_read=32 vmem_write=64 "
     "all_ds=128 ds_read=256 ds_write=512 transcendental=1024",
     "|", "#amdgpu.sched_barrier_opt<"},
    {"amdgpu_lanes_of_b",
     "none bcast_first_32 bcast_second_32 rotate_16_right bcast_first_16 bcast_second_16 bcast_third_16 "
     "bcast_fourth_16",
     NULL, "#amdgpu<mfma_perm_b "},
    {0},
};

const DialectSyntax amdgpu_syntax = {.hooks = hooks, .directives = directives, .enumerations = enumerations};
