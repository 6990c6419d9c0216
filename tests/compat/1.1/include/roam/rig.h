/* For writing a rig or a part. docs/writing-a-rig.md is the guide.
 *
 * A rig is a stack of parts. Each is a struct and up to four functions, and wraps whatever is under it: it may change
 * an intent on the way down, and the framing on the way up. The struct must be flat, because the camera copies it to
 * preview a frame, and the functions must change nothing else. The camera turns devices into intents, smooths and
 * throws them, keeps the clock, parses the options, writes the help, and blends and records, for every rig alike.
 */
#ifndef ROAM_RIG_H
#define ROAM_RIG_H

#include "game.h"
#include "math.h"
#include "movers.h"
#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Intents: what the user wants, whatever the device ---- */

enum {
    ROAM_INTENT_NONE, /* a press that is bound to nothing */

    /* These have an amount. */
    ROAM_INTENT_TURN,  /* pixels: x to the right, y down, z clockwise */
    ROAM_INTENT_PAN,   /* pixels by which the scene is dragged: x to the right, y down */
    ROAM_INTENT_ZOOM,  /* x: notches, inward */
    ROAM_INTENT_DOLLY, /* x + y: pixels, inward */
    ROAM_INTENT_PINCH, /* x: the logarithm of the factor by which the fingers spread */
    ROAM_INTENT_TWIST, /* x: radians by which they turned clockwise */
    ROAM_INTENT_MOVE,  /* notches: x to the right, y up, z forward */

    /* These are pressed or held. */
    ROAM_INTENT_FAST,
    ROAM_INTENT_JUMP,
    ROAM_INTENT_CROUCH,

    /* The camera carries these out, unless the rig uses them. */
    ROAM_INTENT_HOME,
    ROAM_INTENT_FIT,
    ROAM_INTENT_FOCUS,
    ROAM_INTENT_LOOK_FROM, /* rate.x is the ROAM_SIDE_ */
    ROAM_INTENT_PROJECTION,

    /* From roam_steer, as one change of exactly `amount` degrees: x to the right, y upward. If the rig does not use it,
     * the camera places the rig at the turned view. */
    ROAM_INTENT_STEER,

    ROAM_INTENT_GO, /* pressed: unless the rig uses it, the camera takes a route to the point under the pointer */

    /* A part's own are this and the 15 after it; they are pressed or held. Those that its `actions` name are its alone:
     * another part's of the same number reach it under some other one. */
    ROAM_INTENT_OWN = 32,

    ROAM_INTENT_COUNT = 64 /* of a step's `rates`, for a part that passes down a changed copy */
};

enum {
    ROAM_PHASE_PRESS, /* of a key or a button */
    ROAM_PHASE_REPEAT,
    ROAM_PHASE_RELEASE,
    ROAM_PHASE_BEGIN,  /* of a drag, or of each turn of the wheel: the time to pick */
    ROAM_PHASE_CHANGE, /* the only phase with an amount. Smoothing and throwing send more of it after the end */
    ROAM_PHASE_END     /* of a drag */
};

/* A plain value: a derived rig may change a copy, and pass that to its base. */
typedef struct roam_intent {
    int32_t id;         /* ROAM_INTENT_ */
    int32_t phase;      /* ROAM_PHASE_ */
    roam_vec3 amount;   /* a displacement: never multiply it by dt */
    roam_vec3 rate;     /* what this key or button adds to the step's rate while it is held */
    roam_vec2 start;    /* where the gesture began, in pixels of the viewport */
    roam_vec2 from, at; /* the pointer's latest two positions */
    roam_vec3 velocity; /* at the end: that of the flick, in amount a second */
    bool pointed;       /* false for a control with no position; `start`, `from` and `at` are then the middle */
    bool thrown;        /* the amount comes from a throw */
} roam_intent;

