#include "host/engine/identity.h"

#include "host/engine/call_graph.h"
#include "host/engine/features.h"
#include "host/engine/op_order.h"
#include "host/text/print/resources.h"
#include "host/text/syntax/format.h"

// Terms, numbered from 1 in the order in which they are met.
typedef struct {
  List terms;
  uint32_t *slots, slot_mask;
} TermNumbers;

typedef struct {
  Context *context;
  Pool *pool;
  Arena *scratch;
  const Module *module;
  bool ignore_names, ignore_order;
  TermNumbers mentioned; // The strings that symbol references are made of.
  TermNumbers keyed;
  Buffer *key;
  Resources resources;
  Digest *blob_digests; // By the place of the resource. Zero until a term has had the blob's name replaced.
  TermNumbers searched; // For the names of blobs.
  List anonymous;       // What each of those has become, or NONE while it is searched.
} Survey;

static uint32_t *find_slot(const TermNumbers *numbers, Term term) {
  for (uint32_t at = (uint32_t)hash_step(0, term);; at++) {
    uint32_t *slot = &numbers->slots[at & numbers->slot_mask];
    if (!*slot || numbers->terms.at[*slot - 1] == term) return slot;
  }
}

// An alias is its target, and NONE is 0.
static uint32_t number_term(Survey *survey, TermNumbers *numbers, Term term) {
  while (kind_of(survey->pool, term) == TERM_ALIAS) term = term_child(survey->pool, term, 0);
  if (!term) return 0;
  if (numbers->terms.count >= numbers->slot_mask / 2) {
    numbers->slot_mask = numbers->slot_mask * 4 | 255;
    numbers->slots = NEW_ZEROED(survey->scratch, uint32_t, (size_t)numbers->slot_mask + 1);
    for (uint32_t i = 0; i < numbers->terms.count; i++) *find_slot(numbers, numbers->terms.at[i]) = i + 1;
  }
  uint32_t *slot = find_slot(numbers, term);
  if (*slot) return *slot;
  list_add(survey->scratch, &numbers->terms, term);
  return *slot = numbers->terms.count;
}

// Names.

static Term take_name_from_spelling(Survey *survey, Term *spelling) {
  Text text = term_text(survey->pool, *spelling), name = next_symbol(survey->pool, *spelling, NULL);
  if (!name.length) return NONE;
  size_t before = (size_t)(name.at - text.at), after = text.length - before - name.length;
  char *rest = NEW_ARRAY(survey->scratch, char, before + after);
  memcpy(mempcpy(rest, text.at, before), name.at + name.length, after);
  *spelling = intern(survey->pool, TERM_SPELLING, term_detail(survey->pool, *spelling),
                     term_children(survey->pool, *spelling), rest, before + after);
  return string_attribute(survey->pool, name);
}

static Term take_name_from_dictionary(Survey *survey, Term *dictionary) {
  Pool *pool = survey->pool;
  Term name = kind_of(pool, *dictionary) == ATTRIBUTE_DICTIONARY
                  ? dictionary_entry(pool, *dictionary, "sym_name")
                  : NONE;
  if (!name) return NONE;
  List entries = list_copy(survey->scratch, term_children(pool, *dictionary));
  for (uint32_t i = 0; i < entries.count; i += 2)
    if (text_is(term_text(pool, entries.at[i]), "sym_name")) entries.at[i + 1] = pool->unit_attribute;
  *dictionary = intern(pool, ATTRIBUTE_DICTIONARY, 0, list_span(entries), NULL, 0);
  return name;
}

// Takes the name out of the form of a unit's root, and gives it as a string; NONE if it has none.
static Term take_name(Survey *survey, Term *form) {
  FormParts parts = parts_of_form(survey->pool, *form);
  int slot = slot_named(survey->pool, signature_of(survey->context, parts.opcode), text_of("sym_name"));
  Term name = parts.spelling ? take_name_from_spelling(survey, &parts.spelling) : NONE;
  if (!name && parts.opcode == OP_UNKNOWN) name = take_name_from_dictionary(survey, &parts.attributes[0]);
  if (!name && parts.opcode == OP_UNKNOWN) name = take_name_from_dictionary(survey, &parts.extra);
  if (!name && slot >= 0) {
    name = parts.attributes[slot];
    parts.attributes[slot] = NONE;
  }
  *form = intern_form(survey->pool, survey->scratch, &parts);
  return name;
}

