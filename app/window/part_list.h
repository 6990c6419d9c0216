/* A model's parts by name, for the panel that hides them. */
#ifndef APP_WINDOW_PART_LIST_H
#define APP_WINDOW_PART_LIST_H

#include "session/session.h"

typedef struct named_part {
    const char *name;
    size_t length;           /* of the name */
    bool is_group;           /* it stands for all whose names start with this one, such as "IfcWall_" */
    bool is_shown, is_solid; /* any of those that it stands for */
    bool is_door;            /* all of them */
} named_part;

/* Starts as {0}. It points into the model, so release it when that goes, or when a part is switched. */
typedef struct part_list {
    named_part *items;
    size_t count;
} part_list;

/* The groups first, and then in alphabetical order. Parts with no name are left out, and so are those that the file
 * marks as not to be drawn. */
void part_list_fill(part_list *list, const struct session *session);
void part_list_release(part_list *list);

#endif
