#include "scene/array.h"

#include <stdlib.h>
#include <string.h>

bool array_grow(void *address_of_array, size_t count, size_t item_size) {
    size_t room = 1;
    while (room <= count) room *= 2;
    void *items = NULL;
    memcpy(&items, address_of_array, sizeof items);
    items = reallocarray(items, room, item_size);
    if (items) memcpy(address_of_array, &items, sizeof items);
    return items != NULL;
}
