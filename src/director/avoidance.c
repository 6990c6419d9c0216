#include "director/avoidance.h"

#include "base/arithmetic.h"
#include "director/clearance.h"

#include <roam/character.h>

#define DEEPEST_DUCK 12.0 /* degrees */
#define TILT_SHARE 0.5    /* of a duck, by which the view tilts up */
#define USUAL_ARM 4.0     /* m */

enum { SIGHT_HALVINGS = 12, MOST_ROOT_SHOVES = 3 };

roam_vec3 rm_head_of_tether(const roam_step *step, const roam_tether *tether) {
    const roam_vec3 up = roam_step_up(step, tether->root);
    return roam_along(tether->root, up, roam_dot(roam_minus(tether->shoulder, tether->root), up));
}

bool rm_is_avoiding(const rm_avoidance *avoidance) {
    const rm_stance stance = rm_stance_of(&avoidance->foresight);
    return avoidance->neck.is_short || avoidance->shoulder.is_short || avoidance->extension.leg.is_short ||
           (avoidance->foresight.has_felt && fmin(stance.shoulder, stance.height) < 1);
}

/* ---- From the root to the shoulder ---- */

/* The rig's tether and eye, as the walls move them. */
typedef struct avoiding {
    const roam_step *step;
    double dt;
    roam_tether tether;
    roam_vec3 head;
    roam_view view;
    const roam_body *body; /* that the rig is on, or NULL */
} avoiding;

static void shift_shoulder(avoiding *now, roam_vec3 shift) {
    now->tether.shoulder = roam_plus(now->tether.shoulder, shift);
    now->view.pose.position = roam_plus(now->view.pose.position, shift);
}

static void shift_head(avoiding *now, roam_vec3 shift) {
    now->head = roam_plus(now->head, shift);
    shift_shoulder(now, shift);
}

/* Shoves a root that is too near a surface away from it, and all the rest along with it. */
static void clear_root(avoiding *now) {
    const double radius = now->tether.radius;
    roam_vec3 *root = &now->tether.root;
    const roam_vec3 before = *root;
    roam_hit hit;
    for (int i = 0; i < MOST_ROOT_SHOVES && roam_step_nearest(now->step, *root, 0.99 * radius, ROAM_MASK_EYE, &hit);
         i++)
        *root = roam_along(hit.point, hit.normal, radius);
    shift_head(now, roam_minus(*root, before));
}

/* Most of the time one query shows that the root and the neck are both clear. */
static bool is_neck_in_the_open(const avoiding *now) {
    const roam_vec3 root = now->tether.root;
    const double radius = roam_distance(root, now->head) / 2 + RM_SHOULDER_ROOM * now->tether.radius;
    return rm_finds_nearest(now->step) && rm_is_clear_at(now->step, roam_lerp(root, now->head, 0.5), radius);
}

/* Returns whether the leg has further to grow, and how far its end is drawn in. */
static bool fit_joint(rm_leg *leg, const avoiding *now, roam_vec3 from, roam_vec3 to, bool is_open, roam_vec3 *shift) {
    const double whole = roam_distance(from, to);
    const double clear =
        is_open || whole == 0 ? whole : rm_clear_way(now->step, from, to, RM_SHOULDER_ROOM * now->tether.radius);
    const bool is_growing = rm_fit_leg(leg, &now->tether, clear, whole, now->dt);
    *shift = roam_minus(rm_part_way(from, to, leg->length), to);
    return is_growing;
}

static bool fit_neck(rm_leg *neck, avoiding *now, bool is_root_clear) {
    const bool is_open = !is_root_clear && is_neck_in_the_open(now);
    if (!is_root_clear && !is_open) clear_root(now);
    roam_vec3 shift;
    const bool is_growing = fit_joint(neck, now, now->tether.root, now->head, is_open, &shift);
    shift_head(now, shift);
    return is_growing;
}

/* ---- From there to the eye ---- */

static bool avoid_plainly(rm_avoidance *avoidance, avoiding *now) {
    roam_vec3 shift;
    const bool is_growing = fit_joint(&avoidance->shoulder, now, now->head, now->tether.shoulder, false, &shift);
    shift_shoulder(now, shift);
    avoidance->foresight.has_felt = false;
    avoidance->extension.swing = (rm_swing){0};
    return rm_extend_plainly(&avoidance->extension, now->step, &now->tether, now->head, now->view.pose.position,
                             now->dt) ||
           is_growing;
}

static rm_arm arm_of(const avoiding *now) {
    const roam_pose *pose = &now->view.pose;
    const roam_body *body = now->body;
    const roam_vec3 up = roam_step_up(now->step, now->head), back = roam_minus(pose->position, now->tether.shoulder);
    return (rm_arm){.head = now->head,
                    .aside = roam_minus(now->tether.shoulder, now->head),
                    .back = back,
                    .up = up,
                    .right = roam_unit(roam_flattened(roam_right_of(pose->orientation), up)),
                    .duck = roam_clamp(-roam_pitch_of(pose->orientation, up), 0, roam_radians(DEEPEST_DUCK)),
                    .feet = body ? body->feet : now->head,
                    .stoop = body ? body->height - body->stature : 0,
                    .radius = now->tether.radius,
                    .delay = now->tether.delay,
                    .metre = rm_greater(now->step->unit, roam_length(back) / USUAL_ARM)};
}

