// A table of configurations, as CSV with a header or as JSON objects.
#include <csv.h>

#include "host/engine/features.h"
#include "host/support/diagnostic.h"
#include "host/sweep/space.h"

#define DELIMITERS ",;\t|"

enum { NO_COLUMN = UINT32_MAX };

typedef struct {
  Space *space;
  const Buffer *text;
  const char *at; // The line being read.
  json_t *value;
  struct csv_parser parser;
  Arena row_storage, storage;
  List columns; // For each cell of the header, its parameter.
  Text *cells;
  uint32_t cell_count, cell_capacity;
} Configs;

static const char *next_line(const char *line) {
  const char *end = line + strcspn(line, "\r\n");
  return end + !!*end;
}

// A spreadsheet's #N/A or #DIV/0! is a cell.
static bool is_comment(const char *line) {
  line += strspn(line, " \t");
  size_t length = *line == '#' ? strspn(line, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0") : 0;
  return !strncmp(line, "//", 2) ||
         (length && line[length] != '!' && line[length] != '?' && strncmp(line, "#N/A", 4) != 0);
}

static const char *skip_blanks_and_comments(const char *at) {
  while (at += strspn(at, " \t\r\n"), is_comment(at)) at = next_line(at);
  return at;
}

typedef enum { OTHERS_ARE_PASSED, OTHERS_ARE_EXTRA } OtherColumns;

static Parameter *add_column(Space *space, Text name, OtherColumns others) {
  if (!find_parameter(space, name)) {
    Parameter *other = declare_parameter(space, name);
    other->is_passed = others == OTHERS_ARE_PASSED;
    other->is_extra = others == OTHERS_ARE_EXTRA;
  }
  Parameter *column = claim_parameter(space, name);
  space->column_count++;
  if (space->row_count && !column->is_passed)
    fail(FAILURE_INPUT, NULL, "missing value for the parameter '%s' in the lines before", column->name);
  while (column->count < space->row_count) add_value(column, (Scalar){VALUE_NONE});
  return column;
}

// JSON.

static void add_json_cell(Space *space, const char *name, const json_t *value, OtherColumns others) {
  Parameter *column = find_parameter(space, text_of(name));
  if (!column || column >= space->parameters + space->column_count)
    column = add_column(space, text_of(name), others);
  if (column->count == space->row_count) add_value(column, parse_json_value(space, column, value));
}

static bool is_field_of_reports(const char *name) {
  static const char *const fields[] = {
      "version",     "candidate",           "params", "status",  "same_as", "rejected_by", "reason", "rank",
      "fingerprint", "fingerprint_version", "known",  "columns", "shard"};
  for (size_t i = 0; i < COUNT_OF(fields) + FEATURE_COUNT; i++)
    if (!strcmp(name, i < COUNT_OF(fields) ? fields[i] : feature_rows[i - COUNT_OF(fields)].name))
      return true;
  return false;
}

// The line of a report stands for its candidate, with any fields that a user has added to it.
static void add_json_config(Space *space, json_t *row) {
  if (!json_is_object(row)) fail(FAILURE_INPUT, NULL, "expected a JSON object with the parameters' values");
  json_t *inner = json_object_get(row, "params"), *value = NULL;
  json_t *columns = json_is_object(inner) ? json_object_get(row, "columns") : NULL;
  const char *name = NULL;
  json_object_foreach(inner, name, value) add_json_cell(space, name, value, OTHERS_ARE_EXTRA);
  json_object_foreach(row, name, value) {
    if (!json_is_object(inner) || !is_field_of_reports(name))
      add_json_cell(space, name, value, OTHERS_ARE_PASSED);
  }
  json_object_foreach(columns, name, value) add_json_cell(space, name, value, OTHERS_ARE_PASSED);
  for (uint32_t i = 0; i < space->column_count; i++)
    add_json_cell(space, space->parameters[i].name, NULL, OTHERS_ARE_PASSED);
  space->row_count++;
}

// Objects, whether on lines of their own or in an array.
static void read_json(Configs *configs) {
  const char *end = configs->text->at + configs->text->length;
  bool in_array = false;
  for (;;) {
    configs->at = skip_blanks_and_comments(configs->at);
    if (configs->at == end) break;
    if (*configs->at == ',' || *configs->at == (in_array ? ']' : '[')) {
      in_array ^= *configs->at != ',';
      configs->at++;
      continue;
    }
    json_error_t error;
    json_decref(configs->value);
    configs->value = json_loadb(configs->at, (size_t)(end - configs->at),
                                JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    if (!configs->value) fail(FAILURE_INPUT, NULL, "this is not a JSON object: %s", error.text);
    add_json_config(configs->space, configs->value);
    configs->at += error.position;
  }
  if (in_array) fail(FAILURE_INPUT, NULL, "the JSON array is not closed");
}

// CSV.

static void take_cell(void *bytes, size_t length, void *argument) {
  Configs *configs = argument;
  const char *copy = copy_text(&configs->row_storage, text_span(bytes, length));
  RESERVE(configs->cells, configs->cell_capacity, configs->cell_count + 1);
  configs->cells[configs->cell_count++] = trim(text_span(copy, length));
}

// A column without a name, such as a data frame's index, is left out.
static void take_header(Configs *configs) {
  for (uint32_t i = 0; i < configs->cell_count; i++) {
    list_add(&configs->storage, &configs->columns,
             configs->cells[i].length ? configs->space->column_count : NO_COLUMN);
    if (configs->cells[i].length) add_column(configs->space, configs->cells[i], OTHERS_ARE_PASSED);
  }
}

// Where semicolons separate the cells, commas are decimal; but before three digits one could mean either.
static Text with_decimal_point(Configs *configs, Text cell) {
  bool is_number = strspn(cell.at, "0123456789,+-eE") >= cell.length;
  char *comma =
      is_number && csv_get_delim(&configs->parser) == ';' ? memchr(cell.at, ',', cell.length) : NULL;
  if (comma && (cell.at + cell.length - comma != 4 || (comma > cell.at && cell.at[*cell.at == '-'] == '0')))
    *comma = '.';
  return cell;
}

static void take_values(Configs *configs) {
  if (configs->cell_count > configs->columns.count)
    fail(FAILURE_INPUT, NULL, "this row has %u values, and the header %u names", configs->cell_count,
         configs->columns.count);
  for (uint32_t i = 0; i < configs->columns.count; i++) {
    if (configs->columns.at[i] == NO_COLUMN) continue;
    Parameter *column = &configs->space->parameters[configs->columns.at[i]];
    Text cell = i < configs->cell_count ? with_decimal_point(configs, configs->cells[i]) : text_of("");
    add_value(column, parse_value(configs->space, column, cell));
  }
  configs->space->row_count++;
}

static void take_row(int terminator, void *argument) {
  Configs *configs = argument;
  while (configs->cell_count && !configs->cells[configs->cell_count - 1].length) configs->cell_count--;
  if (configs->cell_count) configs->columns.count ? take_values(configs) : take_header(configs);
  configs->cell_count = 0;
  arena_clear(&configs->row_storage);
}

static bool names_a_parameter(const Space *space, const char *line) {
  for (const char *at = line;; at++) {
    size_t length = strcspn(at, DELIMITERS "\"\r\n");
    if (find_parameter(space, trim(text_span(at, length)))) return true;
    at += length;
    if (strchr("\r\n", *at)) return false;
  }
}

// Titles may come first, and NumPy writes the header as a comment. Where no line names a parameter, the first
// is blamed.
static const char *find_header(const Configs *configs) {
  for (const char *line = configs->at; *line; line = next_line(line))
    if (!is_comment(line) && names_a_parameter(configs->space, line)) return line;
  return *configs->at == '#' && names_a_parameter(configs->space, configs->at + 1) ? configs->at + 1
                                                                                   : configs->at;
}

// Only a space is blank, since a tab may be the delimiter.
static int is_space(unsigned char character) { return character == ' '; }

static void read_csv(Configs *configs) {
  configs->at = find_header(configs);
  const char *delimiter = configs->at + strcspn(configs->at, DELIMITERS "\r\n");
  csv_set_delim(&configs->parser, strchr("\r\n", *delimiter) ? ',' : (unsigned char)*delimiter);
  csv_set_space_func(&configs->parser, is_space);
  for (const char *line = configs->at; *line; line = next_line(line)) {
    size_t length = (size_t)(next_line(configs->at = line) - line);
    if (!is_comment(line) &&
        csv_parse(&configs->parser, line, length, take_cell, take_row, configs) != length)
      fail(FAILURE_INPUT, NULL, "this is not CSV: a quote is out of place");
  }
  if (csv_fini(&configs->parser, take_cell, take_row, configs))
    fail(FAILURE_INPUT, NULL, "this is not CSV: a quote is not closed");
}

static void read_table(void *argument) {
  Configs *configs = argument;
  const char *start = skip_blanks_and_comments(configs->at);
  if (strlen(configs->at) != configs->text->length)
    fail(FAILURE_INPUT, NULL, "this is not CSV or JSON in UTF-8");
  *start == '{' || *start == '[' ? read_json(configs) : read_csv(configs);
  if (!configs->space->row_count || !configs->space->column_count)
    fail(FAILURE_INPUT, NULL, "there are no configurations");
  for (uint32_t i = 0; i < configs->space->column_count; i++)
    if (!configs->space->parameters[i].is_passed) return;
  configs->at = start;
  fail(FAILURE_INPUT, NULL, "no column names a parameter; the first is '%s'",
       configs->space->parameters->name);
}

void read_configs(Space *space, const char *name, const Buffer *text) {
  Configs configs = {space, text, text->at};
  Failure failure;
  csv_init(&configs.parser, CSV_STRICT | CSV_STRICT_FINI);
  bool done = attempt(read_table, &configs, &failure);
  csv_free(&configs.parser);
  json_decref(configs.value);
  arena_free(&configs.row_storage);
  arena_free(&configs.storage);
  free(configs.cells);
  if (!done)
    fail(failure.kind, NULL, "%s:%llu: %s", name, (unsigned long long)count_lines(text->at, configs.at) + 1,
         failure.message);
}
