#include "host/sweep/template.h"

typedef struct {
  Template *source;
  Context *context;
  Space *space;
  const char *at;
  bool is_quoted;
  List marks; // The offsets of the marks of arguments.
} Scan;

// In `${ALPHA} : f32` and `dense<${ALPHA}> : vector<4xf32>`, the value has to be written with a point.
static void note_type_of_literal(Parameter *parameter, const char *after) {
  after += strspn(after, "> ");
  if (*after != ':') return;
  after += 1 + strspn(after + 1, " ");
  for (const char *at = after, *end = after + strcspn(after, " ,\n"); at < end; at++) {
    parameter->keeps_point |= *at == '$';
    if (*at == 'f' && isdigit((unsigned char)at[1])) parameter->kind = VALUE_FLOAT;
  }
}

static void add_placeholder(void *argument) {
  Scan *scan = argument;
  Template *source = scan->source;
  const char *end = scan->at + strlen("${");
  SweepExpression expression = parse_sweep_expression(scan->space, &end);
  if (*end++ != '}') fail(FAILURE_INPUT, end - 1, "expected an operator, or the '}' that ends '${'");
  expression.divides_integers = true;
  uint32_t cursor = 0;
  for (Text name; (name = next_name(&expression, &cursor)).at;) {
    bool is_new = !find_parameter(scan->space, name);
    Parameter *parameter = declare_parameter(scan->space, name);
    parameter->is_optional = scan->is_quoted && (is_new || parameter->is_optional);
    if (!scan->is_quoted && expression.count == 1) note_type_of_literal(parameter, end);
    parameter->is_spelled = true;
  }
  RESERVE(source->placeholders, source->placeholder_capacity, source->placeholder_count + 1);
  source->placeholders[source->placeholder_count++] =
      (Placeholder){text_span(scan->at, (size_t)(end - scan->at)), expression, scan->is_quoted};
  scan->at = end - 1;
}

// Inline assembly has `${0:x}` in its strings, so there whatever is no expression stays as it is.
static void scan_text(Scan *scan) {
  const Buffer *text = &scan->source->text;
  for (; scan->at < text->at + text->length; scan->at++) {
    Failure failure;
    if (*scan->at == '$' && scan->at[1] == '{') {
      if (!attempt(add_placeholder, scan, &failure) && (!scan->is_quoted || failure.kind != FAILURE_INPUT))
        fail_again(&failure);
    } else if (*scan->at == '"' || *scan->at == '\n') {
      scan->is_quoted = *scan->at == '"' && !scan->is_quoted;
    } else if (scan->is_quoted) {
      scan->at += *scan->at == '\\';
    } else if (*scan->at == '/' && scan->at[1] == '/') {
      scan->at = strchrnul(scan->at, '\n');
    } else if (*scan->at == 'w' && !strncmp(scan->at, PARAMETER_ATTRIBUTE, strlen(PARAMETER_ATTRIBUTE))) {
      list_add(&scan->space->names, &scan->marks, (uint32_t)(scan->at - text->at));
    }
  }
}

// The type before the dictionary that holds a mark, if it is spelled as a plain word.
static Text type_before_mark(const char *text, const char *mark) {
  const char *end = memrchr(text, '{', (size_t)(mark - text)),
             *start = end ? memrchr(text, ':', (size_t)(end - text)) : NULL;
  return start ? trim(text_span(start + 1, (size_t)(end - start - 1))) : text_of("");
}

static Term scalar_type_named(Pool *pool, Text name) {
  enum { MOST_DIGITS = 4 };
#define FLOAT_SPELLING(identifier, spelling, width) spelling,
  static const char *const floats[] = {FLOAT_FORMATS(FLOAT_SPELLING)};
  for (FloatFormat format = 0; format < FLOAT_FORMAT_COUNT; format++)
    if (text_is(name, floats[format])) return float_type(pool, format);
  if (name.length > 1 && name.length <= 1 + MOST_DIGITS && *name.at == 'i' &&
      strspn(name.at + 1, "0123456789") == name.length - 1)
    return integer_type(pool, (uint32_t)strtoul(name.at + 1, NULL, 10));
  return text_is(name, "index") ? pool->index_type : NONE;
}

// The type only decides how values are parsed and reported. Each instance checks them against its own.
static void declare_marked_argument(Scan *scan, const char *mark) {
  const char *name = mark + strlen(PARAMETER_ATTRIBUTE);
  name += strspn(name, " \t\n=");
  if (*name++ != '"' || *name == '"') return;
  Parameter *parameter = declare_parameter(scan->space, text_span(name, strcspn(name, "\"\n")));
  Text type_name = type_before_mark(scan->source->text.at, mark);
  Term type = scalar_type_named(&scan->context->pool, type_name);
  parameter->is_optional = false;
  if (type) narrow_parameter(parameter, &scan->context->pool, type, keep_text(scan->space, type_name));
}

void find_placeholders(Template *source, Context *context, Space *space) {
  Scan scan = {source, context, space, source->text.at};
  scan_text(&scan);
  source->has_guessed_types = source->placeholder_count;
  for (uint32_t i = 0; source->has_guessed_types && i < scan.marks.count; i++)
    declare_marked_argument(&scan, source->text.at + scan.marks.at[i]);
}

void resolve_placeholders(Template *source, const Space *space) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < source->placeholder_count; i++) {
    Placeholder *placeholder = &source->placeholders[i];
    if (!resolve_names(&placeholder->expression, space, NULL).at &&
        (placeholder->expression.uses_parameters || !placeholder->is_quoted))
      source->placeholders[kept++] = *placeholder;
  }
  source->placeholder_count = kept;
}

void substitute_placeholders(Template *source, const Space *space, uint32_t candidate, Buffer *text) {
  const char *done = source->text.at;
  text->length = 0;
  for (uint32_t i = 0; i < source->placeholder_count; i++) {
    Placeholder *at = &source->placeholders[i];
    Scalar value = evaluate_expression(&at->expression, &(Subject){space, candidate});
    if (!value.kind)
      fail(FAILURE_INPUT, at->source.at, "%.*s divides by zero, overflows, or computes with a word",
           (int)at->source.length, at->source.at);
    buffer_append(text, done, (size_t)(at->source.at - done));
    append_token(text, space, value);
    at->written = (uint32_t)text->length;
    done = at->source.at + at->source.length;
  }
  buffer_append(text, done, (size_t)(source->text.at + source->text.length - done));
  *buffer_reserve(text, 1) = 0;
}

const char *place_in_template(const Template *source, size_t offset) {
  const char *place = source->text.at + offset;
  for (uint32_t i = 0; i < source->placeholder_count; i++) {
    const Placeholder *at = &source->placeholders[i];
    if (offset < at->written) return MINIMUM(place, at->source.at);
    place = at->source.at + at->source.length + (offset - at->written);
  }
  return place;
}
