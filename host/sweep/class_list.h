// A number for each candidate, appended in order. Past the first 16 million they are kept compressed, since a
// large sweep is mostly long runs and repeats.
#pragma once

#include "host/support/memory.h"

typedef struct {
  void *bytes;
  size_t compressed_size; // 0 if it is plain.
} ClassPage;

// Starts zeroed.
typedef struct {
  ClassPage *pages;
  uint32_t page_count, page_capacity;
  uint32_t count;
} ClassList;

// Holds the compressed page that was read last, so it is quick only for places in order. Starts zeroed.
typedef struct {
  uint32_t *numbers;
  uint32_t page; // From 1.
} ClassCursor;

void append_class(ClassList *list, uint32_t number);
uint32_t read_class(const ClassList *list, ClassCursor *cursor, uint32_t place);
void free_class_list(ClassList *list);
