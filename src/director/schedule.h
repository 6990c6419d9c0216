/* What decides which rig is live: a cutscene, else the zone that was entered last, else the host's choice. */
#ifndef ROAM_DIRECTOR_SCHEDULE_H
#define ROAM_DIRECTOR_SCHEDULE_H

#include <roam/game.h>

typedef struct rm_zone {
    roam_box box;
    double seconds;
    int32_t rig;
    uint32_t entry; /* which of all the entries into zones this one's was, from 1; 0 when it has been left */
} rm_zone;

/* The camera's options `fov` and `ortho_height`, and its projection. */
typedef struct rm_chosen_lens {
    double fov, ortho_height;
    bool is_ortho;
} rm_chosen_lens;

typedef struct rm_cutscene {
    const roam_cue *cues; /* lent */
    int32_t count;
    uint64_t signature; /* of the cues */
    int32_t playing;    /* the cue that is on screen, from 1; 0 for none */
    double ends_at;     /* the world's time at the end of that cue */
    double return_time; /* of the blend back */
    bool has_set_lens;
    rm_chosen_lens lens_before; /* the first cue that did */
    double cue_fov;             /* the option, as the last such cue left it */
} rm_cutscene;

/* The latest call that eased an option. */
typedef struct rm_ease_call {
    int32_t rig, option; /* their ids */
    double time;
} rm_ease_call;

/* Only committed steps change it, so a preview needs no copy. */
typedef struct rm_schedule {
    int32_t chosen; /* a rig's id */
    rm_cutscene cutscene;
    rm_ease_call ease_calls[ROAM_MOST_EASINGS];
    uint32_t entries;
    int32_t zone_count;
    rm_zone zones[ROAM_MOST_ZONES];
} rm_schedule;

#endif
