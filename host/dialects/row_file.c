// Reads a file of rows into a table. The program that embeds the shipped rows uses this too.
//
// The table keeps a copy of the file, in which each string ends where it lies.
#include <ctype.h>

#include "host/support/failure.h"
#include "host/support/memory.h"
#include "host/text/rows.h"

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
    {"convergent", READS | CONVERGENT, ANY_EFFECT},
    {"recursive", EFFECTS_OF_BODY, ANY_EFFECT},
    {"constant", CONSTANT, ANY_EFFECT},
    {"literal", CONSTANT | LITERAL, ANY_EFFECT},
    {"on_memrefs", EFFECTS_ON_MEMREFS, 0},
    {"commutative", COMMUTATIVE, 0},
    {"elementwise", ELEMENTWISE, 0},
    {"terminator", TERMINATOR, 0},
    {"symbol", SYMBOL, 0},
    {"isolated", ISOLATED, MAY_BE_ISOLATED | GRAPH_REGIONS},
    {"standalone", ISOLATED | SYMBOL | UNIT, MAY_BE_ISOLATED | GRAPH_REGIONS},
    {"captures", 0, MAY_BE_ISOLATED | GRAPH_REGIONS},
    {"hoists", 0, MAY_BE_ISOLATED | GRAPH_REGIONS | HOLDS_CONSTANTS},
    {"may_be_isolated", 0, GRAPH_REGIONS},
    {"graph", GRAPH_REGIONS, 0},
    {"no_terminator", NO_TERMINATOR, 0},
    {"affine_scope", AFFINE_SCOPE, 0},
    {"allocation_scope", ALLOCATION_SCOPE, 0},
};

// What a file says about an op at one place. It is a row, or changes those that came before.
typedef struct {
  OpRow row;
  bool has_traits, has_settings;
  bool is_strict, adds; // `strict` and `also`.
} Entry;

typedef struct {
  Text file;
  const RowTable *earlier;
  RowTable *table;
  char *copy;    // Of the file, in the table's text.
  RowText start; // Of that copy.
  Entry *entries;
  OpRow *rows;
  uint32_t entry_count, entry_capacity, row_count, row_capacity;
} Loader;

static RowText place_of(const Loader *loader, const char *at) {
  return loader->start + (RowText)(at - loader->copy);
}

static _Noreturn void fail_word(const Loader *loader, const char *word, const char *problem) {
  fail(FAILURE_INPUT, loader->file.at + (word - loader->copy), "'%.80s' %s", word, problem);
}

// Ends the next word of a line in place. It is empty at the line's end, and at a comment.
static char *take_word(char **line) {
  char *word = *line + strspn(*line, " \t"), *end = word + strcspn(word, " \t#");
  *line = end + (*end && *end != '#');
  *end = 0;
  return word;
}

static const char *setting(const char *word, const char *prefix) {
  size_t length = strlen(prefix);
  return !strncmp(word, prefix, length) && word[length] ? word + length : NULL;
}

static void read_release(const Loader *loader, const char *word, uint8_t *releases) {
  char *end = NULL;
  unsigned long release = strtoul(strchr(word, '=') + 1, &end, 10);
  if (*end || release < FIRST_RELEASE || release > LATEST_RELEASE)
    fail_word(loader, word, "needs a release of LLVM from 19 to 23");
  memset(releases, (int)release, MAX_SYNTAXES);
}

static bool read_setting(const Loader *loader, Entry *entry, const char *word) {
  if (!strcmp(word, "lenient"))
    entry->row.traits |= LENIENT;
  else if (!strcmp(word, "checked"))
    entry->row.traits |= LENIENT | CHECKED;
  else if (!strcmp(word, "strict"))
    entry->is_strict = true;
  else if (!strcmp(word, "also"))
    entry->adds = true;
  else if (setting(word, "since=") || setting(word, "until="))
    read_release(loader, word, *word == 's' ? entry->row.since : entry->row.until);
  else if (!strcmp(word, "named") || setting(word, "named=")) // Only the build can name an op.
    entry->row.constant = loader->table->base ? 0 : place_of(loader, word + strlen("named"));
  else
    return false;
  return entry->has_settings = true;
}

static void read_traits(const Loader *loader, Entry *entry, char *line) {
  OpRow *row = &entry->row;
  Traits assumed = ANY_EFFECT | MAY_BE_ISOLATED | HOLDS_CONSTANTS | GRAPH_REGIONS;
  bool is_pure = false, captures = false;
  for (const char *word = take_word(&line); *word; word = take_word(&line)) {
    if (read_setting(loader, entry, word)) continue;
    entry->has_traits = true;
    const char *dialect = setting(word, "default_dialect="), *slots = setting(word, "volatile=");
    if (dialect) row->default_dialect = place_of(loader, dialect);
    if (slots) row->volatile_slots = place_of(loader, slots);
    if (dialect || slots) continue;
    size_t i = 0;
    while (i < COUNT_OF(trait_words) && strcmp(word, trait_words[i].word) != 0) i++;
    if (i == COUNT_OF(trait_words))
      fail_word(
          loader, word,
          "is not a trait; expected pure, reads, writes, allocates, frees, convergent, recursive, constant, "
          "literal, on_memrefs, volatile=NAMES, commutative, elementwise, terminator, symbol, isolated, "
          "standalone, captures, hoists, may_be_isolated, graph, no_terminator, affine_scope, "
          "allocation_scope, default_dialect=NAME, lenient, checked, strict, also, since=N or until=N");
    row->traits |= trait_words[i].gives;
    assumed &= ~trait_words[i].answers;
    is_pure |= !strcmp(word, "pure") || row->traits & CONSTANT;
    captures |= !strcmp(word, "captures") || !strcmp(word, "hoists");
    if ((is_pure && row->traits & (ANY_EFFECT | EFFECTS_OF_BODY)) || (captures && row->traits & ISOLATED))
      fail_word(loader, word, "contradicts an earlier trait");
  }
  row->traits |= assumed;
}

