#include "host/text/print/form_texts.h"

#include <stdio.h>

#include "host/text/print/releases.h"

void note_unconverted(Printer *p, const char *reason) {
  if (p->unconverted) return;
  char message[256];
  Text name = form_name(p->pool, p->form);
  snprintf(message, sizeof message, "'%.*s' stays in custom syntax, since %s", (int)MINIMUM(name.length, 100),
           name.at, reason ? reason : "it fits no row that gives its types; --dialect can load one");
  p->unconverted = string_attribute(p->pool, text_of(message));
}

void print_form(Printer *p, uint32_t skipped) {
  if (p->form->spelling) {
    print_unknown(p);
  } else if ((p->options.generic && !(p->form->header.detail & STYLE_IMPLICIT_BODY) &&
              respell_for_release(p)) ||
             !choose_syntax(p)) {
    print_generic(p);
  } else {
    if (p->options.generic) note_unconverted(p, NULL);
    print(p, p->signature->name + skipped);
    print_format(p);
  }
}

void record_hole(Printer *p, HoleKind hole, uint32_t argument) {
  RESERVE(p->pieces, p->piece_capacity, p->piece_count + 1);
  p->pieces[p->piece_count++] = (Piece){(uint32_t)(p->recorded.length - p->piece_start), hole, argument};
  p->piece_start = p->recorded.length;
}

static void record_text(Printer *p) {
  Buffer *out = p->out;
  bool generic = p->options.generic, locations = p->options.locations;
  Node node = p->node;
  p->node = NONE;
  p->out = &p->recorded;
  p->recording = true;
  p->options.generic = p->options.locations = false;
  print_form(p, 0);
  record_hole(p, HOLE_END, 0);
  p->recording = false;
  p->options.generic = generic;
  p->options.locations = locations;
  p->node = node;
  p->out = out;
}

static uint32_t choose_result_names(Printer *p, ResultName *names) {
  const Signature *signature = p->signature;
  uint32_t count = p->form->result_count ? 1 : 0;
  names[0] = (ResultName){0, NONE};
  for (uint32_t group = signature->operand_groups; group < signature->group_count; group++) {
    Segment results = segment_of(p, group);
    if (!signature->groups[group].names_value || !results.count || p->form->header.detail & STYLE_GENERIC)
      continue;
    count += results.first > 0;
    names[count - 1] = (ResultName){results.first, string_attribute(p->pool, signature->groups[group].name)};
  }
  if (count && signature->hooks->name_result) {
    Buffer *out = p->out;
    p->out = &p->hint;
    p->hint.length = 0;
    signature->hooks->name_result(p);
    p->out = out;
    if (p->hint.length) names[0].hint = string_attribute(p->pool, text_span(p->hint.at, p->hint.length));
  }
  return count;
}

static bool is_simple(const Printer *p) {
  for (uint32_t i = 0; i < p->piece_count; i++)
    if (p->pieces[i].hole >= HOLE_NEWLINE) return false;
  return p->piece_count && p->form->result_count <= 1 && !may_run_together(p->pool, p->form);
}

static const FormText *link_form_text(Printer *p, Term form, size_t place) {
  ((TermHeader *)(p->pool->words + form))->memo = (uint32_t)place;
  return (const FormText *)(p->form_texts.at + place * 4);
}

static const FormText *store_form_text(Printer *p, Term form, const ResultName *names, uint32_t name_count) {
  FormText head = {.piece_count = p->piece_count,
                   .room = (uint32_t)p->recorded.length + (p->piece_count + 2) * (uint32_t)sizeof(ValueName),
                   .result_count = p->form->result_count,
                   .opcode = p->form->opcode,
                   .name_count = (uint8_t)name_count,
                   .is_simple = is_simple(p),
                   .is_numbered = p->form->result_count == 1 && !names[0].hint};
  const char *name = opcode_name(p->form->opcode), *dot = strchr(name, '.');
  if (dot && dot - name >= (long)sizeof head.dialect && !strchr(dot + 1, '.'))
    memcpy(&head.dialect, name, sizeof head.dialect);
  Buffer *all = &p->form_texts;
  size_t place = all->length / 4 + 1;
  if (place > UINT32_MAX) fail(FAILURE_MEMORY, NULL, "out of memory: the texts of the ops exceed 16 GB");
  buffer_reserve(all, 4);
  all->length = place * 4;
  buffer_append(all, &head, sizeof head);
  buffer_append(all, names, name_count * sizeof *names);
  buffer_append(all, p->pieces, p->piece_count * sizeof *p->pieces);
  buffer_append(all, p->recorded.at, p->recorded.length);
  if (p->form->opcode == OP_UNIT) p->stub_place = (uint32_t)place;
  return link_form_text(p, form, place);
}

const FormText *create_form_text(Printer *p, Term form) {
  if (p->stub_place && form_at(p->pool, form)->opcode == OP_UNIT)
    return link_form_text(p, form, p->stub_place);
  const Form *outer_form = p->form;
  const Signature *outer_signature = p->signature;
  p->form = form_at(p->pool, form);
  p->signature = signature_of(p->context, p->form->opcode);
  ResultName names[MAX_GROUPS];
  uint32_t name_count = choose_result_names(p, names);
  p->recorded.length = p->piece_start = p->piece_count = 0;
  if (p->form->region_count ? p->signature->hooks->has_fixed_text : p->form->opcode != OP_UNIT)
    record_text(p);
  const FormText *form_text = store_form_text(p, form, names, name_count);
  p->form = outer_form;
  p->signature = outer_signature;
  return form_text;
}

void prefetch_form_texts(Printer *p, const Unit *u) {
  enum { AHEAD = 16, LEAST = 64, MOST = 4096 };
  if (u->node_count < LEAST) return;
  uint32_t count = MINIMUM(u->node_count, MOST);
  for (Node node = ROOT; node < MINIMUM(count, AHEAD); node++)
    __builtin_prefetch(&term_header(u->pool, u->form[node])->memo);
  for (Node node = ROOT; node < count && p->form_texts.at; node++) {
    __builtin_prefetch(&term_header(u->pool, u->form[MINIMUM(node + AHEAD, count - 1)])->memo);
    const char *form_text = p->form_texts.at + (size_t)term_header(u->pool, u->form[node])->memo * 4;
    __builtin_prefetch(form_text);
    __builtin_prefetch(form_text + 64);
  }
}
