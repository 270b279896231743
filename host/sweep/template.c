#include "host/sweep/template.h"

#include <stdarg.h>
#include <stdio.h>

#include "host/dialects/syntax/syntax.h"
#include "ir/passes/parameters.h"

void fail_in_unit(const SweepTemplate *source, uint32_t unit, const char *format, ...) {
  char message[sizeof((Failure){0}).message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  fail_at(source->text->at + source->module.units[unit].position, "%s", message);
}

static Term root_attribute(Context *context, const Unit *u, const char *name) {
  int slot = slot_named(u->pool, signature_of(context, opcode_of(u, ROOT)), text_of(name));
  return slot < 0 ? NONE : attribute(u, ROOT, (uint32_t)slot);
}

static bool is_function(const Unit *u) {
  return opcode_of(u, ROOT) == OP_FUNC_FUNC || opcode_of(u, ROOT) == OP_GPU_FUNC;
}

// Several arguments may be one parameter, and then each value has to fit all their types.
static void declare_parameter(SweepTemplate *source, uint32_t unit, Space *space, Term name, Term type) {
  Pool *pool = &source->context->pool;
  Text text = term_text(pool, name);
  if (kind_of(pool, name) != ATTRIBUTE_STRING || !text.length || memchr(text.at, 0, text.length))
    fail_in_unit(source, unit, "'" PARAMETER_ATTRIBUTE "' needs the parameter's name, as a string");
  const char *type_name = quote_term(source->context, &source->storage, type);
  if (!is_float(pool, type) && type != pool->index_type &&
      (!is_integer(pool, type) || signedness_of(pool, type) != SIGNLESS))
    fail_in_unit(source, unit,
                 "the parameter '%.*s' is %s, and must be a signless integer, an index or a float",
                 (int)text.length, text.at, type_name);
  ValueKind kind = is_float(pool, type) ? VALUE_FLOAT : type == pool->i1_type ? VALUE_BOOL : VALUE_INTEGER;
  Parameter *parameter = find_parameter(space, text);
  if (!parameter) parameter = add_parameter(space, text, kind);
  if (parameter->kind != kind)
    fail_in_unit(source, unit, "the parameter '%s' cannot be both %s and %s", parameter->name,
                 parameter->type_name, type_name);
  if (kind == VALUE_FLOAT) parameter->float_formats |= 1U << float_format_of(pool, type);
  if (bit_width(pool, type) > parameter->width) return;
  parameter->is_index |= type == pool->index_type;
  parameter->is_index &= bit_width(pool, type) == 64;
  parameter->width = bit_width(pool, type);
  parameter->type_name = keep_text(space, text_of(type_name));
}

static Term form_without_parameters(SweepTemplate *source, const Unit *u, const bool *is_parameter) {
  Pool *pool = u->pool;
  FormParts parts = parts_of_form(pool, u->form[ROOT]);
  Term type = parts.attributes[FUNCTION_TYPE];
  Term inputs = array_without(pool, &source->storage, array_attribute(pool, function_inputs(pool, type)),
                              is_parameter),
       dictionaries = array_without(pool, &source->storage, parts.attributes[FUNCTION_ARGUMENT_ATTRIBUTES],
                                    is_parameter);
  parts.attributes[FUNCTION_TYPE] =
      function_type(pool, &source->storage, term_children(pool, inputs), function_results(pool, type));
  parts.attributes[FUNCTION_ARGUMENT_ATTRIBUTES] = NONE;
  for (uint32_t i = 0; i < term_children(pool, dictionaries).count; i++)
    if (term_children(pool, term_child(pool, dictionaries, i)).count)
      parts.attributes[FUNCTION_ARGUMENT_ATTRIBUTES] = dictionaries;
  return intern_form(pool, &source->storage, &parts);
}

static void find_parameters(SweepTemplate *source, uint32_t index, Unit *u, Space *space) {
  TemplateUnit *unit = &source->units[index];
  Term type = attribute(u, ROOT, FUNCTION_TYPE),
       dictionaries = attribute(u, ROOT, FUNCTION_ARGUMENT_ATTRIBUTES);
  uint32_t count = unit->argument_count = function_inputs(u->pool, type).count;
  if (kind_of(u->pool, dictionaries) != ATTRIBUTE_ARRAY ||
      term_children(u->pool, dictionaries).count != count)
    return;
  Term *names = NEW_ZEROED(&source->storage, Term, count);
  unit->is_parameter = NEW_ZEROED(&source->storage, bool, count);
  for (uint32_t i = 0; i < count; i++) {
    Term dictionary = term_child(u->pool, dictionaries, i);
    if (kind_of(u->pool, dictionary) != ATTRIBUTE_DICTIONARY ||
        !(names[i] = dictionary_entry(u->pool, dictionary, PARAMETER_ATTRIBUTE)))
      continue;
    if (!entry_block(u, ROOT, 0))
      fail_in_unit(source, index, "a function without a body cannot have parameters");
    declare_parameter(source, index, space, names[i], function_inputs(u->pool, type).at[i]);
    unit->is_parameter[i] = true;
    unit->arguments = names;
  }
  if (!unit->arguments) return;
  unit->bound_form = form_without_parameters(source, u, unit->is_parameter);
  list_add(&source->storage, &source->varying, index);
}

static bool is_entry(SweepTemplate *source, uint32_t index) {
  Unit u = view_unit(source->context, &source->module, index);
  const TemplateUnit *unit = &source->units[index];
  if (!is_function(&u)) return !index;
  bool is_private =
      text_is(term_text(u.pool, root_attribute(source->context, &u, "sym_visibility")), "private");
  return root_attribute(source->context, &u, "gpu.kernel") ||
         (!unit->is_mentioned && (unit->arguments || !is_private));
}

void read_template(SweepTemplate *source, const Buffer *text, const ReadOptions *options, Space *space) {
  Module *module = &source->module;
  source->text = text;
  read_module(source->context, text_span(text->at, text->length), options, module);
  source->units = NEW_ZEROED(&source->storage, TemplateUnit, module->unit_count);
  for (uint32_t i = 0; i < module->unit_count; i++) {
    if (!module->units[i].packed.words) continue;
    Unit u = view_unit(source->context, module, i);
    source->units[i] =
        (TemplateUnit){root_attribute(source->context, &u, "sym_name"), .bound_form = u.form[ROOT]};
    if (is_function(&u)) find_parameters(source, i, &u, space);
  }
  follow_mentions(source);
  for (uint32_t i = 0; i < module->unit_count; i++)
    if (module->units[i].packed.words && is_entry(source, i)) list_add(&source->storage, &source->entries, i);
}

void free_template(SweepTemplate *source) {
  free_module(&source->module);
  destroy_context(source->context);
  arena_free(&source->storage);
  *source = (SweepTemplate){0};
}

static Term make_column(Pool *pool, Arena *scratch, const Parameter *parameter) {
  arena_clear(scratch);
  int64_t *numbers = NEW_ARRAY(scratch, int64_t, (size_t)parameter->count + 1);
  numbers[0] = parameter->stride;
  memcpy(numbers + 1, parameter->values, parameter->count * sizeof *numbers);
  return integers_attribute(pool, pool->i64_type, integers(numbers, parameter->count + 1));
}

Term make_parameter_table(SweepTemplate *source, const Space *space) {
  Pool *pool = &source->context->pool;
  Arena *storage = &source->storage;
  List columns = {0}, table = {0};
  for (uint32_t i = 0; i < space->count; i++)
    list_add(storage, &columns, make_column(pool, &source->context->batch_scratch, &space->parameters[i]));
  for (uint32_t i = 0; i < source->varying.count; i++) {
    const TemplateUnit *unit = &source->units[source->varying.at[i]];
    List binding = {0};
    list_add(storage, &binding,
             view_unit(source->context, &source->module, source->varying.at[i]).form[ROOT]);
    list_add(storage, &binding, unit->bound_form);
    for (uint32_t argument = 0; argument < unit->argument_count; argument++) {
      if (!unit->is_parameter[argument]) continue;
      list_add(storage, &binding, i64_attribute(pool, argument));
      list_add(
          storage, &binding,
          columns.at[find_parameter(space, term_text(pool, unit->arguments[argument])) - space->parameters]);
    }
    list_add(storage, &table, array_attribute(pool, list_span(binding)));
  }
  return array_attribute(pool, list_span(table));
}
