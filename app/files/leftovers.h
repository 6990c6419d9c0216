/* The temporary files to remove if a signal ends the program. */
#ifndef APP_FILES_LEFTOVERS_H
#define APP_FILES_LEFTOVERS_H

#include <limits.h>
#include <stdatomic.h>

typedef struct leftover {
    char name[PATH_MAX];
    atomic_int writer; /* the id of another process that is writing it, or 0 */
    atomic_int state;
} leftover;

/* Notes a name, before there is a file of that name. NULL if too many are noted. Any thread may call these. */
leftover *leftover_note(const char *name);
void leftover_forget(leftover *entry);

#endif
