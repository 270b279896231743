#include "host/sweep/space.h"

#include "host/include/wavefold.h"

const char *keep_text(Space *space, Text text) { return copy_text(&space->names, text); }

// Releases the value.
static Scalar intern_word(Space *space, Text text, json_t *value) {
  space->text.length = 0;
  append_json_line(&space->text, value);
  Text json = text_span(space->text.at, space->text.length - 1);
  Probe probe = probe_table(&space->word_table, hash_bytes(1, json.at, json.length));
  for (uint32_t index = 0; next_match(&probe, &index);)
    if (text_is(json, space->words[index].json)) return (Scalar){VALUE_WORD, index};
  RESERVE(space->words, space->word_capacity, space->word_count + 1);
  space->words[space->word_count] = (Word){keep_text(space, text), keep_text(space, json)};
  add_to_table(&probe, space->word_count);
  return (Scalar){VALUE_WORD, space->word_count++};
}

Scalar word_of(Space *space, Text text) { return intern_word(space, text, json_from_bytes(text)); }
Scalar word_of_json(Space *space, const json_t *value) {
  return intern_word(space, text_of(""), json_deep_copy(value));
}

void digest_scalar(Digest *digest, const Space *space, Scalar value) {
  digest_word(digest, value.kind);
  if (value.kind == VALUE_WORD)
    digest_bytes(digest, space->words[value.bits].json, strlen(space->words[value.bits].json));
  else
    digest_word(digest, (uint64_t)value.bits);
}

Parameter *find_parameter(const Space *space, Text name) {
  for (uint32_t i = 0; i < space->count; i++)
    if (text_is(name, space->parameters[i].name)) return &space->parameters[i];
  return NULL;
}

Parameter *declare_parameter(Space *space, Text name) {
  Parameter *known = find_parameter(space, name);
  if (known) return known;
  if (space->count == WAVEFOLD_MAX_PARAMETERS)
    fail(FAILURE_INPUT, NULL, "a sweep may have at most %d parameters", WAVEFOLD_MAX_PARAMETERS);
  RESERVE(space->parameters, space->capacity, space->count + 1);
  int64_t word = word_of(space, name).bits;
  space->parameters[space->count] = (Parameter){keep_text(space, name), space->words[word].json,
                                                .width = UINT32_MAX, .type_name = "its type"};
  return &space->parameters[space->count++];
}

static const char *list_names(Space *space, uint32_t first) {
  space->text.length = 0;
  for (uint32_t i = first; i < space->count; i++)
    if (!space->parameters[i].is_passed)
      buffer_format(&space->text, "%s'%s'", space->text.length ? ", " : "", space->parameters[i].name);
  return space->text.length ? space->text.at : "none";
}

// A misspelt header is the likely cause of a missing parameter.
static _Noreturn void fail_on_missing_values(Space *space) {
  const Parameter *passed = space->parameters;
  while (passed < space->parameters + space->count && !passed->is_passed) passed++;
  bool has_passed = passed < space->parameters + space->count;
  fail(FAILURE_INPUT, NULL, "missing values for the parameter%s %s%s%s%s",
       space->count - space->given_count > 1 ? "s" : "", list_names(space, space->given_count),
       has_passed ? "; the column '" : "", has_passed ? passed->name : "",
       has_passed ? "' is no parameter" : "");
}

// Spares storing the values of the other parameters.
static void refuse_if_far_too_large(const Space *space) {
  enum { MANY_VALUES = 1000000 };
  double candidates = 1, values = 0;
  for (uint32_t i = space->column_count; i < space->given_count; i++) {
    candidates *= space->parameters[i].count;
    values += space->parameters[i].count;
  }
  if (candidates > WAVEFOLD_MAX_CANDIDATES && values > MANY_VALUES)
    fail(FAILURE_INPUT, NULL, "the sweep has %.15g candidates or more, and may have at most %d", candidates,
         WAVEFOLD_MAX_CANDIDATES);
}

