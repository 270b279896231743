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

const DialectSyntax amdgpu_syntax = {.directives = directives, .enumerations = enumerations};
