/* follow, chase and walk: a boom or the eyes, with or without the character. */
#include "parts/body.h"
#include "rigs/ogre/ogre.h"

#include <roam/parts.h>

/* Every rig must name the same body to share it, so this one has Sinbad's gait as a choice too. */
const roam_rig_type *roam_part_body(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "body",
                                       .is_part = true,
                                       .help = "makes the camera's character the target, and gives it the move keys",
                                       .base = rm_body_part,
                                       .body = rm_ogre_gait};
    return &type;
}

const roam_rig_type *roam_follow(void) {
    static roam_type_fn *const parts[] = {roam_boom, rm_ogre_limits, rm_ogre_boom, NULL};
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "follow",
                                       .help = "a third-person boom on the target",
                                       .parts = parts,
                                       .bindings = "pad-y=home",
                                       .needs = ROAM_NEEDS_TARGET};
    return &type;
}

const roam_rig_type *roam_chase(void) {
    static roam_type_fn *const parts[] = {roam_boom, rm_ogre_limits, rm_ogre_boom, rm_ogre_chase, roam_part_body, NULL};
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "chase",
                                       .help = "a character, followed by a boom",
                                       .parts = parts,
                                       .needs = ROAM_NEEDS_BODY};
    return &type;
}

const roam_rig_type *roam_walk(void) {
    static roam_type_fn *const parts[] = {roam_eyes, rm_ogre_limits, roam_part_body, NULL};
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "walk",
                                       .help = "a character, seen from its eyes",
                                       .parts = parts,
                                       .needs = ROAM_NEEDS_BODY};
    return &type;
}
