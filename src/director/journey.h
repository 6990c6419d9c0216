/* Being taken somewhere along a route. A journey comes to a stop, waits for its plan, and follows it; if the way gets
 * blocked, it does all that again. */
#ifndef ROAM_DIRECTOR_JOURNEY_H
#define ROAM_DIRECTOR_JOURNEY_H

#include "route/bend.h"
#include "route/planner.h"

typedef enum rm_journey_kind {
    RM_NO_JOURNEY,
    RM_WALK,   /* it works the body's move keys */
    RM_FLIGHT, /* it places the live rig */
    RM_DETOUR  /* it stands in for a blend's pose, while the rig is at the goal already */
} rm_journey_kind;

typedef enum rm_journey_phase { RM_STOPPING, RM_PLANNING, RM_TRAVELLING } rm_journey_phase;

/* What a plan was asked for. */
typedef struct rm_errand {
    roam_pose from;
    roam_vec3 to;
    double time;
    bool is_on_foot;
} rm_errand;

/* How far the body is along a way. */
typedef struct rm_walking {
    int32_t leg;
    double along;           /* from that leg's start; world units */
    double stuck_for;       /* the world's seconds since it last got anywhere */
    double headway;         /* in that time */
    double speed, lag;      /* the character's: units a second, and the seconds by which its velocity trails the keys */
    double off, balked_for; /* the eyes' angle from the way, and the seconds for which they have not come round */
    double looked;          /* pixels by which the user has turned the view */
    roam_vec2 turning;      /* of the view, to the left and upward; radians a second */
} rm_walking;

/* How far the eye is along a path. The path's own clock goes at `pace`, and was `start` at the time `since`. */
typedef struct rm_gliding {
    double since, start, pace;
    double braking; /* seconds from then in which it comes to a stop; 0 if it goes on */
    double clock, end;
    rm_bend bend;     /* to a detour's goal */
    double bend_from; /* on that clock */
    roam_pose pose;
} rm_gliding;

/* Flat, and so part of a preview and of a snapshot. The plan is neither: the errand says how to make it again. */
typedef struct rm_journey {
    rm_journey_kind kind;
    rm_journey_phase phase;
    int32_t status; /* as roam_going gives it */
    roam_vec3 goal, end;
    rm_carriage carriage; /* of those two and of the plan, for a walk to a point on the mover that it stood on */
    double seconds;       /* that a detour's move was given */
    double still_at;      /* when the stopping is over */
    int32_t plans;

    rm_errand errand;
    int32_t beats;   /* that have been spent on planning it */
    bool has_course; /* the plan is being followed, if only to brake */
    double length;   /* of that plan, to know it again */

    rm_walking walking;
    rm_gliding gliding;
} rm_journey;

typedef struct rm_errand_plan {
    roam_planner planner;
    bool has_errand;
    rm_errand errand;
    int32_t beats; /* that it has had */
} rm_errand_plan;

/* The camera's own plans. Only committed time changes them, and never a step. The one before is kept for a rewind,
 * which could not make it again just as it was in a world that has moved since. */
typedef struct rm_guide {
    const roam_allocator *allocator;
    rm_errand_plan plans[2];
    int32_t current;
} rm_guide;

static inline const roam_planner *rm_planner_of(const rm_guide *guide) {
    return &guide->plans[guide->current].planner;
}

/* A detour is no answer to roam_go, so it leaves no status. */
static inline void rm_end_journey(rm_journey *journey, int32_t status) {
    *journey = (rm_journey){.status = journey->kind == RM_DETOUR ? ROAM_ROUTE_NONE : status,
                            .end = rm_carry_point(&journey->carriage, journey->end)};
}

static inline bool rm_is_in_air(const rm_journey *journey) {
    return journey->kind == RM_FLIGHT || journey->kind == RM_DETOUR;
}

#endif
