#include "host/text/syntax/manifests.h"

#include "host/support/failure.h"
#include "host/support/memory.h"
#include "ir/terms/attributes.h"

// The entries of all the shipped manifests, sorted, so that they are searched where they lie.
static const char shipped[] =
#include "shipped_manifests.inc"
    ;

typedef struct {
  Text name;
  OpDescription description;
  uint32_t sequence;
} Entry;

struct Manifests {
  Entry *entries; // By name, and then latest first.
  uint32_t count, capacity;
  Arena text;
};

// A word replaces the cautious assumptions in `answers` with what it `gives`.
static const struct {
  const char *word;
  Traits gives, answers;
} trait_words[] = {
    {"pure", PURE, ANY_EFFECT},
    {"reads", READS, ANY_EFFECT},
    {"writes", WRITES, ANY_EFFECT},
    {"allocates", ALLOCATES, ANY_EFFECT},
    {"frees", FREES, ANY_EFFECT},
    {"recursive", EFFECTS_OF_BODY, ANY_EFFECT},
    {"constant", CONSTANT, ANY_EFFECT},
    {"commutative", COMMUTATIVE, 0},
    {"terminator", TERMINATOR, 0},
    {"symbol", SYMBOL, 0},
    {"isolated", ISOLATED, MAY_BE_ISOLATED | GRAPH_REGIONS},
    {"standalone", ISOLATED | SYMBOL | UNIT, MAY_BE_ISOLATED | GRAPH_REGIONS},
    {"captures", 0, MAY_BE_ISOLATED | GRAPH_REGIONS},
    {"hoists", 0, MAY_BE_ISOLATED | GRAPH_REGIONS | HOLDS_CONSTANTS},
    {"graph", GRAPH_REGIONS, 0},
    {"affine_scope", AFFINE_SCOPE, 0},
    {"allocation_scope", ALLOCATION_SCOPE, 0},
};

static const char dialect_setting[] = "default_dialect=";

static bool is_blank(char character) { return character == ' ' || character == '\t'; }

// Takes the next word of a line. It is empty at the line's end, and at a comment.
static Text take_word(Text *line) {
  const char *at = line->at, *end = at + line->length;
  while (at < end && is_blank(*at)) at++;
  const char *start = at;
  while (at < end && !is_blank(*at) && *at != '#') at++;
  *line = text_span(at, (size_t)(end - at));
  return text_span(start, (size_t)(at - start));
}

static Text line_at(const char *at, const char *end) {
  const char *stop = at;
  while (stop < end && *stop != '\n' && *stop != '\r') stop++;
  return text_span(at, (size_t)(stop - at));
}

static _Noreturn void fail_word(Text word, const char *problem) {
  fail(FAILURE_INPUT, word.at, "'%.*s' %s", (int)MINIMUM(word.length, 80), word.at, problem);
}

static size_t find_trait_word(Text word) {
  for (size_t i = 0; i < COUNT_OF(trait_words); i++)
    if (text_is(word, trait_words[i].word)) return i;
  fail_word(word, "is not a trait; expected pure, reads, writes, allocates, frees, recursive, constant, "
                  "commutative, terminator, symbol, isolated, standalone, captures, hoists, graph, "
                  "affine_scope, allocation_scope or default_dialect=NAME");
}

static OpDescription parse_traits(Text line) {
  OpDescription description = {0};
  Traits assumed = UNKNOWN_TRAITS & ~(Traits)MAY_BE_TERMINATOR;
  bool is_pure = false, captures = false;
  for (Text word = take_word(&line); word.length; word = take_word(&line)) {
    size_t prefix = strlen(dialect_setting);
    if (word.length > prefix && !memcmp(word.at, dialect_setting, prefix)) {
      description.default_dialect = text_span(word.at + prefix, word.length - prefix);
      continue;
    }
    size_t row = find_trait_word(word);
    description.traits |= trait_words[row].gives;
    assumed &= ~trait_words[row].answers;
    is_pure |= text_is(word, "pure") || text_is(word, "constant");
    captures |= text_is(word, "captures") || text_is(word, "hoists");
    if ((is_pure && description.traits & (ANY_EFFECT | EFFECTS_OF_BODY)) ||
        (captures && description.traits & ISOLATED))
      fail_word(word, "contradicts an earlier trait");
  }
  description.traits |= assumed;
  return description;
}

static void check_op_name(Text name) {
  bool is_valid = *name.at != '.' && name.at[name.length - 1] != '.' && memchr(name.at, '.', name.length);
  for (uint32_t i = 0; i < name.length; i++) {
    char character = name.at[i];
    is_valid &= ((character | 32) >= 'a' && (character | 32) <= 'z') ||
                (character >= '0' && character <= '9') || character == '_' || character == '.' ||
                character == '$' || character == '-';
  }
  if (!is_valid) fail_word(name, "is not the name of an op, such as 'dialect.name'");
}

// Only checks the text if `manifests` is NULL.
static void read_entries(Manifests *manifests, Text text) {
  for (size_t offset = 0; offset < text.length;) {
    Text line = line_at(text.at + offset, text.at + text.length);
    offset += (size_t)line.length + 1;
    Text name = take_word(&line);
    if (!name.length) continue;
    check_op_name(name);
    OpDescription description = parse_traits(line);
    if (!manifests) continue;
    RESERVE(manifests->entries, manifests->capacity, manifests->count + 1);
    manifests->entries[manifests->count] = (Entry){name, description, manifests->count};
    manifests->count++;
  }
}

static int compare_manifest_entries(const void *a, const void *b) {
  const Entry *left = a, *right = b;
  int order = compare_text(left->name, right->name);
  return order ? order : left->sequence > right->sequence ? -1 : 1;
}

void add_manifest(Manifests **manifests, Text text) {
  read_entries(NULL, text);
  if (!*manifests) *manifests = allocate_zeroed(1, sizeof **manifests);
  Manifests *all = *manifests;
  char *copy = NEW_ARRAY(&all->text, char, text.length);
  copy_bytes(copy, text.at, text.length);
  read_entries(all, text_span(copy, text.length));
  if (all->count) qsort(all->entries, all->count, sizeof *all->entries, compare_manifest_entries);
}

void destroy_manifests(Manifests *manifests) {
  if (!manifests) return;
  free(manifests->entries);
  arena_free(&manifests->text);
  free(manifests);
}

static bool find_loaded(const Manifests *manifests, Text name, OpDescription *description) {
  uint32_t low = 0, high = manifests->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (compare_text(manifests->entries[middle].name, name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == manifests->count || compare_text(manifests->entries[low].name, name)) return false;
  *description = manifests->entries[low].description;
  return true;
}

static bool find_shipped(Text name, OpDescription *description) {
  for (const char *low = shipped, *high = shipped + sizeof shipped - 1; low < high;) {
    const char *start = low + (high - low) / 2;
    while (start > low && start[-1] != '\n') start--;
    Text line = line_at(start, high), rest = line;
    int order = compare_text(take_word(&rest), name);
    if (!order) {
      *description = parse_traits(rest);
      return true;
    }
    if (order < 0)
      low = line.at + line.length + 1;
    else
      high = start;
  }
  return false;
}

bool find_description(const Manifests *manifests, Text name, OpDescription *description) {
  return (manifests && find_loaded(manifests, name, description)) || find_shipped(name, description);
}
