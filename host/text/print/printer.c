// The structure of the text: the module, ops, regions and blocks.
#include "host/text/print/aliases.h"
#include "host/text/print/comments.h"
#include "host/text/print/form_texts.h"
#include "host/text/print/kept_names.h"
#include "host/text/print/resources.h"
#include "host/text/print/value_names.h"

enum { LONGEST_QUOTE = 120 };

static void print_value(Printer *p, Value value) {
  const ValueName *name = name_of(p, value);
  if (UNLIKELY(name->length > SHORT_NAME)) {
    print_text(p, name_text(p, value));
    return;
  }
  memcpy(buffer_reserve(p->out, sizeof *name), name, sizeof *name);
  p->out->length += name->length;
}

static inline void print_indent(Printer *p, uint32_t indent) {
  char *at = buffer_reserve(p->out, indent);
  for (uint32_t done = 0; done < indent; done += COPY_STEP) memset(at + done, ' ', COPY_STEP);
  p->out->length += indent;
}

void print_newline(Printer *p) {
  if (p->recording) {
    record_hole(p, HOLE_NEWLINE, 0);
    return;
  }
  print(p, "\n");
  print_indent(p, p->indent);
}

void print_operand(Printer *p, uint32_t index) {
  if (p->recording)
    record_hole(p, HOLE_USE, index);
  else
    print_value(p, operand(p->unit, p->node, index));
}

// A piece has the flags of a region in its low bits.
enum { REGION_FLAG_BITS = 8 };

// The form texts move when a region has new forms, so this keeps offsets into them.
static void print_form_text(Printer *p, Node op, const FormText *form_text, uint32_t skipped) {
  const Value *values = p->unit->used_value + p->unit->first_operand[op];
  size_t text = (size_t)(form_text_bytes(form_text) - p->form_texts.at);
  for (size_t at = (size_t)((const char *)pieces_of(form_text) - p->form_texts.at);;
       at += sizeof(Piece), skipped = 0) {
    Piece piece = *(const Piece *)(p->form_texts.at + at);
    buffer_append_loosely(p->out, p->form_texts.at + text + skipped, piece.length - skipped);
    text += piece.length;
    switch (piece.hole) {
    case HOLE_END: return;
    case HOLE_USE: print_value(p, values[piece.argument]); break;
    case HOLE_TERM: print_aliased(p, piece.argument); break;
    case HOLE_NEWLINE: print_newline(p); break;
    case HOLE_ARGUMENT: print_argument(p, piece.argument); break;
    case HOLE_REGION:
      print_region(p, piece.argument >> REGION_FLAG_BITS, (int)(piece.argument % (1 << REGION_FLAG_BITS)));
      break;
    }
  }
}

static void print_result_groups(Printer *p, Node op, const FormText *form_text) {
  uint32_t groups = p->options.generic ? 1 : form_text->name_count, count = result_count(p->unit, op);
  for (uint32_t i = 0; i < groups; i++) {
    uint32_t first = form_text->names[i].first,
             size = (i + 1 < groups ? form_text->names[i + 1].first : count) - first;
    print_comma(p, i);
    print_value(p, result(p->unit, op, first));
    if (size == 1) continue;
    p->out->length -= strlen("#0");
    print(p, ":");
    print_integer(p, size);
  }
}

static void print_unit(Printer *p, uint32_t index);

// Makes the op the one being printed, which its regions and its directives need.
static void enter_and_print(Printer *p, Node op, const FormText *form_text, uint32_t skipped) {
  const Form *outer_form = p->form;
  const Signature *outer_signature = p->signature;
  Node outer_node = p->node;
  Arena mark = p->scratch;
  p->form = form_of(p->unit, p->node = op);
  p->signature = signature_of(p->context, p->form->opcode);
  p->last_region.op = NONE;
  if (UNLIKELY(p->options.locations)) number_location(p, op);
  if (form_text->piece_count && !p->options.generic && !p->options.locations)
    print_form_text(p, op, form_text, skipped);
  else
    print_form(p, skipped);
  arena_rewind(&p->scratch, &mark);
  p->form = outer_form;
  p->signature = outer_signature;
  p->node = outer_node;
}

// How much of its name an op leaves out.
static inline uint32_t default_dialect_length(const Printer *p, const FormText *form_text) {
  Text dialect = p->default_dialect;
  if (!dialect.length || memcmp(&form_text->dialect, dialect.at, sizeof form_text->dialect) != 0) return 0;
  const char *name = opcode_name(form_text->opcode);
  return name[dialect.length] == '.' && !compare_text(dialect, text_span(name, dialect.length))
             ? dialect.length + 1
             : 0;
}

