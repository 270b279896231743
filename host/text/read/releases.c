#include "host/text/read/releases.h"

#include "ir/graph/slots/memref.h"
#include "ir/graph/slots/vector.h"
#include "ir/terms/form_checks.h"

// The line cache keeps only forms, so evidence that is not in the form must be read each time.
static void note_last_release(Reader *r, uint8_t release) {
  r->evidence.newest = MINIMUM(r->evidence.newest, release);
  r->uncacheable = true;
}

// The place of an attribute's value among the op's entries, or NULL.
static Term *find_entry(Reader *r, OpState *op, const char *name) {
  for (uint32_t i = 0; i < op->entries.count; i += 2)
    if (text_is(term_text(r->pool, op->entries.at[i]), name)) return &op->entries.at[i + 1];
  return NULL;
}

static void add_entry(Reader *r, OpState *op, const char *name, Term value) {
  list_add(&r->scratch, &op->entries, string_attribute(r->pool, text_of(name)));
  list_add(&r->scratch, &op->entries, value);
}

// `[0, 5]` for `array<i64: 0, 5>`
static void adapt_integer_list(Reader *r, Term *list) {
  if (!list || !is_array_of_integers(r->pool, *list, r->pool->i64_type)) return;
  *list = integers_attribute(r->pool, r->pool->i64_type, array_integers(r->pool, &r->scratch, *list));
  note_last_release(r, 19);
}

static void adapt_basis(Reader *r, OpState *op, Span operands) {
  if (find_entry(r, op, "static_basis")) return;
  IntegerList basis = {0};
  while (basis.count + 1 < operands.count) integers_add(&r->scratch, &basis, DYNAMIC);
  add_entry(r, op, "static_basis", integers_attribute(r->pool, r->pool->i64_type, integers_of(basis)));
  note_last_release(r, 19);
}

// LLVM 21 takes the two memrefs to have as many indices.
static void adapt_gather(Reader *r, OpState *op, Span operands) {
  if (find_entry(r, op, "operandSegmentSizes")) return;
  int64_t indices = (int64_t)operands.count / 2 - 1, sizes[] = {1, indices, 1, indices};
  add_entry(r, op, "operandSegmentSizes",
            integers_attribute(r->pool, r->pool->i32_type, integers(sizes, COUNT_OF(sizes))));
  note_last_release(r, 21);
}

// LLVM 21 spells its absence as `false`.
static void adapt_unit(Reader *r, OpState *op, Term *value) {
  if (!value || *value != bool_attribute(r->pool, false)) return;
  op->entries.count -= 2;
  memmove(value - 1, op->entries.at + op->entries.count, 2 * sizeof *value);
  note_last_release(r, 21);
}

// After LLVM 22 a property marks a kernel, in place of an attribute.
static void adapt_kernel(Reader *r, OpState *op) {
  if (!dictionary_entry(r->pool, op->properties, "kernel")) return;
  find_entry(r, op, "kernel")[-1] = op->signature->slots[IS_KERNEL].name;
  r->evidence.oldest = LATEST_RELEASE;
}

// `numbers` is an integer, or an array with one for each type.
static void adapt_atomic_kinds(Reader *r, OpState *op, Term *numbers, Span types) {
  Pool *pool = r->pool;
  if (!numbers) return;
  bool is_array = kind_of(pool, *numbers) == ATTRIBUTE_ARRAY, older_suit = true, newer_suit = true;
  List kinds = list_copy(&r->scratch, is_array ? term_children(pool, *numbers) : span(numbers, 1));
  if (kinds.count != types.count) return;
  for (uint32_t i = 0; i < kinds.count; i++) {
    int64_t number = 0;
    if (!small_integer(pool, kinds.at[i], &number) || atomic_kind_from_older(number) < 0) return;
    older_suit &= atomic_kind_suits(pool, atomic_kind_from_older(number), types.at[i]);
    newer_suit &= atomic_kind_suits(pool, number, types.at[i]);
    kinds.at[i] = i64_attribute(pool, atomic_kind_from_older(number));
  }
  Term older = is_array ? array_attribute(pool, list_span(kinds)) : *kinds.at;
  if (older == *numbers) return;
  r->uncacheable = true;
  if (r->assumed.is_certain) {
    if (r->assumed.newest < DEFAULT_RELEASE) *numbers = older;
  } else if (older_suit && newer_suit) {
    op->parts.style = STYLE_GENERIC;
  } else if (older_suit) {
    *numbers = older;
    note_last_release(r, 21);
    r->evidence.is_certain = true;
  }
}

// An op whose custom syntax has changed stays in generic syntax, unless it is known which one to print.
static void choose_syntax_of_release(Reader *r, OpState *op) {
  Releases known = r->assumed;
  for (const Signature *syntax = op->signature->next_syntax; syntax; syntax = syntax->next_syntax) {
    // The latest release is many commits, of which only some have a syntax that came with it.
    if (known.newest && known.newest <= syntax->until)
      op->parts.style = syntax->syntax_index;
    else if (syntax->since ? known.newest >= syntax->since : syntax->until && known.oldest <= syntax->until)
      op->parts.style = STYLE_GENERIC;
  }
}

static void note_omitted_property(Reader *r) {
  r->builder->unit.flags |= UNIT_OMITS_NEW_PROPERTIES;
  r->uncacheable = true;
}