/* A name that bindings can use. A rig's own hide the common ones of the same name. */
typedef struct roam_action {
    const char *name;
    int32_t intent;
    roam_vec3 direction; /* the rate of a key, and the weight of a drag's x and y; usually (1, 0, 0) */
    const char *help;    /* actions with the same help share a line */
} roam_action;

/* ---- Steering: what the move keys do to the camera's body ---- */

enum {
    ROAM_STEERING_NONE,
    ROAM_STEERING_CAMERA, /* it turns to go where the keys point */
    ROAM_STEERING_TANK,   /* left and right turn it */
    ROAM_STEERING_STRAFE, /* it turns to face the heading, and sidesteps */
    ROAM_STEERING_EYES    /* the same, but it faces the heading at once */
};

/* A plain value. Under roam_part_body, `is_behind` may change only in `place`. */
typedef struct roam_steering {
    int32_t style;    /* ROAM_STEERING_ */
    bool is_behind;   /* the view stays behind the body: a turn turns both, and `heading` is the body's */
    double heading;   /* that the forward key points along; radians */
    double forward;   /* the weight of the forward keys against the sideways ones; usually 1 */
    double turn_rate; /* at which keys or a stick turn the view; radians a second */
} roam_steering;

/* ---- The step: what a rig knows ---- */

/* Each rig has its own. The library owns it, and may add fields at its end. A part may change a field for the parts
 * under it, and puts it back afterwards. */
typedef struct roam_step {
    double time;            /* at the end of the step, from the camera's start */
    double dt;              /* may be 0, and is 0 outside `advance` */
    double idle;            /* seconds since the user last did anything, or a blend ended */
    bool has_rates;         /* any of the rates that move a rig is held */
    bool at_frame;          /* false only with tick=0, in a step that ends at an event */
    const roam_vec3 *rates; /* for each intent, what keys and sticks hold, from -1 to 1: always multiply by dt */
    roam_vec2 pointer;      /* from -1 to 1 across the viewport, y up. With ROAM_NEEDS_POINTER, it wakes the rig */
    roam_vec2 span;         /* the pixels that those two units cover */
    roam_vec2 turn_scale;   /* sensitivity and inversion, which ROAM_INTENT_TURN has had already */
    double fov;             /* the camera's, for perspective; vertical, in degrees */
    double size;            /* half the bounds' diagonal; without any, home's distance, or 1. Never 0 */
    bool has_bounds;
    roam_box bounds;
    bool has_target;
    roam_pose target;        /* at `time`: the host's, or else the camera's body, or else the identity */
    roam_pose target_before; /* as the step before saw it */
    roam_vec3 target_velocity;
    const roam_path *path; /* lent, or NULL */
    const roam_viewpoint *views;
    size_t view_count;
    bool has_stand; /* from roam_stand */
    roam_vec3 stand;
    double stand_heading; /* degrees */
    void *body;           /* the state of the rig's `body`, or NULL */
    roam_axes level;      /* those of the option `up`, before a host's callback tips them */
    double unit;          /* world units in a metre */
    bool has_started;     /* false while the camera is being set up, when each call sends the rig home */
    double time_scale;    /* seconds of the world in one of the clock; `dt` and velocities here are the clock's */
    double world_time;    /* like `time`, at the world's pace */
    bool is_hovering;     /* `pointer` is known and in the viewport, and neither a drag nor a user interface has it */
    roam_vec2 clear_from, clear_to; /* in pixels, the corners of what the options `inset_left` and so on leave */

    /* What kind of world there is. */
    bool has_host_world;  /* from roam_world, roam_world_mesh or roam_world_moving */
    bool has_timed_world; /* from roam_world_moving, so anything in it may be moving */
    bool has_movers;      /* from roam_set_mover */
    bool is_stirred;      /* it has changed nearby since the step before */

    /* What a part may tell the parts under it. */
    bool holds_heading, holds_pitch; /* an orbit, a boom or the turning keeps that angle */
    double ground_turn; /* by which what the target stands on has turned it to the left in this step; radians */
    double share_left;  /* questions see the world with this share of the step still to come; usually 0 */

    /* Only a body needs these. */
    roam_steering steering; /* what the live rig wants of it */
    bool is_led;            /* its rates come from a route (route.h), and no key was pressed for them */
    bool has_chosen_place;  /* the user has double-clicked a place since a rig last steered it */
    roam_vec3 chosen_place;
} roam_step;