static void print_op(Printer *p, Node op) {
  Unit *u = p->unit;
  const Form *form = form_of(u, op);
  if (UNLIKELY(form->opcode == OP_UNIT)) {
    print_unit(p, nested_unit(u, op));
    return;
  }
  const FormText *form_text = form_text_of(p, u->form[op]);
  if (UNLIKELY(p->options.source.at)) note_line(p, op, LINE_OF_OP);
  print_indent(p, p->indent);
  if (form->result_count) {
    LIKELY(form->result_count == 1) ? print_value(p, result(u, op, 0))
                                    : print_result_groups(p, op, form_text);
    print(p, " = ");
  }
  uint32_t skipped = default_dialect_length(p, form_text);
  if (LIKELY(form_text->piece_count && !form->region_count && !p->options.generic))
    print_form_text(p, op, form_text, skipped);
  else
    enter_and_print(p, op, form_text, skipped);
  if (UNLIKELY(p->options.locations)) print_location(p, op);
  print(p, "\n");
}

// The columns that simple ops are printed from. Stores of characters would make the compiler load them anew.
typedef struct {
  const ValueName *names;
  const Value *first_result, *used_value;
  const Use *first_operand;
  size_t indent;
} SimpleColumns;

// What print_op does for most ops, at `to` in the output. Gives the end, or NULL if a name is long.
static inline char *print_simple_op(Printer *p, const SimpleColumns *columns, Node op,
                                    const FormText *form_text, char *to) {
  prefetch_beyond(to);
  memset(to, ' ', COPY_STEP);
  if (UNLIKELY(columns->indent > COPY_STEP)) memset(to, ' ', columns->indent);
  to += columns->indent;
  if (form_text->result_count) {
    const ValueName *name = &columns->names[columns->first_result[op]];
    if (UNLIKELY(name->length > SHORT_NAME)) return NULL;
    size_t length = name->length;
    to = (char *)memcpy((char *)memcpy(to, name, sizeof *name) + length, " = ", 4) + 3;
  }
  const Value *values = columns->used_value + columns->first_operand[op];
  const Piece *piece = pieces_of(form_text);
  const char *text = form_text_bytes(form_text);
  size_t length = piece->length, skipped = default_dialect_length(p, form_text);
  for (text += skipped, length -= skipped;; text += length, length = (++piece)->length) {
    to = copy_loosely(to, text, length);
    if (LIKELY(piece->hole == HOLE_USE)) {
      const ValueName *name = &columns->names[values[piece->argument]];
      size_t name_length = name->length;
      if (UNLIKELY(name_length > SHORT_NAME)) return NULL;
      to = (char *)memcpy(to, name, sizeof *name) + name_length;
    } else if (LIKELY(piece->hole == HOLE_END)) {
      *to = '\n';
      return to + 1;
    } else {
      size_t start = p->out->length;
      p->out->length = (size_t)(to - p->out->at);
      print_aliased(p, piece->argument);
      to = buffer_reserve(p->out, form_text->room);
      p->out->length = start;
    }
  }
}

// Prints ops for as long as they are simple, and gives the first that is not, or NONE. `last` follows behind.
static Node print_simple_ops(Printer *p, Node op, Node *last, Opcode implicit) {
  const Unit *u = p->unit;
  const SimpleColumns columns = {name_of(p, NONE), u->first_result, u->used_value, u->first_operand,
                                 p->indent};
  const Term *forms = u->form;
  const Node *next = u->next;
  Buffer *out = p->out;
  for (; op; *last = op, op = next[op]) {
    const FormText *form_text = form_text_of(p, forms[op]);
    if (UNLIKELY(!form_text->is_simple || form_text->opcode == implicit)) break;
    char *end =
        print_simple_op(p, &columns, op, form_text, buffer_reserve(out, columns.indent + form_text->room));
    if (UNLIKELY(!end)) break;
    out->length = (size_t)(end - out->at);
  }
  return op;
}

