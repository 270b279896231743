#include "host/text/print/releases.h"

#include "ir/graph/releases.h"
#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/memref.h"
#include "ir/graph/slots/vector.h"

static void respell(Printer *p, uint32_t style, uint32_t slot, Term value) {
  FormParts parts = parts_of_form(p->pool, (Term)((const uint32_t *)p->form - p->pool->words));
  parts.style |= style;
  parts.attributes[slot] = value;
  p->form = form_at(p->pool, intern_form(p->pool, &p->scratch, &parts));
}

static void respell_as_array(Printer *p, uint32_t slot) {
  respell(p, 0, slot, i64_array_attribute(p->pool, &p->scratch, term_integers(p->pool, slot_value(p, slot))));
}

// After LLVM 22 a count of no buffers is left out, and the mark of a kernel has another name.
static void respell_kernel(Printer *p, uint32_t count_slot) {
  if (!integer_value(p->pool, slot_value(p, count_slot))) respell(p, 0, count_slot, NONE);
  if (p->form->opcode != OP_GPU_FUNC || !slot_value(p, IS_KERNEL)) return;
  respell(p, 0, KERNEL_PROPERTY, p->pool->unit_attribute);
  respell(p, 0, IS_KERNEL, NONE);
}

// The slot has a kind, or an array with one for each result.
static bool respell_atomic_kinds(Printer *p, uint32_t slot) {
  Term value = slot_value(p, slot);
  bool is_array = kind_of(p->pool, value) == ATTRIBUTE_ARRAY,
       is_certain = p->unit->flags & UNIT_RELEASE_IS_CERTAIN,
       is_older = newest_release(p->unit) < DEFAULT_RELEASE;
  if (is_certain && !is_older) return true;
  List numbers = list_copy(&p->scratch, is_array ? term_children(p->pool, value) : span(&value, 1));
  for (uint32_t i = 0; i < numbers.count; i++) {
    int64_t kind = integer_value(p->pool, numbers.at[i]), number = atomic_kind_to_older(kind),
            misread = atomic_kind_from_older(kind);
    // A number that does not suit the type is refused, and so does no harm.
    bool may_mislead =
        is_older || (misread >= 0 && atomic_kind_suits(p->pool, misread, form_result_types(p->form).at[i]));
    if (is_certain ? number < 0 : number != kind && may_mislead) {
      note_unconverted(p, "LLVM 22 renumbered its kinds; --mlir-version says which numbers to write");
      return false;
    }
    numbers.at[i] = i64_attribute(p->pool, number);
  }
  if (is_certain) respell(p, 0, slot, is_array ? array_attribute(p->pool, list_span(numbers)) : *numbers.at);
  return true;
}

// Imported rows have only the properties of LLVM 22. The llvm dialect has come to keep its flags as numbers,
// and an older release may lack the attribute that a default would be spelled with.
static bool respell_imported_op(Printer *p) {
  uint32_t style = STYLE_GENERIC;
  for (uint32_t i = 0; i < p->signature->slot_count; i++) {
    const Enumeration *cases = p->signature->slots[i].enumeration;
    if (cases && *cases->opening == '#') continue;
    if (p->signature->slots[i].prints_fallback) style |= 1U << (STYLE_DEFAULTS_SHIFT + i);
    if (cases && cases->separator && p->signature->elements && oldest_release(p->unit) < 21) {
      note_unconverted(p, "its flags have another generic syntax before LLVM 21");
      return false;
    }
  }
  respell(p, style, 0, slot_value(p, 0));
  return true;
}

bool respell_for_release(Printer *p) {
  if (p->form->header.detail & STYLE_GENERIC) return true;
  if (p->unit->flags & UNIT_MAY_HIDE_RESULTS && p->signature->until && !p->form->result_count) {
    note_unconverted(p, "later releases give it a result; --mlir-version says which to write");
    return false;
  }
  bool omits = p->unit->flags & UNIT_OMITS_NEW_PROPERTIES,
       is_first = newest_release(p->unit) == FIRST_RELEASE;
  switch (p->form->opcode) {
  case OP_MEMREF_ATOMIC_RMW: return respell_atomic_kinds(p, 0);
  case OP_AFFINE_PARALLEL: return respell_atomic_kinds(p, AFFINE_PARALLEL_REDUCTION_LIST);
  case OP_GPU_FUNC:
  case OP_GPU_LAUNCH:
    if (oldest_release(p->unit) == LATEST_RELEASE)
      respell_kernel(p, p->form->opcode == OP_GPU_FUNC ? KERNEL_WORKGROUP_COUNT : LAUNCH_WORKGROUP_COUNT);
    break;
  case OP_ARITH_TRUNCI:
    if (omits || oldest_release(p->unit) < 21) respell(p, STYLE_GENERIC, 0, slot_value(p, 0));
    break;
  case OP_AFFINE_IF:
    if (omits || oldest_release(p->unit) < 20) respell(p, STYLE_NO_PROPERTIES, 0, slot_value(p, 0));
    break;
  case OP_VECTOR_CONSTANT_MASK:
  case OP_VECTOR_SHUFFLE:
  case OP_VECTOR_MULTI_REDUCTION:
    if (is_first) respell_as_array(p, p->form->attribute_count - 1U);
    break;
  case OP_AFFINE_DELINEARIZE_INDEX:
    if (is_first && first_release_with(p->pool, p->form) == FIRST_RELEASE)
      respell(p, 0, DELINEARIZE_BASIS, NONE);
    break;
  default:
    return !(p->form->traits & LENIENT) || oldest_release(p->unit) >= DEFAULT_RELEASE ||
           respell_imported_op(p);
  }
  return true;
}

// In LLVM 19 a gpu.module has a terminator, which only custom syntax leaves out.
void end_gpu_module_for_release(Printer *p) {
  if (newest_release(p->unit) != FIRST_RELEASE) return;
  FOR_CHILDREN (p->unit, op, entry_block(p->unit, p->node, 0))
    if (has_trait(p->unit, op, TERMINATOR)) return;
  p->out->length--;
  print(p, "  \"gpu.module_end\"() : () -> ()");
  print_newline(p);
  print(p, "}");
}