/* A subject of the host's at the step's time. Returns false if there is none with that id. A part that asks says
 * ROAM_NEEDS_SUBJECTS, to be woken by them. `velocity` may be NULL. */
ROAM_API bool roam_step_subject(const roam_step *step, int32_t id, roam_vec3 *centre, double *radius,
                                roam_vec3 *velocity);

ROAM_API roam_axes roam_step_axes(const roam_step *step, roam_vec3 position);
ROAM_API roam_vec3 roam_step_up(const roam_step *step, roam_vec3 position);

/* Whether the host answers casts at all. */
ROAM_API bool roam_step_has_world(const roam_step *step);

/* The first hit of a ray, or of a sphere, on the way from one point to another. `mask` is a ROAM_MASK_. */
ROAM_API bool roam_step_cast(const roam_step *step, roam_vec3 from, roam_vec3 to, double radius, uint32_t mask,
                             roam_hit *hit);
ROAM_API bool roam_step_nearest(const roam_step *step, roam_vec3 position, double radius, uint32_t mask, roam_hit *hit);

/* roam_step_cast, with what was hit and how that moves. */
ROAM_API bool roam_step_contact(const roam_step *step, roam_vec3 from, roam_vec3 to, double radius, uint32_t mask,
                                roam_contact *contact);

/* Where a mover from roam_set_mover is, with that share of the step still to come. Returns false if it is
 * nowhere. */
ROAM_API bool roam_step_mover_pose(const roam_step *step, int32_t id, double share_left, roam_pose *pose);

/* How far, in this step, those movers go that come within `radius` of a line. It is below 0 if none does. */
ROAM_API double roam_step_mover_travel(const roam_step *step, roam_vec3 from, roam_vec3 to, double radius);

/* The surface point that a view shows at a pixel. */
ROAM_API bool roam_step_pick(const roam_step *step, const roam_view *view, roam_vec2 pixel, roam_vec3 *point);

/* The point that a view shows at a pixel and a depth. */
ROAM_API roam_vec3 roam_step_point(const roam_step *step, const roam_view *view, roam_vec2 pixel, double depth);

/* From the eye to the farthest corner of a near plane at that depth: the radius of a sphere that covers it. */
ROAM_API double roam_step_corner(const roam_step *step, const roam_view *view, double depth);

/* Requests. Those made in a preview are dropped with it. */
ROAM_API void roam_step_centre_pointer(roam_step *step);
ROAM_API void roam_step_stop_throw(roam_step *step);

/* At a press, or when an option is set: blend from the view before it to the view after it. */
ROAM_API void roam_step_blend(roam_step *step, double seconds);

/* The view has jumped, or a body has. The shot says so, and whatever follows that body gets ROAM_PLACE_WARP. */
ROAM_API void roam_step_cut(roam_step *step);

/* ---- Placing ---- */

enum {
    /* These bring a view. Take as much of it as the rig can; the camera blends the rest. */
    ROAM_PLACE_HOME,  /* also at the start */
    ROAM_PLACE_VIEW,  /* from roam_look_at, roam_fit and the like */
    ROAM_PLACE_POSE,  /* the same, but the host gave no focus, so the distance is the one from before */
    ROAM_PLACE_ENTER, /* the rig goes live */

    /* With these, `view` is the rig's own as it stands. */
    ROAM_PLACE_RESET,  /* come to a stop: after the start, after going live, and for roam_reset */
    ROAM_PLACE_RESIZE, /* a reset follows if the option `resize_resets` is on */
    ROAM_PLACE_OPTION, /* an option was set, or data was lent */
    ROAM_PLACE_WARP,   /* the target jumped from the step's `target_before` */
    ROAM_PLACE_FINISH, /* jump to the end of the rig's own animation */
    ROAM_PLACE_ATTACH, /* a part was put on top of the rig */
    ROAM_PLACE_EASE,   /* `option` is about to be eased: if the user has zoomed away from it, store what holds now */
    ROAM_PLACE_CUE,    /* a cutscene is about to show the rig: start again whatever it plays */