Parameter *claim_parameter(Space *space, Text name) {
  refuse_if_far_too_large(space);
  Parameter *parameter = find_parameter(space, name);
  if (!parameter)
    fail(FAILURE_INPUT, NULL, "unknown parameter '%.*s'; the template has %s", (int)name.length, name.at,
         list_names(space, 0));
  Parameter *place = &space->parameters[space->given_count], claimed = *parameter;
  if (parameter < place) fail(FAILURE_INPUT, NULL, "repeated parameter '%s'", parameter->name);
  memmove(place + 1, place, (size_t)(parameter - place) * sizeof *place);
  *place = claimed;
  space->given_count++;
  return place;
}

static void append_member(Buffer *out, const Space *space, const Parameter *parameter, uint32_t place) {
  buffer_append_string(out, parameter->json_name);
  buffer_append_string(out, ": ");
  append_value(out, space, value_at(parameter, place));
}

// A report would spend most of its time on spelling the same values.
void spell_values(Space *space) {
  enum { MOST_SPELLINGS = 4096 };
  for (uint32_t number = 0; number < space->count; number++) {
    Parameter *parameter = &space->parameters[number];
    if (parameter->count > MOST_SPELLINGS) continue;
    parameter->spellings = NEW_ARRAY(&space->names, Text, parameter->count);
    for (uint32_t i = 0; i < parameter->count; i++) {
      space->text.length = 0;
      append_member(&space->text, space, parameter, i);
      size_t length = space->text.length;
      parameter->spellings[i] = text_span(keep_text(space, text_span(space->text.at, length)), length);
    }
  }
}

void complete_space(Space *space) {
  uint32_t kept = space->given_count;
  for (uint32_t i = kept; i < space->count; i++)
    if (!space->parameters[i].is_optional) space->parameters[kept++] = space->parameters[i];
  space->count = kept;
  if (space->given_count < space->count) fail_on_missing_values(space);
  double count = space->column_count ? space->row_count : 1;
  for (uint32_t i = space->column_count; i < space->count; i++) count *= space->parameters[i].count;
  if (count > WAVEFOLD_MAX_CANDIDATES)
    fail(FAILURE_INPUT, NULL, "the sweep has %.15g candidates, and may have at most %d", count,
         WAVEFOLD_MAX_CANDIDATES);
  space->candidate_count = (uint32_t)count;
  for (uint32_t i = space->count, stride = 1; i--;) {
    space->parameters[i].stride = stride;
    if (i >= space->column_count) stride *= space->parameters[i].count;
  }
  spell_values(space);
}

void free_space(Space *space) {
  for (uint32_t i = 0; i < space->count; i++) {
    free(space->parameters[i].values);
    free(space->parameters[i].kinds);
  }
  free(space->words);
  free(space->word_table.slots);
  free(space->parameters);
  arena_free(&space->names);
  buffer_free(&space->text);
}

static void append_object(Buffer *out, const Space *space, uint32_t candidate, bool is_passed) {
  size_t start = out->length + 1;
  buffer_append_char(out, '{');
  for (uint32_t i = 0; i < space->count; i++) {
    const Parameter *parameter = &space->parameters[i];
    if (parameter->is_passed != is_passed) continue;
    uint32_t place = value_place(parameter, candidate);
    if (out->length > start) buffer_append_string(out, ", ");
    if (parameter->spellings)
      buffer_append_loosely(out, parameter->spellings[place].at, parameter->spellings[place].length);
    else
      append_member(out, space, parameter, place);
  }
  buffer_append_char(out, '}');
}

void append_parameters(Buffer *out, const Space *space, uint32_t candidate) {
  append_object(out, space, candidate, false);
}
void append_passed_columns(Buffer *out, const Space *space, uint32_t candidate) {
  append_object(out, space, candidate, true);
}
