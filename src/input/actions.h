/* The actions that a rig's bindings can name. */
#ifndef ROAM_INPUT_ACTIONS_H
#define ROAM_INPUT_ACTIONS_H

#include "base/text.h"

#include <roam/rig.h>

enum { RM_INTENT_COUNT = ROAM_INTENT_OWN + 16 };

static inline bool rm_has_amount(int32_t intent) {
    return intent >= ROAM_INTENT_TURN && intent <= ROAM_INTENT_MOVE;
}

static inline const roam_rig_type *rm_base_of(const roam_rig_type *type) {
    return type->base ? type->base() : NULL;
}

/* Looks among the type's own, its bases' and the common ones. Returns NULL, with a problem, if there is none. */
const roam_action *rm_find_action(const roam_rig_type *type, rm_span name, roam_problem *problem);

#endif
