#include "host/engine/import.h"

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
  Span children = term_children(import->from, term);
  uint32_t waiting = import->waiting.count;
  import->children.count = 0;
  for (uint32_t i = 0; i < children.count; i++) {
    Term copy = children.at[i] ? find_slot(import, children.at[i])->copy : NONE;
    list_add(import->scratch, &import->children, copy);
    if (children.at[i] && !copy) list_add(import->scratch, &import->waiting, children.at[i]);
  }
  if (import->waiting.count > waiting) return false;
  const TermHeader *header = term_header(import->from, term);
  Term copy = intern(import->to, header->kind, header->detail, list_span(import->children),
                     term_data(import->from, term), header->size);
  *find_slot(import, term) = (ImportedTerm){term, copy};
  if (++import->count > import->slot_mask / 2) grow_slots(import);
  return true;
}

// Aliases can make terms too deep for recursion.
Term import_term(Import *import, Term term) {
  if (!term) return NONE;
  if (!import->slots) grow_slots(import);
  Term copy = find_slot(import, term)->copy;
  if (copy) return copy;
  for (list_add(import->scratch, &import->waiting, term); import->waiting.count;) {
    Term next = import->waiting.at[import->waiting.count - 1];
    if (find_slot(import, next)->copy || copy_if_ready(import, next)) import->waiting.count--;
  }
  return find_slot(import, term)->copy;
}
