// Dense constants. The data is the elements in row-major order, each in the fewest whole bytes, lowest first,
// with spare bits zero. If all elements are equal only one is stored, so equal constants are equal terms.
#pragma once

#include "ir/terms/attributes.h"

enum { MOST_LISTED_ELEMENTS = 100 }; // More are printed in hexadecimal, unless they are all equal.

// For integer, index, float and complex elements; 0 for any other.
IR_FUNCTION uint32_t dense_element_size(const Pool *pool, Term element);

// Between the words of an integer or float attribute and its bytes in a dense one.
IR_FUNCTION void store_scalar(uint8_t *bytes, uint32_t width, const int64_t *words);
IR_FUNCTION void load_scalar(const Pool *pool, Term type, const uint8_t *bytes, int64_t *words);

// The integer or float attribute with these words, which must be as ir/terms/pool.h describes them.
IR_FUNCTION Term scalar_attribute(Pool *pool, Term type, const int64_t *words);

// `count` is 1 for a splat, and otherwise the number of elements in the type.
IR_FUNCTION Term dense_from_bytes(Pool *pool, Term type, const void *bytes, size_t count);

// The same from integer or float attributes.
IR_FUNCTION Term dense_from_elements(Pool *pool, Arena *scratch, Term type, Span elements);

// Every element is `scalar`. For a type with no shape, `scalar` itself.
IR_FUNCTION Term splat_attribute(Pool *pool, Arena *scratch, Term type, Term scalar);

// Whether this is a dense attribute that stores one element. Its type may have none.
IR_FUNCTION bool is_splat(const Pool *pool, Term attribute);

// An element as an integer or float attribute, or NONE if it is complex. A splat takes any index.
IR_FUNCTION Term dense_element(Pool *pool, Arena *scratch, Term dense, size_t index);

// An integer or float attribute itself, or the element of a splat; otherwise NONE.
IR_FUNCTION Term scalar_or_splat(Pool *pool, Arena *scratch, Term attribute);
