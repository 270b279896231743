#include "host/sweep/template.h"

typedef struct {
  Template *source;
  Context *context;
  Space *space;
  const char *at;
  bool is_quoted;
  List marks; // The offsets of the marks of arguments.
} Scan;

static Text find_literal_type(const char *text, Text placeholder) {
  static const char dense[] = "dense<";
  const char *at = placeholder.at + placeholder.length;
  size_t before = (size_t)(placeholder.at - text);
  bool is_dense =
      before >= strlen(dense) && !strncmp(placeholder.at - strlen(dense), dense, strlen(dense)) && *at == '>';
  at += is_dense + strspn(at + is_dense, " ");
  if (*at != ':' || !(is_dense || (before && strchr(" =[,", placeholder.at[-1])))) return (Text){0};
  const char *start = at += 1 + strspn(at + 1, " ");
  for (; !strchr(" ,>]}\n", *at); at++) {
    if (*at == '$' && at[strcspn(at, "}\n")] == '}') at += strcspn(at, "}");
    if (is_dense && *start != '!' && (*at == '<' || (*at == 'x' && at[1] != '>'))) start = at + 1;
  }
  return text_span(start, (size_t)(at - start));
}

static void add_placeholder(void *argument) {
  Scan *scan = argument;
  Template *source = scan->source;
  const char *end = scan->at + strlen("${");
  SweepExpression expression = parse_sweep_expression(scan->space, &end);
  if (*end++ != '}') fail(FAILURE_INPUT, end - 1, "expected an operator, or the '}' that ends '${'");
  expression.divides_integers = true;
  Text whole = text_span(scan->at, (size_t)(end - scan->at)),
       type = scan->is_quoted ? (Text){0} : find_literal_type(source->text.at, whole);
  uint32_t cursor = 0;
  for (Text name; (name = next_name(&expression, &cursor)).at;) {
    bool is_new = !find_parameter(scan->space, name);
    Parameter *parameter = declare_parameter(scan->space, name);
    parameter->is_optional = scan->is_quoted && (is_new || parameter->is_optional);
    parameter->keeps_point |= type.length && *type.at == '!'; // An alias may be a float.
    parameter->is_spelled = true;
  }
  RESERVE(source->placeholders, source->placeholder_capacity, source->placeholder_count + 1);
  source->placeholders[source->placeholder_count++] = (Placeholder){whole, expression, type, scan->is_quoted};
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

// FLOAT_FORMAT_COUNT for any other name.
static FloatFormat float_format_named(Text name) {
#define FLOAT_SPELLING(identifier, spelling, width) spelling,
  static const char *const floats[] = {FLOAT_FORMATS(FLOAT_SPELLING)};
  FloatFormat format = 0;
  while (format < FLOAT_FORMAT_COUNT && !text_is(name, floats[format])) format++;
  return format;
}

static Term scalar_type_named(Pool *pool, Text name) {
  enum { MOST_DIGITS = 4 };
  if (float_format_named(name) < FLOAT_FORMAT_COUNT) return float_type(pool, float_format_named(name));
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
  for (uint32_t i = 0; source->placeholder_count && i < scan.marks.count; i++)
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

// MLIR refuses `1 : f32` and `true : i1`. The type may itself be a later placeholder.
static Scalar as_literal(const Template *source, const Placeholder *at, const Subject *subject,
                         Scalar value) {
  Text type = at->literal_type;
  if (!type.length || !is_number(value)) return value;
  for (at++; at < source->placeholders + source->placeholder_count && at->source.at <= type.at; at++) {
    Scalar word =
        at->source.at == type.at ? evaluate_expression(&at->expression, subject) : (Scalar){VALUE_NONE};
    if (word.kind != VALUE_WORD) continue;
    type = text_of(subject->space->words[word.bits].text);
    break;
  }
  if (float_format_named(type) < FLOAT_FORMAT_COUNT) return real_scalar(as_real(value));
  return value.kind == VALUE_BOOL ? (Scalar){VALUE_INTEGER, value.bits} : value;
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
    append_token(text, space, as_literal(source, at, &(Subject){space, candidate}, value));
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
