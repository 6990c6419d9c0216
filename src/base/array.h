/* Arrays that grow. */
#ifndef ROAM_BASE_ARRAY_H
#define ROAM_BASE_ARRAY_H

#include "base/memory.h"

/* Makes room for `wanted` items in an array that starts as NULL, and that rm_release frees. The items may move, and new
 * ones are not cleared. Is false, with the array as it was, if there is no memory. */
#define RM_RESERVE(allocator, items, capacity, wanted)                                                                 \
    ((wanted) <= (capacity) || rm_grow_array(allocator, &(items), &(capacity), wanted, sizeof *(items)))

/* `items` is the address of the array's pointer. */
bool rm_grow_array(const roam_allocator *allocator, void *items, int32_t *capacity, int32_t wanted, size_t size);

#endif