    ROAM_PLACE_ADJUST /* it brings a view, from roam_base_adjust: take the pose, and carry on with any motion */
};

/* A plain value, as an intent is. */
typedef struct roam_placement {
    int32_t reason; /* ROAM_PLACE_ */
    bool has_view;  /* true for the first four, and for ROAM_PLACE_ADJUST */
    roam_view view;
    bool computed;      /* home comes from the bounds, not from the host */
    const void *option; /* the address of the field that was set; NULL after a preset, or lending */
    bool shares_body;   /* on going live: the rig before steered the same body */
} roam_placement;

/* For a part that has a body: pass something on to it. The first returns whether the body was put somewhere new. */
ROAM_API bool roam_step_place_body(roam_step *step, const roam_placement *placement);
ROAM_API bool roam_step_act_on_body(roam_step *step, const roam_intent *intent);

/* ---- What a rig shows ---- */

/* Ties the eye to a body, so that the camera keeps it out of the walls. The rig never sees what that does to it. */
typedef struct roam_tether {
    roam_vec3 root;     /* a clear point inside the body */
    roam_vec3 shoulder; /* where the boom starts; walls draw it and the eye toward the point over the root */
    double radius;      /* 0 for no tether */
    double delay;       /* how long something may hide the root before the eye moves in; seconds */
    double half_life;   /* of growing back; seconds */
} roam_tether;

enum { ROAM_CONFINE_NONE, ROAM_CONFINE_FOCUS, ROAM_CONFINE_EYE, ROAM_CONFINE_FRAME };

/* The options `confine` and `box_min_x` and so on. */
typedef struct roam_confinement {
    int32_t what; /* ROAM_CONFINE_ */
    roam_box box;
} roam_confinement;

/* The nearest place for the eye of a view that keeps to the box. One that does already comes back bit for bit. */
ROAM_API roam_vec3 roam_step_confine(const roam_step *step, const roam_view *view, const roam_confinement *confinement);

/* Where the target moves without the camera following. A plain value, from -1 to 1 across the viewport, y up. */
typedef struct roam_dead_zone {
    roam_vec2 centre, reach;
} roam_dead_zone;

/* The library owns it, and may add fields at its end. It comes zeroed, but for the view's `fov` and `distance`. */
typedef struct roam_framing {
    roam_view view;
    bool has_pivot;
    roam_vec3 pivot;
    bool animating; /* the rig has an animation of its own running */
    const roam_body *body;
    roam_tether tether;
    bool has_foresight; /* the tethered eye eases in before it must, swings round edges, and ducks */
    bool has_gaze;
    roam_quat gaze; /* the direction that the user chose, from which the view may stray; the next rig takes it */
    roam_steering steering;       /* of a rig that has a body */
    bool keeps_above_ground;      /* a blend to or from this view climbs over what is in its way */
    roam_confinement confinement; /* the camera keeps the view to it, whatever the parts above do */
    roam_dead_zone dead_zone;     /* only for roam_sketch to show */

    /* A body's `view` sets these too. The camera reads `body` only as far as `stature`, and the rest from here. */
    int32_t ground;
    roam_vec3 ground_velocity;
    bool crushed;
    bool has_body_time;
    double body_time; /* the `world_time` of its latest step; the shot adds the time since to its `phase_time` */
} roam_framing;

/* ---- The type ---- */

typedef struct roam_preset {
    const char *name;
    const char *options;  /* as for roam_set */
    const char *bindings; /* as for roam_bind; "all=none" first drops the usual ones */
} roam_preset;

