#include "host/sweep/class_list.h"

#include <zstd.h>

#include "host/support/failure.h"

enum { PAGE_PLACES = 1 << 14, PAGE_BYTES = PAGE_PLACES * sizeof(uint32_t), PLAIN_PAGES = 1 << 10 };

// A page that cannot be compressed for want of memory stays plain.
static void compress_page(ClassPage *page) {
  void *bytes = malloc(PAGE_BYTES);
  size_t size = bytes ? ZSTD_compress(bytes, PAGE_BYTES, page->bytes, PAGE_BYTES, 1) : 0;
  void *kept = bytes && !ZSTD_isError(size) ? malloc(size) : NULL;
  if (kept) {
    free(page->bytes);
    *page = (ClassPage){memcpy(kept, bytes, size), size};
  }
  free(bytes);
}

void append_class(ClassList *list, uint32_t number) {
  if (list->count % PAGE_PLACES == 0) {
    if (list->page_count > PLAIN_PAGES) compress_page(&list->pages[list->page_count - 1]);
    RESERVE(list->pages, list->page_capacity, list->page_count + 1);
    list->pages[list->page_count] = (ClassPage){allocate(PAGE_BYTES)};
    list->page_count++;
  }
  ((uint32_t *)list->pages[list->page_count - 1].bytes)[list->count++ % PAGE_PLACES] = number;
}

uint32_t read_class(const ClassList *list, ClassCursor *cursor, uint32_t place) {
  uint32_t number = place / PAGE_PLACES;
  const ClassPage *page = &list->pages[number];
  if (!page->compressed_size) return ((const uint32_t *)page->bytes)[place % PAGE_PLACES];
  if (cursor->page != number + 1) {
    if (!cursor->numbers) cursor->numbers = allocate(PAGE_BYTES);
    cursor->page = 0;
    if (ZSTD_isError(ZSTD_decompress(cursor->numbers, PAGE_BYTES, page->bytes, page->compressed_size)))
      fail(FAILURE_MEMORY, NULL, "out of memory");
    cursor->page = number + 1;
  }
  return cursor->numbers[place % PAGE_PLACES];
}

void free_class_list(ClassList *list) {
  for (uint32_t i = 0; i < list->page_count; i++) free(list->pages[i].bytes);
  free(list->pages);
}
