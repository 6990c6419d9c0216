/* What a boom shows: its lags and offsets, as far as they leave the body in the picture. */
#include "base/arithmetic.h"
#include "parts/boom.h"
#include "parts/frustum.h"

/* Metres. */
#define FULL_BOOM 1.0 /* on a shorter boom the shoulder fades out, down to first person */
#define NEAREST_FOCUS 0.25

#define ROOT_SHARE 0.6 /* of the pivot's height: the middle of the body, which is clear even under a low ceiling */

roam_vec3 rm_boom_arm(const rm_boom *boom) {
    const roam_axes axes = boom->mount.axes;
    const roam_vec3 level = roam_scaled(rm_bearing(axes, boom->gaze.heading), cos(boom->gaze.pitch));
    return roam_scaled(roam_along(level, axes.up, sin(boom->gaze.pitch)), -boom->length * boom->mount.unit);
}

/* Eases a lag up to a limit, so that a fast body never outruns a short boom, and the view never passes a pole. */
static roam_vec3 capped_lag(roam_vec3 lag, double limit) {
    return roam_is_zero(lag) ? lag : roam_scaled(lag, limit / sqrt(limit * limit + roam_dot(lag, lag) + 1e-300));
}

/* How much is shown of what takes the body from the middle of the picture. */
typedef struct boom_shares {
    double offsets; /* the shoulder, the look ahead and the dead zone's slack to the side */
    double rise;    /* its slack up and down, and a jump, which have less room */
    double lags;
} boom_shares;

/* From here on, vectors are in the gaze's own axes and measured from the pivot. So a view that looks straight along the
 * boom, as it mostly does, needs no rotation. */
typedef struct boom_sight {
    roam_vec3 eye, forward;
    bool is_straight;
} boom_sight;

/* What the shares are shares of. It is worked out once, as a view tries several. */
typedef struct boom_offsets {
    roam_vec3 up;
    roam_vec3 aim_lag, skew, lead;
    roam_vec3 rise;
    double length, shoulder, slack; /* back, to the right, and to the right */
} boom_offsets;

static roam_vec3 into_gaze(roam_axes axes, roam_vec3 v) {
    return roam_vec(roam_dot(v, axes.side), roam_dot(v, axes.up), roam_dot(v, axes.front));
}

static roam_vec3 out_of_gaze(roam_axes axes, roam_vec3 v) {
    return roam_along(roam_along(roam_scaled(axes.front, v.z), axes.up, v.y), axes.side, v.x);
}

static boom_offsets offsets_of(const rm_boom *boom, roam_axes gaze) {
    const roam_vec3 up = into_gaze(gaze, boom->mount.axes.up), slack = into_gaze(gaze, boom->slack);
    const double length = boom->length * boom->mount.unit, room = length / 2 * fabs(up.y);
    const double lead = roam_length(boom->lead);
    return (boom_offsets){.up = up,
                          .aim_lag = capped_lag(into_gaze(gaze, boom->aim_lag), length / 2),
                          .skew = capped_lag(into_gaze(gaze, roam_minus(boom->eye_lag, boom->aim_lag)), 0.9 * room),
                          .lead = roam_scaled(into_gaze(gaze, boom->lead), lead > room ? room / lead : 1),
                          .rise = roam_along(roam_vec(0, slack.y, slack.z), up, -boom->jump.ignored),
                          .length = length,
                          .shoulder = boom->shoulder * rm_lesser(boom->length / FULL_BOOM, 1) * boom->mount.unit,
                          .slack = slack.x};
}

static boom_sight sight_of(const boom_offsets *whole, boom_shares shares) {
    const roam_vec3 skew = roam_scaled(whole->skew, shares.lags), lead = roam_scaled(whole->lead, shares.offsets);
    const roam_vec3 from_aim = {skew.x, skew.y, skew.z + whole->length}, forward = roam_minus(lead, from_aim);
    roam_vec3 eye = roam_along(roam_along(from_aim, whole->aim_lag, shares.lags), whole->rise, shares.rise);
    eye.x += shares.offsets * (whole->shoulder + whole->slack);
    const bool is_straight = (roam_is_zero(skew) && roam_is_zero(lead)) ||
                             roam_length(roam_flattened(forward, whole->up)) <= 1e-9 * roam_length(forward);
    return (boom_sight){eye, forward, is_straight};
}

/* ---- Keeping the body in the picture ---- */

/* Of the way to the picture's edge. */
#define BODY_EDGE 0.8    /* what is further out with the body in the middle is too big to keep in */
#define OFFSETS_EDGE 0.9 /* how far the offsets may take the rest */
#define RISE_EDGE 0.92   /* then the rise */
#define LAGS_EDGE 0.97   /* and then the lags */

#define HEAD_SHARE 0.25 /* of the pivot's height, above it */
#define FREE_LAG 0.6    /* of the room; a longer lag is eased up to the edge */

enum { FITTING_ROUNDS = 24 };

typedef struct boom_fit {
    const boom_offsets *whole;
    rm_frustum frustum;
    roam_vec3 ends[2]; /* of the body */
    boom_shares shares;
    roam_vec3 seen[2]; /* those ends, as seen with the shares that have been fitted so far */
} boom_fit;

static void see_body(const boom_fit *fit, roam_vec3 seen[2]) {
    const boom_sight sight = sight_of(fit->whole, fit->shares);
    for (int i = 0; i < 2; i++) seen[i] = roam_minus(fit->ends[i], sight.eye);
    if (sight.is_straight) return;
    const roam_quat back = roam_inverse(roam_looking(sight.forward, fit->whole->up));
    for (int i = 0; i < 2; i++) seen[i] = roam_rotate(back, seen[i]);
}

