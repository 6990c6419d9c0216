/* What moves in the world by itself, for `tracker`, `follow` and `watch`: a node of the model, or the level's drone. */
#ifndef APP_STAGE_SUBJECT_H
#define APP_STAGE_SUBJECT_H

#include "stage/sight.h"
#include "stage/world.h"

typedef struct subject {
    scene *drone;     /* or else */
    scene_pose *pose; /* NULL if the model has no node to follow */
    int32_t node, clip;
    double duration; /* of the clip */
    double time;     /* that it has been playing for */
    bool is_playing; /* until then the model is at rest */
    roam_pose place;
} subject;

/* `name` is a node, or NULL for the first that moves. Where there is none, it is the middle of the model. */
bool subject_find(subject *star, const scenery *place, const char *name, failure *why);
bool subject_choose(subject *star, const scene *model, int32_t node, failure *why);
void subject_release(subject *star);

bool subject_moves(const subject *star);

/* Moves it on, and returns whether it jumped, as its clip began again somewhere else. */
bool subject_advance(subject *star, double dt);

/* For one that has a node, or is the drone. Past its end a clip holds still. */
void subject_seek(subject *star, double time);

void subject_show(const subject *star, sight *seen);

#endif
