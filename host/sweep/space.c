#include "host/sweep/space.h"

#include "host/include/wavefold.h"

const char *keep_text(Space *space, Text text) { return copy_text(&space->names, text); }

const char *keep_as_json(Space *space, Text text) {
  space->text.length = 0;
  append_json_line(&space->text, json_from_bytes(text));
  return keep_text(space, text_span(space->text.at, space->text.length - 1));
}

Parameter *find_parameter(const Space *space, Text name) {
  for (uint32_t i = 0; i < space->count; i++)
    if (text_is(name, space->parameters[i].name)) return &space->parameters[i];
  return NULL;
}

Parameter *add_parameter(Space *space, Text name, ValueKind kind) {
  if (space->count == WAVEFOLD_MAX_PARAMETERS)
    fail(FAILURE_INPUT, NULL, "a sweep may have at most %d parameters", WAVEFOLD_MAX_PARAMETERS);
  RESERVE(space->parameters, space->capacity, space->count + 1);
  space->parameters[space->count] = (Parameter){keep_text(space, name), keep_as_json(space, name), kind,
                                                .width = UINT32_MAX, .type_name = "its type"};
  return &space->parameters[space->count++];
}

static const char *list_names(Space *space, uint32_t first) {
  space->text.length = 0;
  for (uint32_t i = first; i < space->count; i++)
    buffer_format(&space->text, "%s'%s'", i > first ? ", " : "", space->parameters[i].name);
  return first < space->count ? space->text.at : "none";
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

// A report would spend most of its time on spelling the same floats.
static void spell_values(Space *space, Parameter *parameter) {
  enum { MOST_SPELLINGS = 4096 };
  if (parameter->count > MOST_SPELLINGS) return;
  parameter->spellings = NEW_ARRAY(&space->names, const char *, parameter->count);
  for (uint32_t i = 0; i < parameter->count; i++) {
    space->text.length = 0;
    append_value(&space->text, parameter->kind, parameter->values[i]);
    parameter->spellings[i] = keep_text(space, text_span(space->text.at, space->text.length));
  }
}

void complete_space(Space *space) {
  if (space->given_count < space->count)
    fail(FAILURE_INPUT, NULL, "missing values for the parameter%s %s",
         space->count - space->given_count > 1 ? "s" : "", list_names(space, space->given_count));
  double count = space->column_count ? space->row_count : 1;
  for (uint32_t i = space->column_count; i < space->count; i++) count *= space->parameters[i].count;
  if (count > WAVEFOLD_MAX_CANDIDATES)
    fail(FAILURE_INPUT, NULL, "the sweep has %.15g candidates, and may have at most %d", count,
         WAVEFOLD_MAX_CANDIDATES);
  space->candidate_count = (uint32_t)count;
  for (uint32_t i = space->count, stride = 1; i--;) {
    space->parameters[i].stride = stride;
    spell_values(space, &space->parameters[i]);
    if (i >= space->column_count) stride *= space->parameters[i].count;
  }
}

void free_space(Space *space) {
  for (uint32_t i = 0; i < space->count; i++) free(space->parameters[i].values);
  free(space->parameters);
  arena_free(&space->names);
  buffer_free(&space->text);
}

void append_parameters(Buffer *out, const Space *space, uint32_t candidate) {
  buffer_append_char(out, '{');
  for (uint32_t i = 0; i < space->count; i++) {
    const Parameter *parameter = &space->parameters[i];
    if (i) buffer_append_string(out, ", ");
    buffer_append_string(out, parameter->json_name);
    buffer_append_string(out, ": ");
    if (parameter->spellings)
      buffer_append_string(out, parameter->spellings[value_place(parameter, candidate)]);
    else
      append_value(out, parameter->kind, parameter->values[value_place(parameter, candidate)]);
  }
  buffer_append_char(out, '}');
}
