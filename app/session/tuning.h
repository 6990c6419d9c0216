/* How a rig differs from the library's defaults. All of it is read from the option tables. */
#ifndef APP_SESSION_TUNING_H
#define APP_SESSION_TUNING_H

#include <roam/parts.h>
#include <roam/rig.h>
#include <stdio.h>

enum { TUNING_MOST_PARTS = 32, TUNING_VALUE_SIZE = 40 };

int32_t tuning_count_options(const roam_camera *cam, int32_t rig);

/* Its position among the rig's options, or -1. */
int32_t tuning_find_option(const roam_camera *cam, int32_t rig, const roam_option *option);

/* A rig with no options but those that every rig has. */
const roam_rig_type *tuning_plain_rig(void);

/* Not the hidden ones, a choice of one, those that belong to the model (`up`), or those that only say where a rig
 * has got to (`position`). */
bool tuning_offers(const roam_camera *cam, int32_t rig, int32_t index);

/* As roam_set takes it. Returns `text`. */
const char *tuning_value(const roam_option *option, double value, char text[TUNING_VALUE_SIZE]);

bool tuning_has_part(const roam_camera *cam, int32_t rig, const roam_rig_type *part);

/* Gives a rig of `other` the parts that it lacks and `cam`'s has, in the same order. `added` gets them, and then NULL.
 */
bool tuning_match_parts(const roam_camera *cam, int32_t rig, roam_camera *other, int32_t other_rig,
                        const roam_rig_type *added[TUNING_MOST_PARTS]);

/* A new camera whose live rig has the same type, parts and preset, and nothing else changed. NULL if it fails. */
roam_camera *tuning_defaults(roam_camera *cam, int32_t rig, const roam_rig_type *added[TUNING_MOST_PARTS]);

/* What a reset gives the option: its value in `defaults`, or the first preset. */
double tuning_default(roam_camera *defaults, const roam_option *option);

/* The calls that make a new rig like this one, for the caller to free; NULL if there is no memory. */
char *tuning_as_c(roam_camera *cam, int32_t rig);

#endif
