/* What the model's panel does to parts. A switch overrules --hide and --passable, and lasts as long as the model. */
#ifndef APP_SESSION_PART_SWITCH_H
#define APP_SESSION_PART_SWITCH_H

#include "session/world.h"

typedef enum part_setting { PART_SHOWN, PART_HIDDEN, PART_SOLID, PART_PASSABLE, PART_SETTINGS } part_setting;

/* For all the parts that have this name, in either case, or with `is_prefix` a name that starts with it. */
typedef struct part_switch {
    const char *name;
    bool is_prefix;
    part_setting setting;
} part_switch;

/* A part's own name, or else its node's. "" if neither has one, or if the file marks it as not to be drawn. */
const char *part_switch_name(const scene *model, const scene_part *part);

/* Gives the world a new collider and new movers, at rest. The file is not read again. If it fails, nothing has changed.
 */
bool part_switch_apply(struct world *world, const part_rules *rules, part_switch change, failure *why);

#endif
