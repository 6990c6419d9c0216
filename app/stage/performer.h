/* The character as it is drawn: the built-in figure, or a model of the user's. */
#ifndef APP_STAGE_PERFORMER_H
#define APP_STAGE_PERFORMER_H

#include "stage/sight.h"

#include <roam/mesh.h>

typedef struct performer performer;

/* NULL if it fails. */
performer *performer_create(const costume *dress, const part_rules *rules, failure *why);
void performer_destroy(performer *hero);

const scene *performer_scene(const performer *hero);

/* Moves it on by `dt` seconds to a shot that has a body. `ground`, for its shadow, may be NULL. Returns whether it
 * would look different later, even in the same shot. */
bool performer_act(performer *hero, const roam_shot *shot, roam_mesh *ground, double dt, player *seen);

#endif
