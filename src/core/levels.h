/* A rig's state: one flat block with a level for its type and for each type that this derives from. */
#ifndef ROAM_CORE_LEVELS_H
#define ROAM_CORE_LEVELS_H

#include <roam/rig.h>

enum { RM_MOST_LEVELS = 8 };

typedef struct rm_levels {
    unsigned char *bytes; /* twice `size`: a preview keeps the committed state in the second half */
    size_t size;
    void *top; /* an empty level derived from the rig's, so that roam_base_act and the like reach the rig */
} rm_levels;

/* Returns false if there is no memory. */
bool rm_create_levels(rm_levels *levels, const roam_rig_type *type, const roam_allocator *allocator);
void rm_save_levels(rm_levels *levels);
void rm_restore_levels(rm_levels *levels);
bool rm_differs_from_saved(const rm_levels *levels);

const roam_rig_type *rm_type_of_state(const void *state);

#endif
