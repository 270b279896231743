#include <stdarg.h>
#include <stdio.h>

#include "host/sweep/template.h"
#include "ir/passes/parameters.h"

void fail_in_unit(const Instance *instance, uint32_t unit, const char *format, ...) {
  char message[sizeof((Failure){0}).message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  fail(FAILURE_INPUT, instance->text + instance->module.units[unit].position, "%s", message);
}

static int root_slot(const Instance *instance, uint32_t unit, const char *name) {
  const Pool *pool = &instance->context->pool;
  return slot_named(pool, signature_of(instance->context, form_at(pool, instance->units[unit].form)->opcode),
                    text_of(name));
}

static Term root_attribute(const Instance *instance, uint32_t unit, const char *name) {
  int slot = root_slot(instance, unit, name);
  return slot < 0
             ? NONE
             : form_attribute(form_at(&instance->context->pool, instance->units[unit].form), (uint32_t)slot);
}

// Of any dialect, if its row tells the signature as that of func.func does.
static bool is_function(const Instance *instance, uint32_t unit) {
  return kind_of(&instance->context->pool, root_attribute(instance, unit, "function_type")) ==
             TYPE_FUNCTION &&
         root_slot(instance, unit, "arg_attrs") >= 0;
}

Span argument_types(const Instance *instance, uint32_t unit) {
  return function_inputs(&instance->context->pool, root_attribute(instance, unit, "function_type"));
}

Term form_without_arguments(Instance *instance, uint32_t unit, const bool *is_dropped) {
  Pool *pool = &instance->context->pool;
  Arena *storage = &instance->storage;
  FormParts parts = parts_of_form(pool, instance->units[unit].form);
  Term *type = &parts.attributes[root_slot(instance, unit, "function_type")],
       *slot = &parts.attributes[root_slot(instance, unit, "arg_attrs")];
  Term inputs = array_without(pool, storage, array_attribute(pool, function_inputs(pool, *type)), is_dropped),
       dictionaries = array_without(pool, storage, *slot, is_dropped);
  *type = function_type(pool, storage, term_children(pool, inputs), function_results(pool, *type));
  *slot = NONE;
  for (uint32_t i = 0; i < term_children(pool, dictionaries).count; i++)
    if (term_children(pool, term_child(pool, dictionaries, i)).count) *slot = dictionaries;
  return intern_form(pool, storage, &parts);
}

// Several arguments may be one parameter, and then each value has to fit all their types.
bool narrow_parameter(Parameter *parameter, const Pool *pool, Term type, const char *type_name) {
  ValueKind kind = is_float(pool, type) ? VALUE_FLOAT : type == pool->i1_type ? VALUE_BOOL : VALUE_INTEGER;
  if (parameter->kind && parameter->kind != kind) return false;
  parameter->kind = kind;
  if (kind == VALUE_FLOAT) parameter->float_formats |= 1U << float_format_of(pool, type);
  if (bit_width(pool, type) > parameter->width) return true;
  parameter->is_index |= type == pool->index_type;
  parameter->is_index &= bit_width(pool, type) == 64;
  parameter->width = bit_width(pool, type);
  parameter->type_name = type_name;
  return true;
}

void declare_arguments(Instance *instance, Space *space) {
  for (uint32_t varying = 0; varying < instance->varying.count; varying++) {
    uint32_t index = instance->varying.at[varying];
    const TemplateUnit *unit = &instance->units[index];
    for (uint32_t i = 0; i < unit->argument_count; i++) {
      if (!unit->is_parameter[i]) continue;
      Term type = argument_types(instance, index).at[i];
      const char *type_name =
          keep_text(space, text_of(quote_term(instance->context, &instance->storage, type)));
      Parameter *parameter =
          declare_parameter(space, term_text(&instance->context->pool, unit->arguments[i]));
      if (!narrow_parameter(parameter, &instance->context->pool, type, type_name))
        fail_in_unit(instance, index, "the parameter '%s' cannot be both %s and %s", parameter->name,
                     parameter->type_name, type_name);
    }
  }
}

static void check_marked_argument(Instance *instance, uint32_t unit, Term name, Term type) {
  const Pool *pool = &instance->context->pool;
  Text text = term_text(pool, name);
  if (kind_of(pool, name) != ATTRIBUTE_STRING || !text.length || memchr(text.at, 0, text.length))
    fail_in_unit(instance, unit, "'" PARAMETER_ATTRIBUTE "' needs the parameter's name, as a string");
  if (!is_float(pool, type) && type != pool->index_type &&
      (!is_integer(pool, type) || signedness_of(pool, type) != SIGNLESS))
    fail_in_unit(instance, unit,
                 "the parameter '%.*s' is %s, and must be a signless integer, an index or a float",
                 (int)text.length, text.at, quote_term(instance->context, &instance->storage, type));
  Unit u = view_unit(instance->context, &instance->module, unit);
  if (!entry_block(&u, ROOT, 0))
    fail_in_unit(instance, unit, "a function without a body cannot have parameters");
}

static void find_parameters(Instance *instance, uint32_t index) {
  const Pool *pool = &instance->context->pool;
  TemplateUnit *unit = &instance->units[index];
  Term dictionaries = root_attribute(instance, index, "arg_attrs");
  uint32_t count = unit->argument_count = argument_types(instance, index).count;
  if (kind_of(pool, dictionaries) != ATTRIBUTE_ARRAY || term_children(pool, dictionaries).count != count)
    return;
  Term *names = NEW_ZEROED(&instance->storage, Term, count);
  unit->is_parameter = NEW_ZEROED(&instance->storage, bool, count);
  for (uint32_t i = 0; i < count; i++) {
    Term dictionary = term_child(pool, dictionaries, i);
    if (kind_of(pool, dictionary) != ATTRIBUTE_DICTIONARY ||
        !(names[i] = dictionary_entry(pool, dictionary, PARAMETER_ATTRIBUTE)))
      continue;
    check_marked_argument(instance, index, names[i], argument_types(instance, index).at[i]);
    unit->is_parameter[i] = true;
    unit->arguments = names;
  }
  if (unit->arguments) list_add(&instance->storage, &instance->varying, index);
}

// A private function without parameters runs by itself only if no other function does.
static void find_entries(Instance *instance) {
  list_add(&instance->storage, &instance->entries, 0);
  for (int takes_private = 0; takes_private < 2 && instance->entries.count == 1; takes_private++)
    for (uint32_t i = 1; i < instance->module.unit_count; i++) {
      TemplateUnit *unit = &instance->units[i];
      if (!unit->form || !is_function(instance, i)) continue;
      bool is_private = instance->graph.is_private[i], is_kernel = root_attribute(instance, i, "gpu.kernel");
      if (is_kernel || (!unit->is_mentioned && (unit->arguments || !is_private || takes_private)))
        list_add(&instance->storage, &instance->entries, i);
      unit->is_helper = is_private && !is_kernel && unit->is_mentioned && !unit->is_pinned;
      instance->has_helpers |= unit->is_helper;
    }
}

void read_instance(Instance *instance, const Buffer *text, const ReadOptions *options) {
  Module *module = &instance->module;
  instance->text = text->at;
  read_module(instance->context, text_span(text->at, text->length), options, module);
  instance->units = NEW_ZEROED(&instance->storage, TemplateUnit, module->unit_count);
  instance->graph = begin_call_graph(instance->context, module, &instance->storage);
  for (uint32_t i = 0; i < module->unit_count; i++) {
    if (!module->units[i].packed.words) continue;
    instance->units[i].form = root_form(&module->units[i].packed);
    if (i) add_to_call_graph(&instance->graph, i, instance->units[i].form);
    if (is_function(instance, i)) find_parameters(instance, i);
  }
  follow_mentions(instance);
  find_entries(instance);
}

void free_instance(Instance *instance) {
  free_module(&instance->module);
  free(instance->seen_terms.slots);
  arena_free(&instance->storage);
  *instance = (Instance){0};
}