static bool avoid_calmly(rm_avoidance *avoidance, avoiding *now, bool is_preview) {
    rm_foresight *foresight = &avoidance->foresight;
    const rm_arm arm = arm_of(now);
    if (!foresight->has_felt) rm_start_foresight(foresight, now->step, &arm);
    if (!avoidance->extension.has_eye) rm_skip_motion(foresight, &arm);
    avoidance->shoulder = (rm_leg){0};
    rm_ease_stance(foresight, now->dt);

    const rm_stance stance = rm_stance_of(foresight);
    roam_quat *orientation = &now->view.pose.orientation;
    if (stance.height < 1) *orientation = roam_times(rm_ducking_of(&arm, stance, TILT_SHARE), *orientation);
    const rm_swing_frame frame = {now->step, &arm, &now->view, rm_end_of_arm(&arm, stance),
                                  rm_haste_of(foresight, &arm, now->step->time)};
    const double goal = foresight->goal.length;
    const bool is_moving = rm_extend_calmly(&avoidance->extension, &frame, &now->tether, foresight, now->dt);
    if (!is_preview) rm_update_foresight(foresight, now->step, &arm, avoidance->extension.hidden_for, now->dt);
    return is_moving || goal != foresight->goal.length || !rm_is_foresight_settled(foresight, &arm);
}

/* ---- A framing ---- */

/* The focus stays on the body. */
static void show_avoidance(const rm_avoidance *avoidance, roam_framing *framing) {
    roam_view *view = &framing->view;
    const roam_vec3 shove = roam_minus(avoidance->root, framing->tether.root);
    const roam_vec3 moved = roam_minus(avoidance->extension.eye, view->pose.position);
    const double gained = roam_dot(moved, roam_forward_of(view->pose.orientation));
    view->pose = (roam_pose){avoidance->extension.eye, avoidance->orientation};
    view->distance = rm_greater(view->distance - gained, rm_lesser(view->distance, framing->tether.radius));
    framing->tether.root = avoidance->root;
    framing->tether.shoulder = roam_plus(framing->tether.shoulder, shove);
}

bool rm_avoid_walls(rm_avoidance *avoidance, const roam_step *step, double dt, bool is_preview, roam_framing *framing) {
    avoiding now = {step,
                    dt,
                    framing->tether,
                    rm_head_of_tether(step, &framing->tether),
                    framing->view,
                    step->body ? framing->body : NULL};

    /* A shoulder that only rounding has put beside the head is not worth a cast. */
    if (roam_distance(now.head, now.tether.shoulder) < 1e-6 * now.tether.radius) now.head = now.tether.shoulder;

    /* A host's character may be thinner than the sphere. */
    const bool is_root_clear = now.body && now.tether.radius <= now.body->radius;
    bool is_moving = fit_neck(&avoidance->neck, &now, is_root_clear);
    is_moving |= framing->has_foresight ? avoid_calmly(avoidance, &now, is_preview) : avoid_plainly(avoidance, &now);
    avoidance->extension.has_eye = true;
    avoidance->tether = framing->tether;
    avoidance->wanted = framing->view.pose;
    avoidance->root = now.tether.root;
    avoidance->orientation = now.view.pose.orientation;
    show_avoidance(avoidance, framing);
    return is_moving;
}

static bool has_answered(const rm_avoidance *avoidance, const roam_framing *framing) {
    const roam_tether *known = &avoidance->tether, *tether = &framing->tether;
    return avoidance->extension.has_eye && avoidance->foresight.has_felt == framing->has_foresight &&
           rm_is_same_pose(&avoidance->wanted, &framing->view.pose) && known->radius == tether->radius &&
           rm_is_same_vec(known->root, tether->root) && rm_is_same_vec(known->shoulder, tether->shoulder);
}

void rm_frame_avoiding(const rm_avoidance *avoidance, const roam_step *step, roam_framing *framing) {
    if (has_answered(avoidance, framing)) {
        show_avoidance(avoidance, framing);
    } else {
        rm_avoidance scratch = *avoidance;
        rm_avoid_walls(&scratch, step, 0, true, framing);
    }
}

bool rm_is_good_eye(const roam_step *step, const roam_framing *framing) {
    const roam_tether *tether = &framing->tether;
    const roam_vec3 head = rm_head_of_tether(step, tether);
    roam_hit fault;
    return rm_is_in_sight(step, tether->root, head, tether->radius) &&
           !rm_finds_fault(step, head, framing->view.pose.position, tether->radius, &fault);
}

/* ---- A shake ---- */

/* How far the eye can go from `start` toward `end`, up to `length`, and be seen from the root. */
static double way_in_sight(const roam_step *step, const roam_tether *tether, roam_vec3 start, roam_vec3 end,
                           double length) {
    if (rm_is_in_sight(step, tether->root, rm_part_way(start, end, length), tether->radius)) return length;
    double seen = 0, hidden = length;
    for (int i = 0; i < SIGHT_HALVINGS; i++) {
        const double middle = (seen + hidden) / 2;
        *(rm_is_in_sight(step, tether->root, rm_part_way(start, end, middle), tether->radius) ? &seen : &hidden) =
            middle;
    }
    return seen;
}

roam_vec3 rm_nudged_eye(const roam_step *step, const roam_tether *tether, roam_vec3 eye, roam_vec3 wanted) {
    const double clear = rm_clear_way(step, eye, wanted, tether->radius);
    const bool is_watched = rm_is_in_sight(step, tether->root, eye, tether->radius);
    return rm_part_way(eye, wanted, is_watched ? way_in_sight(step, tether, eye, wanted, clear) : clear);
}
