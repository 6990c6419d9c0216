/* What a boom shows: its lags and offsets, as far as they leave the body in the picture. */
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

typedef struct boom_sight {
    roam_pose pose; /* from the pivot */
    double distance;
    roam_vec3 aside;
} boom_sight;

/* What the shares are shares of. It is worked out once, as a view tries several. */
typedef struct boom_offsets {
    roam_vec3 up, right, arm;
    roam_quat facing;
    roam_vec3 aim_lag, skew, lead, rise;
    double shoulder, slack; /* to the right */
} boom_offsets;

static boom_offsets offsets_of(const rm_boom *boom, roam_quat facing) {
    const roam_vec3 up = boom->mount.axes.up, right = roam_right_of(facing), forward = roam_forward_of(facing);
    const double length = boom->length * boom->mount.unit, lead = roam_length(boom->lead);
    const double room = length / 2 * roam_length(roam_flattened(forward, up));
    return (boom_offsets){.up = up,
                          .right = right,
                          .arm = roam_scaled(forward, -length),
                          .facing = facing,
                          .aim_lag = capped_lag(boom->aim_lag, length / 2),
                          .skew = capped_lag(roam_minus(boom->eye_lag, boom->aim_lag), 0.9 * room),
                          .lead = roam_scaled(boom->lead, lead > room ? room / lead : 1),
                          .rise = roam_along(roam_flattened(boom->slack, right), up, -boom->jump.ignored),
                          .shoulder = boom->shoulder * fmin(1, boom->length / FULL_BOOM) * boom->mount.unit,
                          .slack = roam_dot(boom->slack, right)};
}

static boom_sight sight_of(const boom_offsets *whole, boom_shares shares) {
    const roam_vec3 skew = roam_scaled(whole->skew, shares.lags), lead = roam_scaled(whole->lead, shares.offsets);
    const roam_vec3 from_aim = roam_plus(skew, whole->arm), forward = roam_minus(lead, from_aim);
    const double distance = roam_length(forward);
    const bool is_straight = (roam_is_zero(skew) && roam_is_zero(lead)) ||
                             roam_length(roam_flattened(forward, whole->up)) <= 1e-9 * distance;
    const roam_vec3 aside = roam_scaled(whole->right, shares.offsets * whole->shoulder);
    const roam_vec3 slack =
        roam_along(roam_scaled(whole->rise, shares.rise), whole->right, shares.offsets * whole->slack);
    const roam_vec3 eye = roam_plus(roam_along(from_aim, whole->aim_lag, shares.lags), roam_plus(slack, aside));
    return (boom_sight){{eye, is_straight ? whole->facing : roam_looking(forward, whole->up)}, distance, aside};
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
    roam_vec3 ends[2]; /* of the body, from the pivot */
    boom_shares shares;
    roam_vec3 starts[2]; /* those ends, as seen with none of the share that is being fitted */
    double edge;
} boom_fit;

static double room_used_by_body(const boom_fit *fit) {
    const roam_pose pose = sight_of(fit->whole, fit->shares).pose;
    double most = 0;
    for (int i = 0; i < 2; i++)
        most = fmax(most, rm_room_used(&fit->frustum, fit->edge, fit->starts[i], rm_seen_by(&pose, fit->ends[i])));
    return most;
}

/* Raises one of the fit's shares from 0 as far as there is room. That is nearly linear, so false position suits it. */
static void fit_share(boom_fit *fit, double *share, double edge, double free_room) {
    const roam_pose start = sight_of(fit->whole, fit->shares).pose;
    for (int i = 0; i < 2; i++) fit->starts[i] = rm_seen_by(&start, fit->ends[i]);
    fit->edge = edge;
    *share = 1;
    roam_vec2 low = {0, 0}, high = {1, room_used_by_body(fit)};
    if (high.y <= free_room) return;
    const double rest = 1 - free_room, goal = rest > 0 ? free_room + rest * tanh((high.y - free_room) / rest) : 1;
    for (int i = 0; i < FITTING_ROUNDS; i++) {
        /* Where it is far from linear, false position crawls, so every third round halves. */
        *share = low.x + (high.x - low.x) * (i % 3 == 2 ? 0.5 : (goal - low.y) / (high.y - low.y));
        const double used = room_used_by_body(fit);
        if (fabs(used - goal) < 1e-9) return;
        *(used < goal ? &low : &high) = (roam_vec2){*share, used};
    }
    *share = low.x;
}

static boom_shares shares_that_fit(const rm_boom *boom, const boom_offsets *whole, const roam_step *step) {
    const bool has_offsets = boom->shoulder != 0 || !roam_is_zero(boom->lead) || !roam_is_zero(boom->slack);
    const bool has_lags = !roam_is_zero(boom->aim_lag) || !roam_is_zero(boom->eye_lag);
    const bool has_rise = !roam_is_zero(boom->slack) || boom->jump.ignored > 0;
    if (boom->length == 0 || (!has_offsets && !has_rise && !has_lags)) return (boom_shares){1, 1, 1};

    boom_fit fit = {.whole = whole, .frustum = rm_frustum_of(step, step->fov, 0)};
    const roam_pose centred = {whole->arm, whole->facing};
    const roam_vec3 pivot = rm_seen_by(&centred, roam_vec(0, 0, 0));
    for (int i = 0; i < 2; i++) {
        const double height = (i ? HEAD_SHARE : -1) * boom->pivot_height * boom->mount.unit;
        const roam_vec3 end = roam_scaled(boom->mount.axes.up, height);
        const double used = rm_room_used(&fit.frustum, BODY_EDGE, pivot, rm_seen_by(&centred, end));
        fit.ends[i] = roam_scaled(end, 1 / fmax(1, used));
    }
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
    const boom_offsets whole = offsets_of(boom, framing->gaze);
    boom_sight sight = sight_of(&whole, shares_that_fit(boom, &whole, step));
    if (boom->keep_aim) {
        /* A shoulder that gave way to a narrowing lens would take the aim with it. */
        const roam_vec3 aside = roam_scaled(whole.right, whole.shoulder);
        sight.pose.position = roam_plus(sight.pose.position, roam_minus(aside, sight.aside));
        sight.aside = aside;
    }
    framing->view = (roam_view){{roam_plus(mount->pivot, sight.pose.position), sight.pose.orientation},
                                fmax(sight.distance, NEAREST_FOCUS * mount->unit),
                                step->fov,
                                0};
    const roam_vec3 root =
        roam_along(mount->pivot, mount->axes.up, (ROOT_SHARE - 1) * boom->pivot_height * mount->unit);
    framing->tether = (roam_tether){root, roam_plus(mount->pivot, sight.aside), boom->eye_radius * mount->unit,
                                    boom->occlusion_delay, boom->regrow_half_life};
    framing->has_foresight = boom->foresight;
    if (boom->dead_zone_x > 0 || boom->dead_zone_y > 0) framing->dead_zone = dead_zone_of(boom, step, whole.shoulder);
    framing->steering.is_behind = rm_boom_turns_body(boom, step);
}
