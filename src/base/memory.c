#include "base/memory.h"

#include <stdlib.h>

bool rm_choose_allocator(const roam_allocator *wanted, roam_allocator *chosen) {
    *chosen = (roam_allocator){.size = sizeof *chosen};
    if (!wanted) return true;
    if (wanted->size < sizeof *chosen || !wanted->allocate || !wanted->release) return false;
    *chosen = *wanted;
    return true;
}

void *rm_allocate(const roam_allocator *allocator, size_t count, size_t size) {
    if (size > 0 && count > SIZE_MAX / size) return NULL;
    const size_t bytes = count * size > 0 ? count * size : 1;
    return allocator->allocate ? allocator->allocate(allocator->user, bytes) : malloc(bytes);
}

void rm_release(const roam_allocator *allocator, void *memory) {
    if (!memory) return;
    if (allocator->release)
        allocator->release(allocator->user, memory);
    else
        free(memory);
}
