/* Arrays that grow by one item at a time. The room in one follows from its count, so it is just a pointer. */
#ifndef APP_SCENE_ARRAY_H
#define APP_SCENE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* Makes room for the item at `count`. If memory runs out it is false, and the array is as it was. */
#define ARRAY_ROOM(array, count) (!array_is_full(count) || array_grow(&(array), (count), sizeof *(array)))

/* The same for any `count`, but it always calls the allocator. */
#define ARRAY_RESERVE(array, count) array_grow(&(array), (count), sizeof *(array))

/* The room is always a power of two. */
static inline bool array_is_full(size_t count) {
    return (count & (count - 1)) == 0;
}

bool array_grow(void *address_of_array, size_t count, size_t item_size);

#endif
