/* The host's allocator, or malloc. */
#ifndef ROAM_BASE_MEMORY_H
#define ROAM_BASE_MEMORY_H

#include <roam/roam.h>

/* Copies the host's allocator, which may be NULL. Returns false if it is not filled in. */
bool rm_choose_allocator(const roam_allocator *wanted, roam_allocator *chosen);

/* Not cleared. NULL if there is no memory, or if the product overflows. */
void *rm_allocate(const roam_allocator *allocator, size_t count, size_t size);
void rm_release(const roam_allocator *allocator, void *memory);

#endif