static void find_mentions_in_term(Survey *survey, Term term, TermNumbers *seen) {
  Pool *pool = survey->pool;
  TermKind kind = kind_of(pool, term);
  Span children = term_children(pool, term);
  for (uint32_t i = 0; i < children.count; i++)
    number_term(survey, kind == ATTRIBUTE_SYMBOL ? &survey->mentioned : seen, children.at[i]);
  if (kind != TYPE_OPAQUE && kind != ATTRIBUTE_OPAQUE && kind != TERM_SPELLING) return;
  // Interning may move the pool, so the place is kept as an offset.
  for (size_t done = 0;;) {
    Text name = next_symbol(pool, term, term_text(pool, term).at + done);
    if (!name.at) return;
    done = (size_t)(name.at + name.length - term_text(pool, term).at);
    number_term(survey, &survey->mentioned, string_attribute(pool, name));
  }
}

static void find_mentions(Survey *survey) {
  TermNumbers seen = {0};
  for (uint32_t i = 0; i < survey->module->unit_count; i++) {
    if (!survey->module->units[i].packed.words) continue;
    Unit u = view_unit(survey->context, survey->module, i);
    Term root = u.form[ROOT];
    take_name(survey, &root);
    number_term(survey, &seen, root);
    for (Node node = ROOT + 1; node < u.node_count; node++) number_term(survey, &seen, u.form[node]);
  }
  for (uint32_t i = 0; i < seen.terms.count; i++) find_mentions_in_term(survey, seen.terms.at[i], &seen);
}

// Resources.

static bool is_digested(Digest digest) { return digest.low | digest.high; }

// Replaces the name in each `dense_resource<name>` with a digest of the blob. A blob that is named in another
// way is marked as used, and its name counts.
static Text without_blob_names(Survey *survey, Text text) {
  enum { OPENING = sizeof "dense_resource<" - 1 };
  size_t mentions = 0, size = 0;
  uint32_t length = 0;
  for (Text rest = text; find_resource_mention(&survey->resources, &rest, &length);) mentions++;
  char *copy = NEW_ARRAY(survey->scratch, char, text.length + mentions * FINGERPRINT_DIGITS);
  Text rest = text;
  for (Resource *blob; (blob = find_resource_mention(&survey->resources, &rest, &length));) {
    size_t before = (size_t)(rest.at - text.at);
    if (before < OPENING || !text_is(text_span(rest.at - OPENING, OPENING), "dense_resource<")) {
      blob->is_used = true;
      continue;
    }
    Digest *digest = &survey->blob_digests[blob - survey->resources.at];
    if (!is_digested(*digest)) digest_bytes(digest, blob->value.at, blob->value.length);
    write_fingerprint(mempcpy(copy + size, text.at, before), *digest);
    size += before + FINGERPRINT_DIGITS;
    text = rest = text_span(rest.at + length, rest.length - length);
  }
  memcpy(copy + size, text.at, text.length);
  return text_span(copy, size + text.length);
}

static Term without_resource_names(Survey *survey, Term term) {
  Pool *pool = survey->pool;
  uint32_t number = survey->resources.blob_count ? number_term(survey, &survey->searched, term) : 0;
  if (!number) return term;
  if (number <= survey->anonymous.count) return survey->anonymous.at[number - 1];
  list_add(survey->scratch, &survey->anonymous, NONE);
  term = survey->searched.terms.at[number - 1];
  List children = list_copy(survey->scratch, term_children(pool, term));
  for (uint32_t i = 0; i < children.count; i++)
    children.at[i] = without_resource_names(survey, children.at[i]);
  TermKind kind = kind_of(pool, term);
  bool is_text = kind == ATTRIBUTE_OPAQUE || kind == TYPE_OPAQUE || kind == TERM_SPELLING;
  if (is_text || !same_span(list_span(children), term_children(pool, term))) {
    Text data = is_text ? without_blob_names(survey, term_text(pool, term)) : term_text(pool, term);
    term = intern(pool, kind, term_detail(pool, term), list_span(children), data.at, data.length);
  }
  return survey->anonymous.at[number - 1] = term;
}

static Unit *unit_to_compare(Survey *survey, uint32_t index) {
  Unit *u =
      unpack_for_run(&survey->context->workspace, survey->pool, &survey->module->units[index].packed, 1);
  for (Node node = ROOT + 1; survey->resources.blob_count && node < u->node_count; node++)
    u->form[node] = without_resource_names(survey, u->form[node]);
  if (survey->ignore_order) sort_pure_ops(u);
  return u;
}

