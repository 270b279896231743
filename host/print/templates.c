#include "host/print/templates.h"

void print_form(Printer *p, uint32_t skipped) {
  if (p->form->spelling) {
    print_unknown(p);
  } else if (p->form->opcode == OP_UNKNOWN || p->options.generic) {
    print_generic(p);
  } else {
    print(p, opcode_name(p->form->opcode) + skipped);
    print_format(p);
  }
}

void record_hole(Printer *p, HoleKind hole, uint32_t argument) {
  RESERVE(p->pieces, p->piece_capacity, p->piece_count + 1);
  p->pieces[p->piece_count++] = (Piece){(uint32_t)(p->recorded.length - p->piece_start), hole, argument};
  p->piece_start = p->recorded.length;
}

static void *keep(Printer *p, const void *bytes, size_t size) {
  return memcpy(arena_allocate(&p->context->permanent, size), bytes, size);
}

static void record_text(Printer *p, Template *template_) {
  Buffer *out = p->out;
  bool generic = p->options.generic;
  p->out = &p->recorded;
  p->recorded.length = p->piece_start = p->piece_count = 0;
  p->recording = true;
  p->options.generic = false;
  print_form(p, 0);
  record_hole(p, HOLE_END, 0);
  p->recording = false;
  p->options.generic = generic;
  p->out = out;
  template_->pieces = keep(p, p->pieces, p->piece_count * sizeof(Piece));
  template_->text = keep(p, p->recorded.at, p->recorded.length);
  template_->room = (uint32_t)p->recorded.length + (p->piece_count + 2) * (uint32_t)sizeof(ValueName);
  template_->is_simple = p->form->result_count <= 1;
  for (uint32_t i = 0; i < p->piece_count; i++) template_->is_simple &= p->pieces[i].hole != HOLE_NEWLINE;
}

static uint32_t choose_result_names(Printer *p, ResultName *names) {
  const Signature *signature = p->signature;
  uint32_t count = p->form->result_count ? 1 : 0;
  names[0] = (ResultName){0, NONE};
  for (uint32_t group = signature->operand_groups; group < signature->group_count; group++) {
    Segment results = segment_of(p, group);
    if (!signature->groups[group].names_value || !results.count) continue;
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

const Template *create_template(Printer *p, Term form) {
  const Form *outer_form = p->form;
  const Signature *outer_signature = p->signature;
  p->form = form_at(p->pool, form);
  p->signature = signature_of(p->context, p->form->opcode);
  ResultName names[MAX_GROUPS];
  uint32_t name_count = choose_result_names(p, names);
  Template *template_ =
      arena_allocate_zeroed(&p->context->permanent, sizeof *template_ + name_count * sizeof *names);
  template_->name_count = name_count;
  template_->result_count = p->form->result_count;
  template_->opcode = p->form->opcode;
  copy_bytes(template_->names, names, name_count * sizeof *names);

  const char *name = opcode_name(p->form->opcode), *dot = strchr(name, '.');
  if (dot && !strchr(dot + 1, '.')) {
    template_->dialect = name;
    template_->dialect_length = (uint32_t)(dot - name);
  }
  if (!p->form->region_count && p->form->opcode != OP_UNIT) record_text(p, template_);
  p->form = outer_form;
  p->signature = outer_signature;
  return memo_of(p->context, form)->template_ = template_;
}
