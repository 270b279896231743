// The candidates of a sweep: the product of the rows of a table of configurations, if there is one, and of
// the values of each other parameter. The last parameter varies fastest.
#pragma once

#include "host/support/json.h"
#include "host/support/text.h"

typedef enum { VALUE_INTEGER, VALUE_BOOL, VALUE_FLOAT } ValueKind;

typedef struct {
  const char *name;
  const char *json_name;

  // What the types of its arguments allow.
  ValueKind kind;
  uint32_t width;         // The least.
  bool is_index;          // So a value cannot be spelled as an unsigned one.
  uint32_t float_formats; // A mask.
  const char *type_name;  // Of the narrowest.

  int64_t *values; // One for each row if it is a column of the table. A float's is the bits of a double.
  uint32_t count, capacity;
  uint32_t stride;
  const char **spellings; // Of the values in JSON, unless they are many.
} Parameter;

// Starts zeroed.
typedef struct {
  Parameter *parameters; // The columns of the table, the others that have values, and then the rest.
  uint32_t column_count, given_count, count, capacity;
  uint32_t row_count;
  uint32_t candidate_count;
  Arena names;
  Buffer text;
} Space;

// space.c

// NULL if there is no such parameter.
Parameter *find_parameter(const Space *space, Text name);
Parameter *add_parameter(Space *space, Text name, ValueKind kind);

// Starts to give a parameter its values. Fails if it is unknown or has them. Moves the parameters.
Parameter *claim_parameter(Space *space, Text name);

// Fails if a parameter has no values, or there are too many candidates.
void complete_space(Space *space);
void free_space(Space *space);

static inline uint32_t value_place(const Parameter *parameter, uint32_t candidate) {
  return candidate / parameter->stride % parameter->count;
}

// As a JSON object.
void append_parameters(Buffer *out, const Space *space, uint32_t candidate);

// A zero-terminated copy that lives as long as the space; and the same of the text as a JSON string.
const char *keep_text(Space *space, Text text);
const char *keep_as_json(Space *space, Text text);

// values.c. Each fails if a value does not fit the parameter.

void add_value(Parameter *parameter, Text text);
void add_json_value(Parameter *parameter, const json_t *value);

// `1,2,8..64:8`
void add_values(Parameter *parameter, Text list);

void append_value(Buffer *out, ValueKind kind, int64_t value);

// configs.c

// Reads the table from CSV or JSON. `name` is for messages.
void read_configs(Space *space, const char *name, const Buffer *text);

// Adds a row. The first one names the columns.
void add_json_row(Space *space, json_t *row);
