// The properties of an op have no names in bytecode. Their order and their kinds depend on the release that
// wrote them, and cannot be told from the op's row.
#include "host/text/bytecode/decoder.h"
#include "ir/terms/attributes.h"

// Sorted lines of an op, the releases that encode it so, and its properties as `name:kind`.
static const char layouts[] = "\n"
#include "host/text/bytecode/layouts.inc"
    ;

static Text word_at(const char *at) { return text_span(at, strcspn(at, " :\n")); }

static bool lists_release(Text releases, uint32_t release) {
  char digits[] = {(char)('0' + release / 10), (char)('0' + release % 10)};
  return memmem(releases.at, releases.length, digits, sizeof digits);
}

// Gives the space before the first property.
static const char *find_layout(const Decoder *d, Text name) {
  const char *line = layouts + 1, *end = layouts + sizeof layouts - 1;
  while (line < end) {
    const char *middle = line + (end - line) / 2;
    while (middle[-1] != '\n') middle--;
    if (compare_text(word_at(middle), name) < 0)
      line = strchr(middle, '\n') + 1;
    else
      end = middle;
  }
  for (; *line && !compare_text(word_at(line), name); line = strchr(line, '\n') + 1) {
    Text releases = word_at(line + name.length + 1);
    if (lists_release(releases, d->oldest) && lists_release(releases, d->newest))
      return releases.at + releases.length;
  }
  fail_lacking(d, "the properties of", name);
}

// Either a prefix of the sizes, or those that are not zero, each with its place in its low bits.
static void put_segment_sizes(Decoder *d, Bytes *in, size_t count) {
  enum { MOST_PLACE_BITS = 8 };
  uint64_t *sizes = NEW_ZEROED(&d->arena, uint64_t, count), header = take_number(in), given = header >> 1;
  bool is_sparse = given && header & 1;
  size_t bits = is_sparse ? checked_index(take_number(in), MOST_PLACE_BITS + 1) : 0;
  for (uint64_t i = 0; i < given; i++) {
    uint64_t number = take_number(in);
    sizes[checked_index(is_sparse ? number & ((1U << bits) - 1) : i, count)] = number >> bits;
  }
  put(d, "array<i32");
  for (size_t i = 0; i < count; i++) {
    put(d, i ? ", " : ": ");
    put_unsigned(d, sizes[i]);
  }
  put(d, ">");
}

// Gives false if the property is absent.
static bool put_value(Decoder *d, Bytes *in, Text kind) {
  bool has_native_sizes = d->version >= WITH_NATIVE_SIZES;
  if (text_is(kind, "attribute?")) {
    uint64_t number = take_number(in);
    if (!(number & 1)) return false;
    put_text(d, attribute_at(d, number >> 1)->text);
  } else if (text_is(kind, "attribute") || text_is(kind, "old_sizes")) {
    if (*kind.at == 'o' && has_native_sizes) return false;
    put_text(d, attribute_at(d, take_number(in))->text);
  } else if (!strncmp(kind.at, "sizes", strlen("sizes"))) {
    if (!has_native_sizes) return false;
    put_segment_sizes(d, in, strtoul(kind.at + strlen("sizes"), NULL, 10));
  } else if (text_is(kind, "unit") || text_is(kind, "bool")) {
    put(d, !take_byte(in) ? "false" : *kind.at == 'u' ? "unit" : "true");
  } else if (text_is(kind, "overflow")) {
    static const char *const flags[] = {"none", "nsw", "nuw", "nsw, nuw"};
    buffer_format(&d->out, "#llvm.overflow<%s>", flags[checked_index(take_number(in), COUNT_OF(flags))]);
  } else if (text_is(kind, "optional")) {
    put(d, "[");
    if (take_byte(in)) buffer_append_integer(&d->out, (int64_t)take_number(in));
    put(d, "]");
  } else {
    put_unsigned(d, take_number(in));
    put(d, " : ");
    put_text(d, kind);
  }
  return true;
}

static void put_by_layout(Decoder *d, Bytes *in, const char *layout) {
  size_t start = d->out.length;
  for (const char *at = layout; *at == ' ';) {
    Text name = word_at(at + 1), kind = word_at(name.at + name.length + 1);
    size_t before = d->out.length;
    put(d, before == start ? " <{" : ", ");
    put_text(d, name);
    put(d, " = ");
    if (!put_value(d, in, kind)) d->out.length = before;
    at = kind.at + kind.length;
  }
  if (d->out.length > start) put(d, "}>");
}

void put_properties(Decoder *d, OpName *op, uint64_t index) {
  Properties *properties = &d->properties[checked_index(index, d->properties_count)];
  if (properties->op != op) {
    Bytes in = properties->bytes;
    size_t start = d->out.length;
    if (op->is_registered) {
      if (!op->layout) op->layout = find_layout(d, op->name);
      put_by_layout(d, &in, op->layout);
    } else {
      put(d, " <");
      put_text(d, attribute_at(d, take_number(&in))->text);
      put(d, ">");
    }
    if (bytes_left(&in)) fail_lacking(d, "the properties of", op->name);
    properties->op = op;
    properties->text = cut_text(d, start);
  }
  put_text(d, properties->text);
}
