// Only the swizzle pass makes remarks.
#include "host/engine/remarks.h"

#include <inttypes.h>

#include "host/support/diagnostic.h"
#include "host/text/print/printer.h"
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

static void append_layout(Buffer *out, const Pool *pool, Term remark) {
  int64_t mask = number_entry(pool, remark, "mask"), shift = number_entry(pool, remark, "shift"),
          pitch = number_entry(pool, remark, "pitch"), group = number_entry(pool, remark, "group_rows");
  if (mask)
    buffer_format(out, "is swizzled by column xor ((row & %" PRId64 ") %s %" PRId64 ")", mask,
                  shift < 0 ? ">>" : "<<", shift < 0 ? -shift : shift);
  if (pitch) buffer_format(out, "%sgets a row pitch of %" PRId64, mask ? " and " : "", pitch);
  if (group)
    buffer_format(out, ", and %" PRId64 " more after every %" PRId64 " rows",
                  number_entry(pool, remark, "group_padding"), group);
}

static void append_decision(Buffer *out, const Pool *pool, Term remark) {
  Text code = term_text(pool, dictionary_entry(pool, remark, "reason"));
  if (!code.length) {
    append_layout(out, pool, remark);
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

void append_remark(Buffer *out, Context *context, Term remark, uint64_t line, uint32_t column,
                   Buffer *scratch) {
  const Pool *pool = &context->pool;
  const char *type = quote_term(context, &context->batch_scratch, dictionary_entry(pool, remark, "type"));
  scratch->length = 0;
  buffer_format(scratch, "buffer %" PRId64, number_entry(pool, remark, "buffer"));
  append_between(scratch, " of @", pool, dictionary_entry(pool, remark, "function"), "");
  buffer_format(scratch, ", %s, ", type);
  append_decision(scratch, pool, remark);
  if (dictionary_entry(pool, remark, "same_as"))
    buffer_format(scratch, ", as buffer %" PRId64, number_entry(pool, remark, "same_as"));
  append_model(scratch, pool, remark);
  size_t message = scratch->length;
  append_drawing(scratch, pool, remark);

  Text unquoted = *type == '\'' ? text_span(type + 1, strlen(type) - 2) : text_of(type);
  json_t *entries = json_from_term(pool, remark);
  json_t *texts = json_pack("{so so sI sI}", "type", json_from_bytes(unquoted), "message",
                            json_from_bytes(text_span(scratch->at, message)), "line", (json_int_t)line,
                            "column", (json_int_t)column);
  bool is_complete = !json_object_update_new(entries, texts);
  if (scratch->length > message)
    is_complete &= !json_object_set_new(entries, "drawing",
                                        json_stringn(scratch->at + message, scratch->length - message));
  if (!is_complete) json_decref(entries);
  append_json_line(out, is_complete ? entries : NULL);
}

json_t *load_remarks(Text lines) {
  json_t *remarks = json_array();
  for (const char *at = lines.at, *end = at + lines.length; at < end;) {
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    if (json_array_append_new(remarks, json_loadb(at, (size_t)(line_end - at), JSON_ALLOW_NUL, NULL))) {
      json_decref(remarks);
      return NULL;
    }
    at = line_end + 1;
  }
  return remarks;
}

typedef struct {
  const WavefoldCallbacks *callbacks;
  Buffer *scratch;
  const char *path;
  json_t *remarks;
} Telling;

static void send_remarks(void *argument) {
  const Telling *telling = argument;
  for (size_t i = 0; i < json_array_size(telling->remarks); i++) {
    const json_t *remark = json_array_get(telling->remarks, i);
    WavefoldDiagnostic note = {WAVEFOLD_SEVERITY_NOTE, telling->path,
                               (uint64_t)json_integer_value(json_object_get(remark, "line")),
                               (uint64_t)json_integer_value(json_object_get(remark, "column")),
                               json_string_value(json_object_get(remark, "message"))};
    send_diagnostic(telling->callbacks, telling->scratch, note,
                    json_string_value(json_object_get(remark, "drawing")));
  }
}

void tell_remarks(const WavefoldCallbacks *callbacks, Buffer *scratch, const char *path, Text lines) {
  Telling telling = {callbacks, scratch, path, load_remarks(lines)};
  require_json(telling.remarks);
  Failure failure;
  bool sent = attempt(send_remarks, &telling, &failure);
  json_decref(telling.remarks);
  if (!sent) fail_again(&failure);
}
