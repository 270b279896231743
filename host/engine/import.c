#include "host/engine/import.h"

#include "host/support/text.h"

typedef struct ImportedTerm {
  Term original, copy;
} ImportedTerm;

static ImportedTerm *find_slot(const Import *import, Term term) {
  for (uint32_t at = (uint32_t)hash_step(0, term);; at++) {
    ImportedTerm *slot = &import->slots[at & import->slot_mask];
    if (!slot->original || slot->original == term) return slot;
  }
}

static void grow_slots(Import *import) {
  const ImportedTerm *old = import->slots;
  size_t old_count = old ? (size_t)import->slot_mask + 1 : 0;
  import->slot_mask = import->slot_mask * 4 | 1023;
  import->slots = NEW_ZEROED(import->scratch, ImportedTerm, (size_t)import->slot_mask + 1);
  for (size_t i = 0; i < old_count; i++)
    if (old[i].original) *find_slot(import, old[i].original) = old[i];
}

// Gives false, and lets the children that have no copy yet go first.
static bool copy_if_ready(Import *import, Term term) {
  Span children = term_children(&import->from->pool, term);
  uint32_t waiting = import->waiting.count;
  import->children.count = 0;
  for (uint32_t i = 0; i < children.count; i++) {
    Term copy = children.at[i] ? find_slot(import, children.at[i])->copy : NONE;
    list_add(import->scratch, &import->children, copy);
    if (children.at[i] && !copy) list_add(import->scratch, &import->waiting, children.at[i]);
  }
  if (import->waiting.count > waiting) return false;
  const TermHeader *header = term_header(&import->from->pool, term);
  Text data = identifying_data(&import->from->pool, term);
  Term copy = intern(&import->to->pool, header->kind, header->detail, list_span(import->children), data.at,
                     data.length);
  *find_slot(import, term) = (ImportedTerm){term, copy};
  if (++import->count > import->slot_mask / 2) grow_slots(import);
  return true;
}

// Gives its copy, or else NONE and has it wait.
static Term request_term(Import *import, Term term) {
  if (!term) return NONE;
  if (UNLIKELY(!import->slots)) grow_slots(import);
  Term copy = find_slot(import, term)->copy;
  if (!copy) list_add(import->scratch, &import->waiting, term);
  return copy;
}

// Aliases can make terms too deep for recursion.
static void copy_waiting_terms(Import *import) {
  while (import->waiting.count) {
    Term next = import->waiting.at[import->waiting.count - 1];
    if (find_slot(import, next)->copy || copy_if_ready(import, next)) import->waiting.count--;
  }
}

Term import_term(Import *import, Term term) {
  if (import->from == import->to) return term;
  Term copy = request_term(import, term);
  if (copy || !term) return copy;
  copy_waiting_terms(import);
  return find_slot(import, term)->copy;
}

PackedUnit import_unit(Import *import, const PackedUnit *unit, uint32_t shift, Arena *storage) {
  if (!unit->words) return *unit;
  PackedUnit copy = *unit;
  if (import->from != import->to) {
    copy = allocate_packed(storage, unit->size);
    copy_bytes(copy.words, unit->words, packed_words(copy.size) * sizeof *copy.words);
  } else if (!(copy.size.flags & UNIT_HAS_STUBS)) {
    return copy;
  }
  Unit u;
  view_packed(&u, &copy);
  for (Node node = ROOT; node < u.node_count; node++) {
    const Form *form = form_at(&import->from->pool, u.form[node]);
    u.form[node] = shift && form->opcode == OP_UNIT
                       ? stub_form(&import->to->pool, form->header.detail + shift)
                       : import_term(import, u.form[node]);
    if (u.location) u.location[node] = import_term(import, u.location[node]);
  }
  return copy;
}

static void request_terms(Import *import, const Module *module) {
  for (const ModuleUnit *unit = module->units; unit < module->units + module->unit_count; unit++) {
    Unit u = {0};
    if (unit->packed.words) view_packed(&u, &unit->packed);
    for (Node node = ROOT; node < u.node_count; node++) {
      request_term(import, u.form[node]);
      if (u.location) request_term(import, u.location[node]);
    }
  }
  for (uint32_t i = 0; i < module->alias_count; i++) {
    request_term(import, module->aliases[i].name);
    request_term(import, module->aliases[i].target);
  }
  for (uint32_t i = 0; i < module->warning_count; i++) request_term(import, module->warnings[i].message);
}

static void add_to_context(void *argument) {
  Import *import = argument;
  settle_pool(&import->to->pool);
  copy_waiting_terms(import);
  learn_of_ops(import->to, import->from);
}

void import_module(Import *import, const Module *original, Module *copy, pthread_mutex_t *lock) {
  request_terms(import, original);
  lock ? do_under_lock(lock, add_to_context, import) : add_to_context(import);

  RESERVE(copy->units, copy->unit_capacity, original->unit_count);
  for (const ModuleUnit *unit = original->units; unit < original->units + original->unit_count; unit++)
    copy->units[copy->unit_count++] =
        (ModuleUnit){import_unit(import, &unit->packed, 0, &copy->storage), unit->parent, unit->position,
                     unit->anchors, unit->has_globals};
  RESERVE(copy->aliases, copy->alias_capacity, original->alias_count);
  for (const Alias *alias = original->aliases; copy->alias_count < original->alias_count; alias++)
    copy->aliases[copy->alias_count++] =
        (Alias){import_term(import, alias->name), import_term(import, alias->target)};
  RESERVE(copy->warnings, copy->warning_capacity, original->warning_count);
  for (const ReadWarning *warning = original->warnings; copy->warning_count < original->warning_count;
       warning++)
    copy->warnings[copy->warning_count++] =
        (ReadWarning){import_term(import, warning->message), warning->position};
  copy->ops_read = original->ops_read;
  if (original->resources.length)
    copy->resources = text_span(copy_text(&copy->storage, original->resources), original->resources.length);
}