/* Rows of a table of options, each for the field of that name in the rig's state. */
#define ROAM_NUMBER(state, field, unit, initial, least, most, help)                                                    \
    { #field, ROAM_OPTION_NUMBER, offsetof(state, field), unit, initial, least, most, NULL, help }
#define ROAM_SWITCH(state, field, initial, help)                                                                       \
    { #field, ROAM_OPTION_SWITCH, offsetof(state, field), "", initial, 0, 1, NULL, help }
#define ROAM_CHOICE(state, field, choices, initial, help)                                                              \
    { #field, ROAM_OPTION_CHOICE, offsetof(state, field), "", initial, 0, 0, choices, help }

/* Names a type, as roam_orbit does, in a form that a static initialiser allows. */
typedef const roam_rig_type *roam_type_fn(void);

/* A rig, or a part. Whatever is left 0 is the base's, or absent. A type must outlive its cameras. Tables end with a row
 * of {0}. */
struct roam_rig_type {
    size_t size; /* sizeof(roam_rig_type) */
    const char *name;
    const char *help;
    void *user;

    /* What goes under this one, whose options, actions, bindings and presets apply first. A part has none: it goes on
     * whatever roam_attach or a list of `parts` puts it on. */
    const roam_rig_type *(*base)(void);

    size_t state_size; /* of this type's own state, which starts zeroed but for its options */
    const roam_option *options;
    const char *defaults; /* changes to the options of the base, and to those of every rig */
    const roam_action *actions;
    const char *bindings;
    const roam_preset *presets;

    /* A character, whose state and options all of a camera's rigs share. The camera advances it before the rigs,
     * whichever is live, and its `view` fills in the framing's `body`. A camera has one body at most. */
    const roam_rig_type *(*body)(void);

    void (*place)(void *state, roam_step *step, const roam_placement *placement);

    /* Returns whether the rig used the intent. */
    bool (*act)(void *state, roam_step *step, const roam_intent *intent);

    /* Returns false once the rig is at rest. It is then not called until something happens, or a rate is held. */
    bool (*advance)(void *state, roam_step *step);

    void (*view)(const void *state, const roam_step *step, roam_framing *framing);

    roam_type_fn *const *parts;        /* stacked in this order between the base and this type; ended by NULL */
    const roam_option *hidden_options; /* like `options`, but they only serve a preset, so listings leave them out */
    uint32_t needs;                    /* ROAM_NEEDS_. A rig that leaves it 0 may be lent anything */
    bool is_bottom;                    /* nothing can go under it, so roam_attach refuses it, and any rig built on it */
    bool is_part;                      /* it needs a rig under it, so roam_add refuses it */

    /* Why a part would do nothing on a rig that shows this, such as "has no boom", or NULL if it fits. roam_attach then
     * refuses it, unless that rig leaves `needs` 0. */
    const char *(*misfit)(const roam_framing *under);
};

/* In a part's functions: do what the parts under it do. `state` is the one that the function was given. */
ROAM_API void roam_base_place(void *state, roam_step *step, const roam_placement *placement);
ROAM_API bool roam_base_act(void *state, roam_step *step, const roam_intent *intent);
ROAM_API bool roam_base_advance(void *state, roam_step *step);
ROAM_API void roam_base_view(const void *state, const roam_step *step, roam_framing *framing);

/* For replacing an action: where the base has the camera, and putting it somewhere else. */
ROAM_API roam_view roam_base_get_view(const void *state, const roam_step *step);
ROAM_API void roam_base_set_view(void *state, roam_step *step, const roam_view *view);

/* The same for a correction, which ends no gesture and no motion. A base ignores one that would pass its limits. */
ROAM_API void roam_base_adjust(void *state, roam_step *step, const roam_view *view);

/* The base's state, for a type that knows its layout. */
ROAM_API void *roam_base_state(void *state);

/* The `user` of the type that this state belongs to. */
ROAM_API void *roam_state_user(const void *state);

#ifdef __cplusplus
}
#endif

#endif
