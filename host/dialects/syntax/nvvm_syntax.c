// The ops of nvvm whose types follow from the shapes of matrices. A shape or an element type that is not
// known here may be of a later release, and passes.
#include "host/dialects/syntax/syntax.h"
#include "host/support/text.h"
#include "host/text/read/llvm_types.h"

enum { WARP_SIZE = 32 };

static Term slot_by_name(Reader *r, const OpState *op, const char *name) {
  int slot = slot_named(r->pool, op->signature, text_of(name));
  return slot < 0 ? NONE : op->parts.attributes[slot];
}

static int64_t number_by_name(Reader *r, const OpState *op, const char *name) {
  int64_t number = 0;
  small_integer(r->pool, slot_by_name(r, op, name), &number);
  return number;
}

// Whether an enumeration has this case. An absent one has its first.
static bool has_case(Reader *r, const OpState *op, const char *name, const char *wanted) {
  int64_t value = 0;
  int slot = slot_named(r->pool, op->signature, text_of(name));
  return find_enumeration_case(op->signature->slots[slot].enumeration, text_of(wanted), &value) &&
         value == number_by_name(r, op, name);
}

// Fails unless the result is a struct of so many registers, all alike, or else the one register itself.
static Term require_registers(Reader *r, const OpState *op, int64_t count) {
  Term result = given_type(op, op->signature->operand_groups);
  LlvmType type = split_llvm_type(r->pool, &r->scratch, result);
  if (type.kind == LLVM_UNREAD) return NONE;
  if (count && count != (type.kind == LLVM_STRUCT ? type.length : 1))
    fail_op(r, op, "gives another number of registers than its shape needs");
  Term first = type.piece_count ? type_of_piece(r, *type.pieces) : result;
  for (uint32_t i = 1; first && i < type.piece_count; i++)
    if (!may_be_piece(r, type.pieces[i], first)) fail_op(r, op, "gives registers of different types");
  return first;
}

static void complete_shuffle(Reader *r, OpState *op) {
  LlvmType type = split_llvm_type(r->pool, &r->scratch, given_type(op, op->signature->operand_groups));
  if (slot_by_name(r, op, "return_value_and_is_valid") && type.kind &&
      (type.length != 2 || type.kind != LLVM_STRUCT || !may_be_piece(r, type.pieces[1], r->pool->i1_type)))
    fail_op(r, op, "must give a struct of the value and an i1");
}

static void complete_load_matrix(Reader *r, OpState *op) {
  int64_t count = number_by_name(r, op, "num");
  if (count != 1 && count != 2 && count != 4) fail_op(r, op, "must load 1, 2 or 4 matrices");
  // Since it has a shape, a matrix may take two registers.
  require_registers(r, op, slot_by_name(r, op, "shape") ? 0 : count);
}

static void complete_async_copy(Reader *r, OpState *op) {
  int64_t size = number_by_name(r, op, "size");
  if (size != 4 && size != 8 && size != 16) fail_op(r, op, "must copy 4, 8 or 16 bytes");
  if (!has_case(r, op, "modifier", "ca") && (size != 16 || !has_case(r, op, "modifier", "cg")))
    fail_op(r, op, "needs the cache modifier 'ca', or 'cg' for 16 bytes");
}

static void complete_tensor_copy(Reader *r, OpState *op) {
  enum { COORDINATES = 2, OFFSETS = 4 };
  uint32_t rank = op->groups[COORDINATES].names.count;
  if (!rank || rank > 5) fail_op(r, op, "needs 1 to 5 coordinates");
  uint32_t offsets = op->signature->operand_groups > OFFSETS + 1 ? op->groups[OFFSETS].names.count : 0;
  if (offsets && (rank < 3 || (!slot_by_name(r, op, "mode") && offsets != rank - 2)))
    fail_op(r, op, "needs at least 3 coordinates for im2col, and two offsets fewer");
}

// wmma

// The registers of each lane for a matrix, or 0 if that is not known.
static int64_t fragment_size(Reader *r, const OpState *op, const char *element, bool is_accumulator) {
  if (has_case(r, op, element, "f16")) return is_accumulator ? 4 : 8;
  if (is_accumulator) return has_case(r, op, element, "f32") || has_case(r, op, element, "s32") ? 8 : 0;
  return has_case(r, op, element, "tf32") ? 4 : 0;
}

static void require_matrix_memory(Reader *r, const OpState *op) {
  enum { GLOBAL = 1, SHARED_MEMORY = 3 };
  int64_t space = llvm_address_space(r->pool, given_type(op, 0));
  if (space > GLOBAL && space != SHARED_MEMORY) fail_op(r, op, "needs generic, global or shared memory");
}

static void complete_wmma_load(Reader *r, OpState *op) {
  require_matrix_memory(r, op);
  require_registers(r, op, fragment_size(r, op, "eltype", has_case(r, op, "frag", "c")));
}

static void complete_wmma_store(Reader *r, OpState *op) {
  require_matrix_memory(r, op);
  int64_t count = fragment_size(r, op, "eltype", true);
  if (count && count != op->groups[1].names.count)
    fail_op(r, op, "has another number of registers than its shape needs");
}

static void complete_wmma(Reader *r, OpState *op) {
  int64_t factor = fragment_size(r, op, "eltypeA", false), sum = fragment_size(r, op, "eltypeB", true);
  Term summed = require_registers(r, op, sum);
  Span types = list_span(op->groups[0].types);
  if (!factor || !sum) return;
  if (types.count != 2 * factor + sum) fail_op(r, op, "has another number of registers than its shape needs");
  for (uint32_t i = 0; i < types.count; i++)
    if (!may_be_same_type(r->pool, types.at[i], i < 2 * factor ? *types.at : summed))
      fail_op(r, op, "has a matrix whose registers have different types");
}

