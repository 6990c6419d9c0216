/* A model's roam_mesh, built when it is first needed, or ahead of that on another thread. */
#ifndef APP_STAGE_COLLIDER_H
#define APP_STAGE_COLLIDER_H

#include "stage/parts.h"

#include <roam/mesh.h>

typedef struct collider collider;

/* Quick. The model must outlive it. NULL if there is no memory. */
collider *collider_create(const scene *model, const part_rules *rules);
void collider_destroy(collider *solid);

/* Starts the other thread, unless the building has begun already. */
void collider_start(collider *solid);

/* NULL until it is built. */
roam_mesh *collider_peek(collider *solid);

/* Builds it, or waits for it. NULL if it cannot be built; `why` may be NULL. */
roam_mesh *collider_wait(collider *solid, failure *why);

#endif