static void print_unit(Printer *p, uint32_t index) {
  Unit view = view_unit(p->context, p->module, index), *outer = p->unit;
  uint32_t outer_first = p->first_name;
  p->first_name = p->name_count;
  p->name_count += view.value_count;
  RESERVE(p->names, p->name_capacity, p->name_count);
  p->unit = &view;
  const KeptNames *outer_kept = p->kept_names;
  Arena mark = p->scratch;
  p->kept_names = find_kept_names(p, &view);
  prefetch_form_texts(p, &view);
  print_op(p, ROOT);
  arena_rewind(&p->scratch, &mark);
  p->kept_names = outer_kept;
  p->unit = outer;
  p->name_count = p->first_name;
  p->first_name = outer_first;
}

// The blocks that branch to each block of a region, in order: those of block i are `from[starts[i]]` onwards.
typedef struct {
  uint32_t *starts;
  Node *from;
} Predecessors;

static uint32_t block_number(const Printer *p, Value label) {
  uint32_t number = 0;
  Text name = name_text(p, label);
  for (uint32_t i = strlen("^bb"); i < name.length; i++) number = number * 10 + (uint32_t)(name.at[i] - '0');
  return number;
}

static Predecessors find_predecessors(Printer *p, Node region) {
  Unit *u = p->unit;
  List edges = {0};
  uint32_t blocks = 0;
  FOR_CHILDREN (u, block, region) {
    Node last = u->first_child[block];
    while (u->next[last]) last = u->next[last];
    for (uint32_t i = 0; i < successor_count(u, last); i++) {
      list_add(&p->scratch, &edges, block);
      list_add(&p->scratch, &edges, block_number(p, operand(u, last, operand_count(u, last) + i)));
    }
    blocks++;
  }
  Predecessors all = {NEW_ZEROED(&p->scratch, uint32_t, blocks + 2),
                      NEW_ARRAY(&p->scratch, Node, edges.count / 2)};
  for (uint32_t i = 0; i < edges.count; i += 2) all.starts[edges.at[i + 1] + 2]++;
  for (uint32_t i = 2; i < blocks + 2; i++) all.starts[i] += all.starts[i - 1];
  for (uint32_t i = 0; i < edges.count; i += 2) all.from[all.starts[edges.at[i + 1] + 1]++] = edges.at[i];
  return all;
}

static void print_predecessors(Printer *p, Span blocks) {
  print(p, "  // ");
  if (blocks.count > 1) print_integer(p, blocks.count);
  print(p, blocks.count > 1 ? " preds: " : blocks.count ? "pred: " : "no predecessors");
  for (uint32_t i = 0; i < blocks.count; i++) {
    print_comma(p, i);
    print_value(p, label_of(p->unit, blocks.at[i]));
  }
}

static void print_block_header(Printer *p, Node block) {
  const Unit *u = p->unit;
  if (p->options.source.at) note_line(p, block, LINE_OF_LABEL);
  print_indent(p, p->indent);
  print_value(p, label_of(u, block));
  for (uint32_t i = 0; i < result_count(u, block); i++) {
    print(p, i ? ", " : "(");
    print_value(p, result(u, block, i));
    print(p, ": ");
    print_type(p, result_type(u, block, i));
    print_argument_location(p, block, i);
  }
  print(p, result_count(u, block) ? "):" : ":");
}

static bool is_implicit(const Printer *p, Node op, Opcode terminator) {
  const Form *form = form_of(p->unit, op);
  return form->opcode == terminator && !form->operand_count && !form->extra &&
         !(form->traits & FOREIGN && form->attribute_count);
}

static void print_ops(Printer *p, Node block, Opcode implicit) {
  const Unit *u = p->unit;
  bool is_plain = !p->options.generic && !p->options.locations;
  for (Node op = u->first_child[block], last = NONE; op; last = op, op = u->next[op]) {
    if (is_plain && !(op = print_simple_ops(p, op, &last, implicit))) break;
    if (!u->next[op] && is_implicit(p, op, implicit)) break;
    if (UNLIKELY(p->context->has_unclear_ops)) separate_ops(p, block, last, op);
    print_op(p, op);
    if (UNLIKELY(p->options.generic)) end_before_generic_op(p, op, u->next[op]);
    if (UNLIKELY(p->context->has_unclear_ops)) separate_ops(p, block, op, u->next[op]);
  }
}