// The texts of the resources that count with their names, once all forms have been searched.
static Text *named_resources(Survey *survey, uint32_t *count) {
  Text *texts = NEW_ARRAY(survey->scratch, Text, (size_t)survey->resources.count * 4 + 1);
  *texts = survey->module->resources;
  *count = !survey->resources.count;
  for (const Resource *each = survey->resources.at; each < survey->resources.at + survey->resources.count;
       each++) {
    const Text parts[] = {each->section, each->owner, each->name, each->value};
    for (size_t i = 0; i < COUNT_OF(parts) && (!each->is_blob || each->is_used); i++)
      texts[(*count)++] = parts[i];
  }
  // Where none is left, the module is the same as one without the section.
  if (!*count) texts[(*count)++].length = 0;
  return texts;
}

// A name that something refers to is part of the meaning.
static Term compared_form(Survey *survey, Term form) {
  form = without_resource_names(survey, form);
  if (!survey->ignore_names) return form;
  Term nameless = form, name = take_name(survey, &nameless);
  return survey->mentioned.slots && *find_slot(&survey->mentioned, name) ? form : nameless;
}

static Survey begin_survey(Context *context, const Module *module, const WavefoldOptions *options) {
  Survey survey = {context, &context->pool,        &context->batch_scratch,
                   module,  options->ignore_names, options->ignore_order};
  arena_clear(survey.scratch);
  if (survey.ignore_names) find_mentions(&survey);
  if (!module->resources.length) return survey;
  survey.resources = list_resources(survey.scratch, module->resources);
  survey.blob_digests = NEW_ZEROED(survey.scratch, Digest, survey.resources.count);
  return survey;
}

// Fingerprints.

static void digest_unit(Survey *survey, uint32_t index, Digest *digest, List *units) {
  const Features *own = &survey->module->units[index].report.features;
  Term form = compared_form(survey, own->root_form);
  digest_digest(digest, term_digest(survey->pool, form));
  digest_digest(digest, survey->resources.blob_count || survey->ignore_order
                            ? digest_body(unit_to_compare(survey, index))
                            : own->fingerprint);
  list_add(survey->scratch, units, index);
  if (!own->nested_units) return;
  Unit u = view_unit(survey->context, survey->module, index);
  for (Node node = ROOT; node < u.node_count; node++)
    if (opcode_of(&u, node) == OP_UNIT) digest_unit(survey, nested_unit(&u, node), digest, units);
}

Features module_features(Context *context, const Module *module, const WavefoldOptions *options) {
  Survey survey = begin_survey(context, module, options);
  Features total = {.fingerprint = {WAVEFOLD_FINGERPRINT_VERSION, 0}};
  List units = {0};
  digest_unit(&survey, 0, &total.fingerprint, &units);
  uint32_t count = 0;
  const Text *texts = named_resources(&survey, &count);
  for (uint32_t i = 0; i < count; i++) digest_bytes(&total.fingerprint, texts[i].at, texts[i].length);
  combine_features(context, module, list_span(units), survey.scratch, total.values);
  return total;
}

void write_fingerprint(char *to, Digest fingerprint) {
  const uint64_t halves[] = {fingerprint.high, fingerprint.low};
  for (size_t half = 0; half < COUNT_OF(halves); half++)
    for (int shift = 60; shift >= 0; shift -= 4) *to++ = "0123456789abcdef"[halves[half] >> shift & 15];
}

WavefoldFeatures public_features(const Features *features) {
  WavefoldFeatures result = {"",
                             features->values[FEATURE_OPS],
                             features->values[FEATURE_LDS_BYTES],
                             features->values[FEATURE_MEMORY_OPS],
                             features->values[FEATURE_MATRIX_OPS],
                             features->values[FEATURE_WAIT_OPS],
                             features->values[FEATURE_BARRIER_OPS]};
  write_fingerprint(result.fingerprint, features->fingerprint);
  return result;
}

bool parse_fingerprint(const char *text, Digest *fingerprint) {
  enum { HALF = FINGERPRINT_DIGITS / 2 };
  if (strspn(text, "0123456789abcdef") != FINGERPRINT_DIGITS || text[FINGERPRINT_DIGITS]) return false;
  char high[HALF + 1] = {0};
  memcpy(high, text, HALF);
  *fingerprint = (Digest){.low = strtoull(text + HALF, NULL, 16), .high = strtoull(high, NULL, 16)};
  return true;
}