// mma.sync

enum { FIRST_FACTOR, SECOND_FACTOR, ACCUMULATOR, MATRICES };
static const char *const element_slots[] = {"multiplicandAPtxType", "multiplicandBPtxType"};

// The element type that a factor's registers imply, or NULL.
static const char *implied_element(const Pool *pool, Term type) {
  Term element = element_type(pool, type);
  if (!is_float(pool, element)) return NULL;
  FloatFormat format = float_format_of(pool, element);
  return format == FLOAT_F16 ? "f16" : format == FLOAT_F32 ? "tf32" : format == FLOAT_F64 ? "f64" : NULL;
}

// NONE if the registers imply none.
static Term implied_attribute(Pool *pool, const Slot *slot, Term type) {
  const char *element = implied_element(pool, type);
  int64_t value = 0;
  return element && find_enumeration_case(slot->enumeration, text_of(element), &value)
             ? i64_attribute(pool, value)
             : NONE;
}

// `{attributes} : (a, b, c)`, with one type for each matrix.
static void parse_matrix_types(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_optional_attributes(r, op);
  take_slots(r, op);
  expect(r, ':');
  for (uint32_t matrix = 0; matrix < MATRICES; matrix++) {
    expect(r, matrix ? ',' : '(');
    Term type = parse_type(r);
    if (!op->groups[matrix].names.count) fail_op(r, op, "has a matrix without registers");
    for (uint32_t i = 0; i < op->groups[matrix].names.count; i++) add_type(r, op, matrix, type);
    if (matrix == ACCUMULATOR) continue;
    int slot = slot_named(r->pool, op->signature, text_of(element_slots[matrix]));
    if (!op->parts.attributes[slot])
      op->parts.attributes[slot] = implied_attribute(r->pool, &op->signature->slots[slot], type);
  }
  expect(r, ')');
}

static void print_matrix_types(Printer *p, const uint8_t *arguments) {
  uint32_t spelled = p->signature->spelled_slots;
  Term types[MATRICES];
  for (uint32_t matrix = 0; matrix < MATRICES; matrix++) types[matrix] = *types_of_group(p, matrix).at;
  for (uint32_t matrix = 0; matrix < ACCUMULATOR; matrix++) {
    uint32_t slot = (uint32_t)slot_named(p->pool, p->signature, text_of(element_slots[matrix]));
    if (slot_value(p, slot) == implied_attribute(p->pool, &p->signature->slots[slot], types[matrix]))
      spelled |= 1U << slot;
  }
  print_attributes_except(p, spelled, false);
  print(p, " : (");
  print_types(p, span(types, MATRICES));
  print(p, ")");
}

// The number after a letter in `#nvvm.shape<m = 16, n = 8, k = 16>`, or 0.
static int64_t shape_size(const char *shape, char letter) {
  const char *opening = strchr(shape, '<'), *at = opening ? strchr(opening, letter) : NULL;
  return at ? MINIMUM(strtol(at + strcspn(at, "0123456789"), NULL, 10), INT16_MAX) : 0;
}

static void complete_mma(Reader *r, OpState *op) {
  const char *shape = copy_text(&r->scratch, term_text(r->pool, slot_by_name(r, op, "shape")));
  int64_t m = shape_size(shape, 'm'), n = shape_size(shape, 'n'), k = shape_size(shape, 'k');
  require_registers(r, op, 0);
  int64_t elements[] = {m * k, n * k, m * n};
  for (uint32_t matrix = 0; matrix < MATRICES && m && n && k; matrix++) {
    Term type = given_type(op, matrix);
    // The lanes of a warp hold four products of halves of the smallest shape.
    bool is_fourfold = m == 8 && k == 4 && is_vector(r->pool, given_type(op, FIRST_FACTOR));
    int64_t held =
        op->groups[matrix].names.count * MINIMUM(element_count(r->pool, type), INT16_MAX) * WARP_SIZE;
    // An integer register packs several elements of a factor.
    if ((matrix == ACCUMULATOR || implied_element(r->pool, type)) &&
        held != elements[matrix] * (is_fourfold ? 4 : 1))
      fail_op(r, op, "has another number of registers than its shape needs");
  }
}

static const OpHooks hooks[] = {
    {OP_NVVM_SHFL_SYNC, .complete = complete_shuffle},
    {OP_NVVM_LDMATRIX, .complete = complete_load_matrix},
    {OP_NVVM_ASYNC_COPY, .complete = complete_async_copy},
    {OP_NVVM_TENSOR_LOAD, .complete = complete_tensor_copy},
    {OP_NVVM_TENSOR_STORE, .complete = complete_tensor_copy},
    {OP_NVVM_WMMA_LOAD, .complete = complete_wmma_load},
    {OP_NVVM_WMMA_STORE, .complete = complete_wmma_store},
    {OP_NVVM_WMMA_MMA, .complete = complete_wmma},
    {OP_NVVM_MMA_SYNC, .complete = complete_mma},
    {0},
};

static const Directive directives[] = {
    {"nvvm_matrix_types", parse_matrix_types, print_matrix_types},
    {0},
};

const DialectSyntax nvvm_syntax = {.hooks = hooks, .directives = directives};