static bool is_op_name(const char *name) {
  for (const char *at = name; *at; at++)
    if (!isalnum((unsigned char)*at) && !strchr("_.$-", *at)) return false;
  return strchr(name, '.') && *name != '.' && name[strlen(name) - 1] != '.';
}

static Entry *begin_entry(Loader *loader, const char *name) {
  RESERVE(loader->entries, loader->entry_capacity, loader->entry_count + 1);
  Entry *entry = &loader->entries[loader->entry_count++];
  *entry = (Entry){.row.name = place_of(loader, name)};
  return entry;
}

// The syntax gets the releases of `source`, unless it is the first, which has those of its row.
static void add_syntax(const Loader *loader, OpRow *row, RowText syntax, const OpRow *source) {
  uint32_t count = 0;
  while (count < MAX_SYNTAXES && row->syntaxes[count]) count++;
  if (count == MAX_SYNTAXES)
    fail_word(loader, row_text(loader->table, syntax), "is one syntax too many; start another row");
  row->syntaxes[count] = syntax;
  if (!count) return;
  row->since[count] = *source->since;
  row->until[count] = *source->until;
}

// A line that goes on with the row before it.
static void read_row_line(Loader *loader, const char *keyword, char *line) {
  Entry *entry = loader->entry_count ? &loader->entries[loader->entry_count - 1] : NULL;
  if (!entry || entry->row.definition) fail_word(loader, keyword, "must follow the name of an op");
  if (strcmp(keyword, "syntax") != 0) {
    RowText *text = *keyword == 's' ? &entry->row.signature : &entry->row.relations;
    if (*text) fail_word(loader, keyword, "is given twice for this row");
    if (*keyword == 'r' && !entry->row.signature) fail_word(loader, keyword, "must follow a signature");
    *text = place_of(loader, line);
    return;
  }
  char *open = line + strspn(line, " \t"), *close = strrchr(open, '"');
  if (*open != '"' || close == open || close[1 + strspn(close + 1, " \t")])
    fail_word(loader, keyword, "must be followed by a text in double quotes");
  *close = 0;
  add_syntax(loader, &entry->row, place_of(loader, open + 1), &entry->row);
}

static void read_definition(Loader *loader, const char *keyword, DefinitionKind kind, char *line) {
  const char *name = take_word(&line);
  if (!*name || strchr(name, '.')) fail_word(loader, keyword, "must be followed by a name without a dot");
  OpRow *row = &begin_entry(loader, name)->row;
  row->definition = (uint8_t)kind;
  row->signature = place_of(loader, line);
}

static void read_line(Loader *loader, char *line) {
  const char *word = take_word(&line);
  if (!*word) return;
  if (is_op_name(word))
    read_traits(loader, begin_entry(loader, word), line);
  else if (!strcmp(word, "signature") || !strcmp(word, "syntax") || !strcmp(word, "requires"))
    read_row_line(loader, word, line);
  else if (!strcmp(word, "enum") || !strcmp(word, "flags"))
    read_definition(loader, word, *word == 'e' ? DEFINES_ENUMERATION : DEFINES_FLAGS, line);
  else if (!strcmp(word, "class"))
    read_definition(loader, word, DEFINES_CLASS, line);
  else
    fail_word(loader, word, "is not the name of an op, such as 'dialect.name'");
}

static void append_row(Loader *loader, OpRow row) {
  RESERVE(loader->rows, loader->row_capacity, loader->row_count + 1);
  loader->rows[loader->row_count++] = row;
}

// The rows of the op so far are those from `first` on. Within one file each full row is one more spelling.
static void add_full_row(Loader *loader, uint32_t first, const Entry *entry) {
  const OpRow *last = loader->row_count > first ? &loader->rows[loader->row_count - 1] : NULL;
  OpRow row = entry->row;
  if (!last || !last->signature || row.definition || !(entry->adds || last->signature >= loader->start))
    loader->row_count = first;
  if (row.signature && !row.definition) {
    if (loader->table->opcode_end > UINT16_MAX)
      fail_word(loader, row_text(loader->table, row.name), "is one row too many");
    row.opcode = (uint16_t)loader->table->opcode_end++;
  }
  append_row(loader, row);
}

