#include "base/array.h"

#include <string.h>

enum { LEAST_CAPACITY = 64 };

bool rm_grow_array(const roam_allocator *allocator, void *items, int32_t *capacity, int32_t wanted, size_t size) {
    if (wanted > INT32_MAX / 2) return false;
    int32_t larger = LEAST_CAPACITY;
    while (larger < wanted) larger *= 2;
    void *before, *after = rm_allocate(allocator, (size_t)larger, size);
    if (!after) return false;
    memcpy(&before, items, sizeof before);
    if (before) memcpy(after, before, (size_t)*capacity * size);
    rm_release(allocator, before);
    memcpy(items, &after, sizeof after);
    *capacity = larger;
    return true;
}