static double room_used_by_body(boom_fit *fit, const roam_vec3 starts[2], double edge) {
    see_body(fit, fit->seen);
    return rm_greater(rm_room_used(&fit->frustum, edge, starts[0], fit->seen[0]),
                      rm_room_used(&fit->frustum, edge, starts[1], fit->seen[1]));
}

/* Raises one of the fit's shares from 0 as far as there is room. That is nearly linear, so false position suits it. */
static void fit_share(boom_fit *fit, double *share, double edge, double free_room) {
    const roam_vec3 starts[2] = {fit->seen[0], fit->seen[1]};
    *share = 1;
    roam_vec2 low = {0, 0}, high = {1, room_used_by_body(fit, starts, edge)};
    if (high.y <= free_room) return;
    const double rest = 1 - free_room, goal = rest > 0 ? free_room + rest * tanh((high.y - free_room) / rest) : 1;
    for (int i = 0; i < FITTING_ROUNDS; i++) {
        /* Where it is far from linear, false position crawls, so every third round halves. */
        *share = low.x + (high.x - low.x) * (i % 3 == 2 ? 0.5 : (goal - low.y) / (high.y - low.y));
        const double used = room_used_by_body(fit, starts, edge);
        if (fabs(used - goal) < 1e-9) return;
        *(used < goal ? &low : &high) = (roam_vec2){*share, used};
    }
    *share = low.x;
    see_body(fit, fit->seen);
}

static boom_shares shares_that_fit(const rm_boom *boom, const boom_offsets *whole, const roam_step *step) {
    const bool has_offsets = boom->shoulder != 0 || !roam_is_zero(boom->lead) || !roam_is_zero(boom->slack);
    const bool has_lags = !roam_is_zero(boom->aim_lag) || !roam_is_zero(boom->eye_lag);
    const bool has_rise = !roam_is_zero(boom->slack) || boom->jump.ignored > 0;
    if (boom->length == 0 || (!has_offsets && !has_rise && !has_lags)) return (boom_shares){1, 1, 1};

    const rm_frustum frustum = rm_frustum_of(step, step->fov, 0);
    const roam_vec3 pivot = {0, 0, -whole->length};
    roam_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        const roam_vec3 end = roam_scaled(whole->up, (i ? HEAD_SHARE : -1) * boom->pivot_height * boom->mount.unit);
        const double used = rm_room_used(&frustum, BODY_EDGE, pivot, roam_plus(pivot, end));
        ends[i] = used > 1 ? roam_scaled(end, 1 / used) : end;
    }
    boom_fit fit = {
        whole, frustum, {ends[0], ends[1]}, {0, 0, 0}, {roam_plus(pivot, ends[0]), roam_plus(pivot, ends[1])}};
    if (has_offsets) fit_share(&fit, &fit.shares.offsets, OFFSETS_EDGE, 1);
    if (has_rise) fit_share(&fit, &fit.shares.rise, RISE_EDGE, 1);
    if (has_lags) fit_share(&fit, &fit.shares.lags, LAGS_EDGE, FREE_LAG);
    return fit.shares;
}

static roam_dead_zone dead_zone_of(const rm_boom *boom, const roam_step *step, double shoulder) {
    const rm_frustum picture = rm_frustum_of(step, step->fov, 0);
    const double aside = boom->length > 0 ? shoulder / (boom->length * boom->mount.unit) : 0;
    return (roam_dead_zone){{(picture.left - picture.right - 2 * aside) / (picture.left + picture.right),
                             (picture.bottom - picture.top) / (picture.bottom + picture.top)},
                            {boom->dead_zone_x, boom->dead_zone_y}};
}

void rm_show_boom(const void *state, const roam_step *step, roam_framing *framing) {
    const rm_boom *boom = state;
    const rm_mount *mount = &boom->mount;
    rm_show_gaze(&boom->gaze, mount->axes, ROAM_STEERING_CAMERA, framing);
    const roam_quat q = framing->gaze;
    const roam_axes gaze = {roam_right_of(q), roam_scaled(roam_forward_of(q), -1), roam_up_of(q)};
    const boom_offsets whole = offsets_of(boom, gaze);
    const boom_shares shares = shares_that_fit(boom, &whole, step);
    const boom_sight sight = sight_of(&whole, shares);

    /* With keep_aim, a shoulder that gave way to a narrowing lens would take the aim with it. */
    const double given = shares.offsets * whole.shoulder, aside = boom->keep_aim ? whole.shoulder : given;
    const roam_vec3 eye = out_of_gaze(gaze, roam_vec(sight.eye.x + (aside - given), sight.eye.y, sight.eye.z));
    const roam_quat orientation =
        sight.is_straight ? q : roam_looking(out_of_gaze(gaze, sight.forward), mount->axes.up);
    framing->view = (roam_view){{roam_plus(mount->pivot, eye), orientation},
                                rm_greater(roam_length(sight.forward), NEAREST_FOCUS * mount->unit),
                                step->fov,
                                0};
    const roam_vec3 root =
        roam_along(mount->pivot, mount->axes.up, (ROOT_SHARE - 1) * boom->pivot_height * mount->unit);
    framing->tether = (roam_tether){root, roam_along(mount->pivot, gaze.side, aside), boom->eye_radius * mount->unit,
                                    boom->occlusion_delay, boom->regrow_half_life};
    framing->has_foresight = boom->foresight;
    if (boom->dead_zone_x > 0 || boom->dead_zone_y > 0) framing->dead_zone = dead_zone_of(boom, step, whole.shoulder);
    framing->steering.is_behind = rm_boom_turns_body(boom, step);
}
