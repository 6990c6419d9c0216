#include "director/swing.h"

#include "director/clearance.h"

#define WIDEST_SWING 0.65 /* the tangent of 33 degrees */
#define PICTURE_EDGE 0.76 /* of the way to the picture's edge, which is as far as a swing takes the head */
#define LEAST_DEPTH 0.5   /* of the arm's length; a view that looks further away from the head has no swing */
#define SWING_SPEED 15.0  /* m/s */
#define LONGEST_PUSH 0.2  /* m */
#define YIELD_RATE 100.0  /* a second; the share of its overlap with an edge by which the arm yields before it must */
#define RELAX_HALF_LIFE 0.15 /* s */
#define RELAX_EXCESS 0.01    /* past 0, so that it arrives */

#define HEAD_ON 0.2 /* the sine of the angle from a surface's normal within which no swing gets round it */

enum { FIRST_TRY = 4, SWING_HALVINGS = 2 };

static roam_vec3 in_view(const rm_swing_frame *frame, roam_vec3 offset) {
    return roam_rotate(roam_inverse(frame->view->pose.orientation), offset);
}

/* From the head. */
static roam_vec3 eye_in_view(const rm_swing_frame *frame) {
    return in_view(frame, roam_minus(frame->end, frame->arm->head));
}

roam_vec3 rm_swung_end(const rm_swing *swing, const rm_swing_frame *frame) {
    if (!rm_is_swung(swing)) return frame->end;
    const roam_vec3 eye = eye_in_view(frame);
    const roam_vec3 swung = roam_unit(roam_along(eye, roam_vec(swing->shift.x, swing->shift.y, 0), eye.z));
    return roam_along(frame->arm->head, roam_rotate(frame->view->pose.orientation, swung), roam_length(eye));
}

/* The head is at `place`, and must stay between the picture's edges. */
static double shift_in_picture(double shift, double place, double low, double high) {
    return roam_clamp(shift, fmin(0, place - PICTURE_EDGE * high), fmax(0, place - PICTURE_EDGE * low));
}

static roam_vec2 allowed_shift(const rm_swing_frame *frame, roam_vec2 shift) {
    const roam_vec3 eye = eye_in_view(frame);
    if (eye.z <= LEAST_DEPTH * roam_length(eye)) return (roam_vec2){0, 0};
    const roam_view lens = {{{0, 0, 0}, roam_identity()}, eye.z, frame->view->fov, frame->view->height};
    const roam_vec3 first = roam_step_point(frame->step, &lens, (roam_vec2){0, 0}, eye.z);
    const roam_vec3 last = roam_step_point(frame->step, &lens, frame->step->span, eye.z);
    const double scale = eye.z / fmax(1, hypot(shift.x, shift.y) / WIDEST_SWING);
    return (roam_vec2){shift_in_picture(shift.x * scale, -eye.x, first.x, last.x) / eye.z,
                       shift_in_picture(shift.y * scale, -eye.y, last.y, first.y) / eye.z};
}

void rm_relax_swing(rm_swing *swing, const rm_swing_frame *frame, double dt) {
    if (!rm_is_swung(swing)) {
        swing->spent = 0;
        return;
    }
    const double size = hypot(swing->shift.x, swing->shift.y);
    const double kept = fmax(0, (size + RELAX_EXCESS) * roam_decay(RELAX_HALF_LIFE, dt) - RELAX_EXCESS) / size;
    swing->shift = allowed_shift(frame, (roam_vec2){kept * swing->shift.x, kept * swing->shift.y});
    swing->spent = fmax(0, swing->spent - SWING_SPEED * frame->arm->metre * frame->haste * dt);
}

/* ---- Giving way ---- */

/* Pushing an eye that is `length` along the arm away from a surface. */
typedef struct swing_push {
    const rm_swing_frame *frame;
    rm_swing from;
    double length;
    roam_vec3 normal;
} swing_push;

static rm_swing pushed(const swing_push *push, double distance) {
    const rm_swing_frame *frame = push->frame;
    const roam_vec3 along = roam_unit(roam_minus(rm_swung_end(&push->from, frame), frame->arm->head));
    const roam_vec3 across = in_view(frame, roam_flattened(push->normal, along));
    const roam_vec3 more = roam_scaled(roam_unit(roam_vec(across.x, across.y, 0)), distance / push->length);
    const roam_vec2 shift = {push->from.shift.x + more.x, push->from.shift.y + more.y};
    return (rm_swing){allowed_shift(frame, shift), push->from.spent + distance};
}

static bool is_blocked(const swing_push *push, double distance, roam_hit *hit) {
    const rm_swing swing = pushed(push, distance);
    const rm_arm *arm = push->frame->arm;
    const roam_vec3 eye = rm_part_way(arm->head, rm_swung_end(&swing, push->frame), push->length);
    return rm_finds_fault(push->frame->step, arm->head, eye, arm->radius, hit);
}

/* Pushes are tried from small to large, as a large one may hit the other side of a door. */
static bool find_least_push(const swing_push *push, double most, double *enough) {
    roam_hit hit;
    double too_little = 0;
    *enough = most / FIRST_TRY;
    while (is_blocked(push, *enough, &hit)) {
        if (*enough >= most) return false;
        too_little = *enough;
        *enough *= 2;
    }
    for (int i = 0; i < SWING_HALVINGS; i++) {
        const double middle = (too_little + *enough) / 2;
        *(is_blocked(push, middle, &hit) ? &too_little : enough) = middle;
    }
    return true;
}

static double push_left(const rm_swing *swing, const rm_swing_frame *frame) {
    return fmax(0, LONGEST_PUSH * frame->arm->metre * frame->haste - swing->spent);
}

/* An arm that grazes an edge yields like a spring, so that the swing has begun by the time that it must. */
static double yield_to(const roam_hit *hit, const rm_arm *arm, double length, double dt) {
    const roam_vec3 centre = roam_along(hit->point, hit->normal, arm->radius);
    const double aslant = roam_length(roam_flattened(hit->normal, roam_unit(roam_minus(centre, arm->head))));
    const double overlap = arm->radius * (1 - aslant), lever = length / fmax(hit->distance, arm->radius);
    return aslant > HEAD_ON ? YIELD_RATE * dt * overlap * lever : 0;
}

bool rm_give_way(rm_swing *swing, const rm_swing_frame *frame, const roam_hit *hit, double length, double dt) {
    const rm_arm *arm = frame->arm;
    const swing_push gentle = {frame, *swing, length, hit->normal};
    const double yielded = fmin(push_left(swing, frame), yield_to(hit, arm, length, dt));
    roam_hit fault;
    if (!is_blocked(&gentle, yielded, &fault)) {
        *swing = pushed(&gentle, yielded);
        return true;
    }
    const swing_push firm = {frame, pushed(&gentle, yielded), length, fault.normal};
    double distance;
    if (!find_least_push(&firm, push_left(&firm.from, frame), &distance)) return false;
    *swing = pushed(&firm, distance);
    return true;
}
