// The candidates of a sweep: the product of the rows of a table of configurations, if there is one, and of
// the values of each other parameter. The last parameter varies fastest.
#pragma once

#include "host/support/json.h"
#include "host/support/text.h"
#include "host/sweep/index_table.h"

typedef enum { VALUE_NONE, VALUE_INTEGER, VALUE_BOOL, VALUE_FLOAT, VALUE_WORD } ValueKind;

typedef struct {
  ValueKind kind;
  int64_t bits; // Those of a double for a float, and the number of a word.
} Scalar;

typedef struct {
  const char *text, *json;
} Word;

typedef struct {
  const char *name;
  const char *json_name;

  // What the types of its arguments allow. With VALUE_NONE, each value is of the kind that it is spelled as.
  ValueKind kind;
  uint32_t width;         // The least.
  bool is_index;          // So a value cannot be spelled as an unsigned one.
  uint32_t float_formats; // A mask.
  const char *type_name;  // Of the narrowest.
  bool keeps_point;       // 16.0 is no integer.

  bool is_spelled;  // It stands in the text of the template, as `${NAME}`.
  bool is_optional; // Only inside strings, which stay as they are unless it is given values.
  bool is_extra;    // It tells candidates apart even if their IR is the same.
  bool is_passed;   // No parameter, but a column that is passed through to the report.

  int64_t *values; // One for each row if it is a column of the table.
  uint8_t *kinds;
  uint32_t count, capacity, kind_capacity;
  uint32_t stride;
  Text *spellings; // Of the name with each value in JSON, unless they are many.
} Parameter;

// Starts zeroed.
typedef struct {
  Parameter *parameters; // The columns of the table, the others that have values, and then the rest.
  uint32_t column_count, given_count, count, capacity;
  uint32_t row_count;
  uint32_t candidate_count;
  Word *words;
  uint32_t word_count, word_capacity;
  IndexTable word_table;
  Arena names;
  Buffer text;
} Space;

static inline Scalar real_scalar(double real) { return (Scalar){VALUE_FLOAT, (int64_t)load_word(&real)}; }
static inline bool same_scalar(Scalar a, Scalar b) { return a.kind == b.kind && a.bits == b.bits; }

// Of a number of any kind.
static inline double as_real(Scalar scalar) {
  double real = (double)scalar.bits;
  if (scalar.kind == VALUE_FLOAT) memcpy(&real, &scalar.bits, sizeof real);
  return real;
}

// space.c

// NULL if there is no such parameter.
Parameter *find_parameter(const Space *space, Text name);

// The one of this name, which is added if there is none.
Parameter *declare_parameter(Space *space, Text name);

// Starts to give a parameter its values. Fails if it is unknown or has them. Moves the parameters.
Parameter *claim_parameter(Space *space, Text name);

// Fails if a parameter has no values, or there are too many candidates.
void complete_space(Space *space);

// The part of that which a space needs whose strides are known.
void spell_values(Space *space);
void free_space(Space *space);

static inline uint32_t value_place(const Parameter *parameter, uint32_t candidate) {
  return parameter->count > 1 ? candidate / parameter->stride % parameter->count : 0;
}
static inline Scalar value_at(const Parameter *parameter, uint32_t place) {
  return (Scalar){(ValueKind)parameter->kinds[place], parameter->values[place]};
}
static inline Scalar value_of(const Parameter *parameter, uint32_t candidate) {
  return value_at(parameter, value_place(parameter, candidate));
}

// Each as a JSON object.
void append_parameters(Buffer *out, const Space *space, uint32_t candidate);
void append_passed_columns(Buffer *out, const Space *space, uint32_t candidate);

// A zero-terminated copy that lives as long as the space.
const char *keep_text(Space *space, Text text);

// Equal texts are one word. The second is for JSON that is no number or string, and stays as it is.
Scalar word_of(Space *space, Text text);
Scalar word_of_json(Space *space, const json_t *value);

// The same in any space.
void digest_scalar(Digest *digest, const Space *space, Scalar value);

// values.c. Each fails if a value does not fit the parameter.

Scalar parse_value(Space *space, const Parameter *parameter, Text text);
Scalar parse_json_value(Space *space, const Parameter *parameter, const json_t *value);
void add_value(Parameter *parameter, Scalar value);

// `1,2,8..64:8`
void add_values(Space *space, Parameter *parameter, Text list);

// A value that JSON has typed already. NULL is VALUE_NONE.
Scalar scalar_of_json(Space *space, const json_t *value);

// In the C locale. Gives the end of the number.
const char *scan_real(const char *text, double *real);

// As JSON, and as MLIR.
void append_value(Buffer *out, const Space *space, Scalar value);
void append_token(Buffer *out, const Space *space, Scalar value);

// configs.c

// Reads the table from CSV or JSON. `name` is for messages.
void read_configs(Space *space, const char *name, const Buffer *text);
