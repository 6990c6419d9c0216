/* The things besides the target that matter in the picture. */
#ifndef ROAM_WORLD_SUBJECTS_H
#define ROAM_WORLD_SUBJECTS_H

#include "world/target.h"

#include <roam/game.h>

typedef struct rm_subject {
    rm_target motion;
    double radius;
    roam_vec3 stride; /* its velocity between the last two samples, even if that was a leap */
} rm_subject;

typedef struct rm_subjects {
    rm_subject list[ROAM_MOST_SUBJECTS]; /* by id, less 1 */
    double moving_until;                 /* from then on, all stand at their latest samples */
} rm_subjects;

/* As rm_sample_target; a NULL `centre` ends the subject. `unit` is the option. Returns whether that is news. */
bool rm_sample_subject(rm_subjects *subjects, int32_t id, double time, double now, const roam_vec3 *centre,
                       double radius, double longest, double unit);

#endif