void print_region(Printer *p, uint32_t index, int flags) {
  if (p->recording) {
    record_hole(p, HOLE_REGION, index << REGION_FLAG_BITS | (uint32_t)flags);
    return;
  }
  Unit *u = p->unit;
  bool follows = index && p->last_region.op == p->node && p->last_region.index + 1 == index;
  Node region = follows ? u->next[p->last_region.region] : region_of(u, p->node, index),
       entry = u->first_child[region];
  Opcode implicit = flags & PRINT_TERMINATOR ? OP_ABSENT : region_rule(p->signature, index).terminator;
  Text outer_dialect = p->default_dialect;
  const char *dialect = p->signature->hooks->default_dialect;
  NameMark mark = mark_names(p);
  p->default_dialect = dialect ? text_of(dialect) : (Text){0};
  name_region(p, region);
  Predecessors predecessors = u->next[entry] ? find_predecessors(p, region) : (Predecessors){0};

  print(p, "{\n");
  uint32_t number = 0;
  FOR_CHILDREN (u, block, region) {
    if (number || flags & PRINT_LABEL || (flags & PRINT_ENTRY_ARGUMENTS && result_count(u, block)) ||
        (flags & PRINT_EMPTY_ENTRY && !u->first_child[block])) {
      print_block_header(p, block);
      if (number)
        print_predecessors(p, span(predecessors.from + predecessors.starts[number],
                                   predecessors.starts[number + 1] - predecessors.starts[number]));
      print(p, "\n");
    }
    p->indent += 2;
    print_ops(p, block, implicit);
    p->indent -= 2;
    number++;
  }
  if (UNLIKELY(p->options.source.at)) note_line(p, region, LINE_OF_BRACE);
  print_indent(p, p->indent);
  print(p, "}");
  release_names(p, mark);
  p->default_dialect = outer_dialect;
  p->last_region = (PrintedRegion){p->node, region, index};
}

void begin_printing(Printer *p, const Module *module, Buffer *out) {
  release_names(p, (NameMark){0});
  arena_clear(&p->scratch);
  p->module = module;
  p->out = out;
  p->out_with_holes = NULL;
  p->recording = p->has_vscale = false;
  p->indent = p->first_name = p->name_count = p->borrowed.count = p->header_names.count = 0;
  p->noted_lines.length = 0;
  p->unconverted = NONE;
  p->default_dialect = text_of("builtin");
}

static void print_hole_terms(Printer *p) {
  Span terms = p->options.hole_terms;
  for (uint32_t i = 0; i <= terms.count; i++) {
    p->options.hole_ends[i] = p->out->length;
    if (i < terms.count) print_aliased(p, terms.at[i]);
  }
}

Term print_module(Context *context, const Module *module, const PrintOptions *options, Buffer *out) {
  Printer *p = context->printer;
  size_t start = out->length;
  p->options = *options;
  for (bool again = false;; again = true) {
    out->length = start;
    begin_printing(p, module, out);
    if (options->leaves_holes) {
      p->out_with_holes = out;
      print_unit(p, 0);
      return p->unconverted;
    }
    begin_aliases(p, again);
    options->hole_ends ? print_hole_terms(p) : print_unit(p, 0);
    insert_alias_definitions(p, start);
    if (again || !needs_other_names(p)) break;
  }
  for (uint32_t i = 0; options->hole_ends && i <= options->hole_terms.count; i++)
    options->hole_ends[i] += p->definitions.length;
  if (!options->local_scope || module->resources.length) print(p, "\n");
  if (module->resources.length) append_used_resources(out, start, module->resources, &p->scratch);
  if (options->source.at) restore_comments(p, start, p->definitions.length);
  return p->unconverted;
}

const char *quote_term(Context *context, Arena *scratch, Term term) {
  Printer *p = context->printer;
  if (term_header(p->pool, term)->weight > 1 << 16) return "a very large one";
  p->definitions.length = 0;
  begin_printing(p, NULL, &p->definitions);
  print(p, "'");
  print_attribute(p, term);
  if (p->out->length > LONGEST_QUOTE) {
    p->out->length = LONGEST_QUOTE;
    print(p, "...");
  }
  buffer_append(p->out, "'", 2);
  return memcpy(arena_allocate(scratch, p->out->length), p->out->at, p->out->length);
}

void create_printer(Context *context) {
  Printer *p = context->printer = allocate_zeroed(1, sizeof *p);
  p->context = context;
  p->pool = &context->pool;
}

void destroy_printer(Printer *p) {
  if (!p) return;
  Buffer *buffers[] = {&p->recorded,   &p->name_text,   &p->hint,    &p->definitions,
                       &p->form_texts, &p->noted_lines, &p->comments};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
  arena_free(&p->scratch);
  free(p->pieces);
  free(p->names);
  free(p->hints_in_use);
  free(p->aliases);
  free(p);
}
