/* A skinned model that acts out what a body does, by cross-fading its clips. */
#ifndef APP_STAGE_PUPPET_H
#define APP_STAGE_PUPPET_H

#include "stage/sight.h"

#include <roam/character.h>

typedef struct puppet puppet;

/* What the rules hide does not count toward its height. NULL if it fails. */
puppet *puppet_load(const costume *dress, const part_rules *rules, failure *why);
void puppet_destroy(puppet *doll);

const scene *puppet_scene(const puppet *doll);

/* Moves it on by `dt` seconds, and fills in the model, pose, place and scale. `head` is in the body's frame. Returns
 * whether it goes on moving by itself. */
bool puppet_act(puppet *doll, const roam_body *body, roam_quat head, double dt, player *seen);

#endif