// Keys. They hold the facts that a fingerprint digests, with terms by number, and then the terms themselves.

static void key_number(Survey *survey, uint64_t number) {
  char *start = buffer_reserve(survey->key, 10), *at = start;
  for (; number >= 0x80; number >>= 7) *at++ = (char)(number | 0x80);
  *at++ = (char)number;
  survey->key->length += (size_t)(at - start);
}

static void key_term(Survey *survey, Term term) {
  const Form *form = form_at(survey->pool, term);
  if (UNLIKELY(form->header.kind == TERM_FORM && form->header.detail != meaningful_detail(form))) {
    FormParts parts = parts_of_form(survey->pool, term);
    parts.style = meaningful_detail(form);
    term = intern_form(survey->pool, survey->scratch, &parts);
  }
  key_number(survey, number_term(survey, &survey->keyed, term));
}

static void key_bytes(Survey *survey, Text bytes) {
  key_number(survey, bytes.length);
  buffer_append(survey->key, bytes.at, bytes.length);
}

static int compare_facts(const void *a, const void *b, void *pool) {
  Digest first = digest_of_fact(pool, *(const Fact *)a), second = digest_of_fact(pool, *(const Fact *)b);
  return memcmp(&first, &second, sizeof first);
}

static void key_facts(Survey *survey, List *list, bool is_unordered) {
  if (is_unordered && list->count > 2)
    qsort_r(list->at, list->count / 2, sizeof(Fact), compare_facts, survey->pool);
  key_number(survey, list->count);
  for (const Fact *fact = (const Fact *)list->at; list->count; fact++, list->count -= 2) {
    key_term(survey, fact->term);
    key_number(survey, fact->number);
  }
}

static void key_unit(Survey *survey, uint32_t index) {
  Unit *u = unit_to_compare(survey, index);
  List nested = {0}, ordered = {0}, unordered = {0}, constants = {0};
  number_variables(u);
  key_term(survey, compared_form(survey, u->form[ROOT]));
  FOR_NESTED (u, node, ROOT) {
    if (opcode_of(u, node) == OP_UNIT) list_add(survey->scratch, &nested, nested_unit(u, node));
    list_node_facts(u, node, &ordered, is_plain_constant(u, node) ? &constants : &unordered);
    if (!ordered.count) continue;
    key_facts(survey, &ordered, false);
    key_facts(survey, &unordered, true);
  }
  key_number(survey, 0);
  key_facts(survey, &constants, true);
  for (uint32_t i = 0; i < nested.count; i++) key_unit(survey, nested.at[i]);
}

static int compare_blobs(const void *a, const void *b) {
  return compare_text(*(const Text *)a, *(const Text *)b);
}

// The terms have only their digests.
static void key_blobs(Survey *survey) {
  Text *blobs = NEW_ARRAY(survey->scratch, Text, (size_t)survey->resources.count + 1);
  size_t count = 0;
  for (uint32_t i = 0; i < survey->resources.count; i++)
    if (is_digested(survey->blob_digests[i])) blobs[count++] = survey->resources.at[i].value;
  qsort(blobs, count, sizeof *blobs, compare_blobs);
  for (size_t i = 0; i < count; i++)
    if (!i || compare_text(blobs[i - 1], blobs[i])) key_bytes(survey, blobs[i]);
}

void append_module_key(Context *context, const Module *module, const WavefoldOptions *options, Buffer *key) {
  Survey survey = begin_survey(context, module, options);
  survey.key = key;
  key_unit(&survey, 0);
  for (uint32_t i = 0; i < survey.keyed.terms.count; i++) {
    Term term = survey.keyed.terms.at[i];
    Span children = term_children(survey.pool, term);
    key_number(&survey, (uint64_t)term_detail(survey.pool, term) << 8 | kind_of(survey.pool, term));
    key_bytes(&survey, identifying_data(survey.pool, term));
    key_number(&survey, children.count);
    for (uint32_t j = 0; j < children.count; j++) key_term(&survey, children.at[j]);
  }
  uint32_t count = 0;
  const Text *texts = named_resources(&survey, &count);
  key_number(&survey, count);
  for (uint32_t i = 0; i < count; i++) key_bytes(&survey, texts[i]);
  key_blobs(&survey);
}
