/* What moves in the world by itself, for `tracker`, `follow` and `watch`: a node of the model, or the level's drone. */
#ifndef APP_STAGE_SUBJECT_H
#define APP_STAGE_SUBJECT_H

#include "stage/sight.h"

typedef struct subject {
    scene *drone;     /* or else */
    scene_pose *pose; /* NULL if the model has no node to follow */
    int32_t node, clip;
    double duration; /* of the clip */
    double time;     /* that it has been playing for */
    roam_pose place;
} subject;

/* `name` is a node, or NULL for the first that moves. `file` is NULL for the built-in level. Where there is nothing to
 * follow, it is the middle of the model. */
bool subject_find(subject *star, const scene *model, const char *file, const char *name, failure *why);
void subject_release(subject *star);

bool subject_moves(const subject *star);

/* Moves it on, and returns whether it jumped, as its clip began again somewhere else. */
bool subject_advance(subject *star, double dt);

void subject_show(const subject *star, sight *seen);

#endif