void adapt_generic_op(Reader *r, OpState *op, const GroupState *unknown) {
  Span operands = list_span(unknown[0].types), results = list_span(unknown[1].types);
  if (op->signature->next_syntax) choose_syntax_of_release(r, op);
  switch (op->parts.opcode) {
  case OP_VECTOR_CONSTANT_MASK: adapt_integer_list(r, find_entry(r, op, "mask_dim_sizes")); break;
  case OP_VECTOR_SHUFFLE: adapt_integer_list(r, find_entry(r, op, "mask")); break;
  case OP_VECTOR_MULTI_REDUCTION: adapt_integer_list(r, find_entry(r, op, "reduction_dims")); break;
  case OP_AFFINE_DELINEARIZE_INDEX: adapt_basis(r, op, operands); break;
  case OP_AMDGPU_GATHER_TO_LDS: adapt_gather(r, op, operands); break;
  case OP_AMDGPU_FAT_RAW_BUFFER_CAST: adapt_unit(r, op, find_entry(r, op, "resetOffset")); break;
  case OP_GPU_BARRIER: // LLVM 22 reads the generic syntax of one with fences, and not the custom one.
    if (find_entry(r, op, "address_spaces")) op->parts.style = STYLE_GENERIC;
    break;
  case OP_GPU_FUNC: adapt_kernel(r, op); break;
  case OP_MEMREF_ATOMIC_RMW: adapt_atomic_kinds(r, op, find_entry(r, op, "kind"), results); break;
  case OP_AFFINE_PARALLEL: adapt_atomic_kinds(r, op, find_entry(r, op, "reductions"), results); break;
  case OP_ARITH_TRUNCI:
  case OP_AFFINE_IF:
    if (!op->properties) note_omitted_property(r);
    break;
  default: break;
  }
}

static const Signature *syntax_of_form(Reader *r, const Form *form) {
  const Signature *syntax = signature_of(r->context, form->opcode);
  while (syntax->next_syntax && syntax->syntax_index < (form->header.detail & STYLE_SYNTAX_MASK))
    syntax = syntax->next_syntax;
  return syntax;
}

void note_release_of_op(Reader *r, const OpState *op, Term term) {
  const Form *form = form_at(r->pool, term);
  r->has_met_other_release |=
      op->signature->since || op->signature->until || first_release_with(r->pool, form) == LATEST_RELEASE;
  const Unit *u = &r->builder->unit;
  if (form->opcode != OP_VECTOR_MASK) return;
  Node masked = u->first_child[u->first_child[op->last_region]];
  if (is_built_in(opcode_of(u, masked)) && has_trait(u, masked, ELEMENTWISE)) note_last_release(r, 19);
}

static uint32_t release_in_comment(const char *text) {
  text += *text == '\n';
  if (strncmp(text, RELEASE_COMMENT, strlen(RELEASE_COMMENT)) != 0) return 0;
  unsigned long release = strtoul(text + strlen(RELEASE_COMMENT), NULL, 10);
  return release < FIRST_RELEASE ? 0 : (uint32_t)MINIMUM(release, LATEST_RELEASE);
}

void assume_releases(Reader *r) {
  if (!r->options.release) r->options.release = release_in_comment(r->text);
  uint8_t given = (uint8_t)MINIMUM(r->options.release, LATEST_RELEASE);
  r->assumed = (Releases){given, given, given};
  r->evidence = (Releases){FIRST_RELEASE, LATEST_RELEASE};
}

// Adds what the forms tell to the evidence. Gives whether an op waits in generic syntax for the outcome.
static bool gather_evidence(Reader *r) {
  bool has_doubts = false;
  Releases *evidence = &r->evidence;
  for (uint32_t i = 0; i < r->module->unit_count; i++) {
    if (!r->module->units[i].packed.words) continue;
    Unit u = view_unit(r->context, r->module, i);
    for (Node op = ROOT; op < u.node_count; op++) {
      const Form *form = form_of(&u, op);
      if (form->opcode <= OP_UNKNOWN) continue;
      const Signature *syntax = syntax_of_form(r, form);
      uint8_t first = (uint8_t)first_release_with(r->pool, form);
      evidence->oldest = MAXIMUM(evidence->oldest, MAXIMUM(first, syntax->since));
      if (syntax->until) evidence->newest = MINIMUM(evidence->newest, syntax->until);
      has_doubts |= form->header.detail & STYLE_GENERIC && is_built_in(form->opcode);
    }
  }
  return has_doubts;
}

// What LLVM 22 would also read tells nothing, so that the usual module needs no second look.
static Releases releases_from_evidence(const Reader *r) {
  Releases seen = r->evidence;
  bool is_older = seen.newest < DEFAULT_RELEASE;
  if (r->options.release) {
    uint8_t given = (uint8_t)MINIMUM(r->options.release, is_older ? seen.newest : LATEST_RELEASE);
    return (Releases){given, given, true};
  }
  if (is_older)
    return (Releases){MINIMUM(seen.oldest, seen.newest), seen.newest,
                      seen.is_certain || seen.newest < DEFAULT_RELEASE - 1};
  return seen.oldest >= LATEST_RELEASE ? (Releases){LATEST_RELEASE, LATEST_RELEASE, true} : (Releases){0};
}

bool settle_releases(Reader *r) {
  bool has_doubts = (r->has_met_other_release || r->evidence.newest < DEFAULT_RELEASE) && gather_evidence(r);
  Releases releases = releases_from_evidence(r);
  uint32_t flags = flags_of_releases(releases);
  for (uint32_t i = 0; flags && i < r->module->unit_count; i++)
    r->module->units[i].packed.size.flags |= flags;
  if (!has_doubts || !flags || r->assumed.oldest) return true;
  r->assumed = releases;
  return false;
}
