/* What the director keeps, and what can be read from that alone. */
#ifndef ROAM_DIRECTOR_DIRECTOR_STATE_H
#define ROAM_DIRECTOR_DIRECTOR_STATE_H

#include "director/avoidance.h"
#include "director/blend.h"
#include "director/journey.h"
#include "director/schedule.h"
#include "director/shake.h"
#include "rig/options.h"
#include "world/target.h"

#include <roam/character.h>

/* An option on its way to another value. */
typedef struct rm_easing {
    int32_t option; /* its id */
    double from, to;
    double start, seconds;
    double pace; /* at the start, a second */
} rm_easing;

/* A rig, with what the director keeps for it. */
typedef struct rm_slot {
    rm_rig rig;
    int32_t id;
    rm_avoidance avoidance;
    rm_target target;
    int32_t lender; /* the rig whose target it was handed, and whose samples it gets until it has one of its own */
    bool was_left;
    double left_at;      /* when it stopped being live */
    roam_view left_view; /* on screen then */
    rm_easing easings[ROAM_MOST_EASINGS];
    int32_t easing_count;
} rm_slot;

/* What the move keys meant before a cut, for as long as they are held. */
typedef struct rm_held_course {
    bool is_held;
    double heading;
    roam_vec3 keys;
} rm_held_course;

/* The world's time against the clock's. */
typedef struct rm_world_clock {
    double scale;
    double since, world_then;
} rm_world_clock;

/* Flat, but for what it points to. A step changes only this, the running rigs and the body, so a preview copies those.
 * Times are seconds from the camera's start. */
typedef struct rm_director {
    rm_surroundings *around;
    rm_input *input;
    rm_schedule *schedule;
    rm_guide *guide;
    rm_bindings *joint_bindings; /* room for those of a rig with steers_body, joined with the body's */
    rm_slot **slots;             /* in the order of their ids */
    int32_t slot_count;

    rm_slot *live;
    rm_slot *outgoing; /* it runs too, until the blend from it ends */
    roam_view rigless_view;

    rm_rig *body;
    const rm_slot *body_slot; /* the rig with a body that was live last, or else the first */
    bool is_body_in_play, is_body_moving;
    rm_held_course course;
    bool has_steering; /* the live rig's, as the latest step left it */
    roam_steering steering;
    bool has_chosen_place;
    roam_vec3 chosen_place;

    bool has_started, is_resting, at_frame, is_preview;
    bool has_changed; /* since the latest shot */
    double time;      /* of the committed state */
    double latest;    /* the latest time given, which may be up to a tick later */
    double last_input;
    rm_world_clock world_clock;
    uint32_t steps;
    rm_moment step_start; /* of the latest */

    bool is_stirred;      /* the world has changed nearby since the latest step */
    double stirred_until; /* and may go on changing with no more word from the host */
    rm_habit habit;
    bool has_vicinity; /* as the latest step left it */
    rm_vicinity vicinity;

    rm_zoom zoom;  /* the camera's own lens; a rig may show another */
    bool is_ortho; /* likewise */
    roam_vec2 pointer;
    bool has_pointer; /* it was last seen in the viewport, and has not been lost to a blur or a user interface */
    bool wants_warp;
    rm_blend blend;
    rm_leg blend_leg; /* keeps a blended eye out of the walls, if the blend began on the same body */
    rm_journey journey;
    rm_shakes shakes;
    uint32_t cuts; /* how often the picture has jumped */
} rm_director;

static inline rm_option_scope rm_scope_of(const rm_director *director, rm_slot *slot) {
    return (rm_option_scope){slot ? &slot->rig : NULL, director->body, &director->around->options};
}

/* Both are vertical: now, and when any timed change has ended. */
static inline double rm_camera_fov(const rm_director *director) {
    return rm_fov_at(&director->zoom, director->time, rm_held_side(director->around));
}

static inline double rm_final_fov(const rm_director *director) {
    return rm_fov_at(&director->zoom, INFINITY, rm_held_side(director->around));
}

static inline double rm_world_time_at(const rm_director *director, double time) {
    return director->world_clock.world_then + (time - director->world_clock.since) * director->world_clock.scale;
}

static inline double rm_world_time(const rm_director *director) {
    return rm_world_time_at(director, director->time);
}

static inline bool rm_is_in_cutscene(const rm_director *director) {
    return director->schedule->cutscene.playing > 0;
}

/* Whether the picture may change with no more input. */
static inline bool rm_is_busy(const rm_director *director) {
    return !director->is_resting || (rm_is_in_cutscene(director) && director->world_clock.scale > 0);
}

static inline bool rm_heeds_subjects(const rm_slot *slot) {
    return slot && rm_may_need(&slot->rig, ROAM_NEEDS_SUBJECTS);
}

static inline void rm_wake(rm_director *director) {
    director->is_resting = false;
    director->has_changed = true;
    director->has_steering = false;
}

static inline rm_inquiry rm_inquiry_of(const rm_director *director) {
    return (rm_inquiry){{director->step_start, director->time, 0}, director->habit};
}

#endif
