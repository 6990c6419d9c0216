/* The names of keys, buttons and axes, in bindings and in traces. */
#ifndef ROAM_INPUT_NAMES_H
#define ROAM_INPUT_NAMES_H

#include "base/text.h"

#define RM_BUTTON_NAMES "left|middle|right"
#define RM_TOUCH_NAMES "down|move|up"
#define RM_AXIS_NAMES "left-x|left-y|right-x|right-y|left-trigger|right-trigger|tx|ty|tz|rx|ry|rz"

enum { RM_BUTTON_COUNT = 3, RM_AXIS_COUNT = ROAM_AXIS_RZ + 1, RM_LAST_KEY = ROAM_KEY_PAD_RIGHT };

/* 0 if there is none. */
int32_t rm_key_named(rm_span name);

/* A key with no name of its own is "key-" and its number. */
void rm_put_key_name(rm_text *text, int32_t key);

#endif