static void amend_traits(const Loader *loader, OpRow *row, const Entry *entry) {
  // C code depends on the traits of the ops that it names, unless their rows are only imported.
  if (loader->table->base && row->constant && !(row->traits & LENIENT)) return;
  Traits leniency = entry->is_strict ? 0 : (row->traits | entry->row.traits) & (LENIENT | CHECKED);
  if (entry->has_traits || !(entry->has_settings || *entry->row.syntaxes)) {
    row->traits = entry->row.traits;
    row->default_dialect = entry->row.default_dialect;
    row->volatile_slots = entry->row.volatile_slots;
  }
  row->traits = (row->traits & ~(Traits)(LENIENT | CHECKED)) | leniency;
}

static void apply_entry(Loader *loader, uint32_t first, const Entry *entry) {
  OpRow *row = loader->row_count > first ? &loader->rows[first] : NULL;
  if (!entry->row.signature && (entry->row.constant || *entry->row.syntaxes) && !(row && row->signature))
    fail_word(loader, row_text(loader->table, entry->row.name), "needs a signature");
  if (entry->row.signature || !row) {
    add_full_row(loader, first, entry);
    return;
  }
  for (uint32_t i = first; i < loader->row_count; i++) amend_traits(loader, &loader->rows[i], entry);
  if (entry->row.constant) row->constant = entry->row.constant;
  if (*entry->row.syntaxes && !entry->adds) memset(row->syntaxes, 0, sizeof row->syntaxes);
  for (uint32_t i = 0; i < MAX_SYNTAXES && entry->row.syntaxes[i]; i++)
    add_syntax(loader, row, entry->row.syntaxes[i], &entry->row);
}

static int compare_names(const RowTable *table, const OpRow *a, const OpRow *b) {
  return strcmp(row_text(table, a->name), row_text(table, b->name));
}

static int compare_row_entries(const void *first, const void *second, void *table) {
  const OpRow *a = &((const Entry *)first)->row, *b = &((const Entry *)second)->row;
  int order = compare_names(table, a, b);
  return order ? order : (a->name > b->name) - (a->name < b->name);
}

static void merge_entries(Loader *loader, OpRows kept) {
  const RowTable *table = loader->table;
  const Entry *entries = loader->entries;
  uint32_t next_kept = 0;
  for (uint32_t i = 0; i < loader->entry_count;) {
    const OpRow *named = &entries[i].row;
    for (int order = 0;
         next_kept < kept.count && (order = compare_names(table, &kept.at[next_kept], named)) <= 0;
         next_kept++)
      if (order) append_row(loader, kept.at[next_kept]);
    uint32_t first = loader->row_count;
    OpRows earlier = find_rows(loader->earlier, text_of(row_text(table, named->name)));
    for (uint32_t j = 0; j < earlier.count; j++) append_row(loader, earlier.at[j]);
    while (i < loader->entry_count && !compare_names(table, &entries[i].row, named))
      apply_entry(loader, first, &entries[i++]);
  }
  while (next_kept < kept.count) append_row(loader, kept.at[next_kept++]);
}

static void load_file(void *argument) {
  Loader *loader = argument;
  RowTable *table = loader->table;
  const RowTable *earlier = loader->earlier;
  const char *zero = loader->file.length ? memchr(loader->file.at, 0, loader->file.length) : NULL;
  if (zero) fail(FAILURE_INPUT, zero, "the file has a zero byte, so it is no text");
  if (loader->file.length > INT32_MAX - loader->start) fail(FAILURE_INPUT, NULL, "the rows exceed 2 GB");

  bool extends = earlier != table->base;
  size_t kept_length = loader->start - (table->base ? table->base->text_end : 0);
  char *text = allocate_zeroed(kept_length + loader->file.length + 1, 1);
  table->text = text;
  table->text_end = loader->start + loader->file.length + 1;
  if (extends) memcpy(text, earlier->text, kept_length);
  loader->copy = text + kept_length;
  copy_bytes(loader->copy, loader->file.at, loader->file.length);

  for (char *line = loader->copy, *next = NULL; line < loader->copy + loader->file.length; line = next + 1) {
    *(next = line + strcspn(line, "\r\n")) = 0;
    read_line(loader, line);
  }
  if (loader->entry_count)
    qsort_r(loader->entries, loader->entry_count, sizeof *loader->entries, compare_row_entries, table);
  merge_entries(loader, extends ? (OpRows){earlier->rows, earlier->count} : (OpRows){0});
}

RowTable *add_row_file(const RowTable *base, const RowTable *table, Text file) {
  Loader loader = {file, table, allocate_zeroed(1, sizeof(RowTable)), .start = table ? table->text_end : 1};
  loader.table->base = base;
  loader.table->opcode_end = table ? table->opcode_end : 1;
  Failure failure;
  bool loaded = attempt(load_file, &loader, &failure);
  free(loader.entries);
  loader.table->rows = loader.rows;
  loader.table->count = loader.row_count;
  if (loaded) return loader.table;
  destroy_rows(loader.table);
  fail_again(&failure);
}

void destroy_rows(RowTable *table) {
  if (!table) return;
  free((void *)table->text);
  free((void *)table->rows);
  free(table);
}
