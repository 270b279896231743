// Only the swizzle pass makes remarks.
#include "host/driver/remarks.h"

#include <inttypes.h>

#include "host/print/printer.h"
#include "ir/passes/swizzle.h"

enum { BANKS_IN_STRIP = 32 };

#define OBSTACLE_ROW(identifier, code, words) {code, words},
static const struct {
  const char *code, *words;
} obstacles[] = {SWIZZLE_OBSTACLES(OBSTACLE_ROW)};

static int64_t number_entry(const Pool *pool, Term remark, const char *name) {
  return integer_value(pool, dictionary_entry(pool, remark, name));
}

// Nothing if the string is NONE.
static void append_between(Buffer *out, const char *before, const Pool *pool, Term string,
                           const char *after) {
  Text text = term_text(pool, string);
  if (string) buffer_format(out, "%s%.*s%s", before, (int)text.length, text.at, after);
}

static void append_decision(Buffer *out, const Pool *pool, Term remark) {
  Text code = term_text(pool, dictionary_entry(pool, remark, "reason"));
  int64_t shift = number_entry(pool, remark, "shift");
  if (!code.length) {
    buffer_format(out, "is swizzled by column xor ((row & %" PRId64 ") %s %" PRId64 ")",
                  number_entry(pool, remark, "mask"), shift < 0 ? ">>" : "<<", shift < 0 ? -shift : shift);
    return;
  }
  buffer_append_string(out, "is left alone: ");
  append_between(out, "'", pool, dictionary_entry(pool, remark, "op"), "' ");
  for (size_t i = 0; i < COUNT_OF(obstacles); i++)
    if (text_is(code, obstacles[i].code)) buffer_append_string(out, obstacles[i].words);
}

static void append_model(Buffer *out, const Pool *pool, Term remark) {
  int64_t modelled = number_entry(pool, remark, "modelled_accesses"),
          accesses = modelled + number_entry(pool, remark, "unmodelled_accesses");
  if (!accesses) return;
  if (!modelled) {
    buffer_append_string(out, "; no access could be modelled");
    return;
  }
  append_between(out, "; modelled conflict cycles on ", pool, dictionary_entry(pool, remark, "chipset"),
                 ": ");
  buffer_format(out, "%" PRId64 " before, %" PRId64 " after, in %" PRId64 " of %" PRId64 " accesses",
                number_entry(pool, remark, "conflict_cycles_before"),
                number_entry(pool, remark, "conflict_cycles_after"), modelled, accesses);
}

// A lane that takes several banks shows its number in the first.
static void draw_cycle(Buffer *out, const char *lanes) {
  for (uint32_t bank = 0; bank < BANKS_IN_STRIP; bank++)
    if (!lanes[bank])
      buffer_append_string(out, "  .");
    else if (bank && lanes[bank] == lanes[bank - 1])
      buffer_append_string(out, "===");
    else
      buffer_format(out, "%3d", lanes[bank] - 1);
  buffer_append_char(out, '\n');
}

static void draw_schedule(Buffer *out, const char *title, Text schedule, uint32_t banks) {
  uint32_t cycles = schedule.length / MOST_BANKS;
  buffer_format(out, "  %s, %u cycle%s:\n", title, cycles, cycles == 1 ? "" : "s");
  for (uint32_t first = 0; first < banks; first += BANKS_IN_STRIP) {
    buffer_append_string(out, "    bank");
    for (uint32_t bank = first; bank < first + BANKS_IN_STRIP; bank++) buffer_format(out, "%3u", bank);
    buffer_append_char(out, '\n');
    for (size_t cycle = 0; cycle < cycles; cycle++) {
      buffer_append_string(out, "    lane");
      draw_cycle(out, schedule.at + cycle * MOST_BANKS + first);
    }
  }
}

static void append_drawing(Buffer *out, const Pool *pool, Term remark) {
  Span parts = term_children(pool, dictionary_entry(pool, remark, "drawing"));
  if (!parts.count) return;
  uint32_t banks = chipset_banks(chipset_named(term_text(pool, dictionary_entry(pool, remark, "chipset"))));
  append_between(out, "  The slowest phase of '", pool, parts.at[DRAWING_OP], "'");
  buffer_format(out, ", %" PRId64 " bits for each lane\n", integer_value(pool, parts.at[DRAWING_BITS]));
  draw_schedule(out, "Before", term_text(pool, parts.at[DRAWING_BEFORE]), banks);
  if (number_entry(pool, remark, "swizzled"))
    draw_schedule(out, "After", term_text(pool, parts.at[DRAWING_AFTER]), banks);
}

json_t *describe_remark(Context *context, Term remark, Buffer *scratch) {
  const Pool *pool = &context->pool;
  const char *type = quote_term(context, &context->batch_scratch, dictionary_entry(pool, remark, "type"));
  scratch->length = 0;
  buffer_format(scratch, "buffer %" PRId64, number_entry(pool, remark, "buffer"));
  append_between(scratch, " of @", pool, dictionary_entry(pool, remark, "function"), "");
  buffer_format(scratch, ", %s, ", type);
  append_decision(scratch, pool, remark);
  append_model(scratch, pool, remark);
  size_t message = scratch->length;
  append_drawing(scratch, pool, remark);

  json_t *entries = json_from_term(pool, remark);
  Text unquoted = *type == '\'' ? text_span(type + 1, strlen(type) - 2) : text_of(type);
  json_t *texts = json_pack("{so so}", "type", json_from_bytes(unquoted), "message",
                            json_from_bytes(text_span(scratch->at, message)));
  if (!json_object_update_new(entries, texts) &&
      (scratch->length == message ||
       !json_object_set_new(entries, "drawing",
                            json_stringn(scratch->at + message, scratch->length - message))))
    return entries;
  json_decref(entries);
  return NULL;
}
