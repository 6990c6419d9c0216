/* The host's calls that put the camera somewhere, or change its lens. */
#include "base/finite.h"
#include "camera/camera.h"
#include "view/view.h"

#define LARGEST_SUBJECT 1e18 /* so that the view of it is in range through any lens */
#define CANNOT_BE_PLACED "rig %s chooses its own view; switch to another rig to place the camera"

static int32_t begin_placing(roam_camera *cam, double time, double seconds) {
    if (rm_check_times(cam, time, seconds) < 0) return ROAM_ERROR_VALUE;
    if (!cam->director.live) return rm_refuse_rig(cam, ROAM_LIVE);
    rm_commit(cam, time);
    return 0;
}

/* The clock was committed, and a replay has to do the same. `cause` may hold %s, for the live rig's name. */
static int32_t place_in_vain(roam_camera *cam, int32_t code, const char *cause) {
    rm_commit_alone(cam);
    return rm_fail(&cam->problem, code, 0, cause, rm_rig_name(&cam->director.live->rig));
}

/* Whether the live rig gives way to a small shift or turn, in either direction, since it may be at a limit. */
static bool gives_way(const roam_camera *cam, bool shifts, bool turns) {
    const roam_view wanted = rm_wanted_view(&cam->director);
    const roam_vec3 aside = roam_rotate(wanted.pose.orientation, roam_vec(0.1, 0.1, 0.1));
    const roam_view unmoved = rm_tried_view(&cam->director, ROAM_PLACE_POSE, &wanted);
    for (int way = 1; way >= -1; way -= 2) {
        roam_view probe = wanted;
        if (shifts) probe.pose.position = roam_along(wanted.pose.position, aside, way * wanted.distance);
        if (turns) probe.pose.orientation = roam_turned_free(wanted.pose.orientation, way * 0.1, way * 0.1, 0);
        const roam_view tried = rm_tried_view(&cam->director, ROAM_PLACE_POSE, &probe);
        if (!rm_look_the_same(&unmoved, &tried)) return true;
    }
    return false;
}

static int32_t place_view(roam_camera *cam, roam_view view, double seconds) {
    if (!rm_is_sane_view(&view))
        return place_in_vain(cam, ROAM_ERROR_VALUE, "the view that this leads to is out of range");
    if (!gives_way(cam, true, true)) return place_in_vain(cam, ROAM_ERROR_NO_EFFECT, CANNOT_BE_PLACED);
    const roam_view wanted = rm_wanted_view(&cam->director);
    view.pose.orientation = roam_normalised(view.pose.orientation);
    if (view.distance < 1 / RM_HUGE) view.distance = wanted.distance;
    if (view.fov + view.height < 1 / RM_HUGE) view = (roam_view){view.pose, view.distance, wanted.fov, wanted.height};
    RM_RECORD(cam, "set-view %p %g %g %g %g", &view.pose, view.distance, view.fov, view.height, seconds);
    rm_move_to(&cam->director, ROAM_PLACE_VIEW, &view, seconds);
    return rm_show_move(cam);
}

int32_t roam_set_view(roam_camera *cam, double time, const roam_view *view, double seconds) {
    if (!view || !rm_is_sane_view(view)) return rm_refuse(cam, "the view");
    const int32_t status = begin_placing(cam, time, seconds);
    return status < 0 ? status : place_view(cam, *view, seconds);
}

int32_t roam_set_pose(roam_camera *cam, double time, const roam_pose *pose, double seconds) {
    if (!pose || !rm_is_sane_pose(pose)) return rm_refuse(cam, "the pose");
    const int32_t status = begin_placing(cam, time, seconds);
    if (status < 0) return status;
    if (!gives_way(cam, true, true)) return place_in_vain(cam, ROAM_ERROR_NO_EFFECT, CANNOT_BE_PLACED);
    roam_view view = rm_wanted_view(&cam->director);
    view.pose = (roam_pose){pose->position, roam_normalised(pose->orientation)};
    RM_RECORD(cam, seconds > 0 ? "pose %p %g" : "pose %p", &view.pose, seconds);
    rm_move_to(&cam->director, ROAM_PLACE_POSE, &view, seconds);
    return rm_show_move(cam);
}

int32_t roam_look_at(roam_camera *cam, double time, roam_vec3 eye, roam_vec3 centre, const roam_vec3 *up,
                     double seconds) {
    if (!rm_is_sane_vec(eye) || !rm_is_sane_vec(centre) || (up && !rm_is_sane_vec(*up)))
        return rm_refuse(cam, "the eye, the centre or up");
    const int32_t status = begin_placing(cam, time, seconds);
    if (status < 0) return status;
    const roam_view like = rm_wanted_view(&cam->director);
    return place_view(cam, rm_view_looking(like, rm_axes_at(&cam->around, eye), eye, centre, up), seconds);
}

int32_t roam_look_from(roam_camera *cam, double time, int32_t side, double seconds) {
    if (side < ROAM_SIDE_FRONT || side > ROAM_SIDE_NEAREST) return rm_refuse(cam, "the side");
    const int32_t status = begin_placing(cam, time, seconds);
    if (status < 0) return status;
    const roam_view view = rm_wanted_view(&cam->director);
    return place_view(cam, rm_seen_from(view, rm_axes_at(&cam->around, roam_focus_of(&view)), side), seconds);
}

int32_t roam_finish(roam_camera *cam, double time) {
    if (rm_check_times(cam, time, 0) < 0) return ROAM_ERROR_VALUE;
    rm_commit(cam, time);
    RM_RECORD(cam, "finish");
    rm_finish(&cam->director);
    return rm_show_move(cam);
}

/* ---- These two work as input does: they stop a timed move, and leave a gesture or a throw alone ---- */

static roam_view view_to_nudge(roam_camera *cam) {
    rm_interrupt(&cam->director);
    const roam_framing own = rm_own_framing(&cam->director, cam->director.live);
    return (roam_view){{own.view.pose.position, own.gaze}, own.view.distance, own.view.fov, own.view.height};
}

int32_t roam_move(roam_camera *cam, double time, roam_vec3 by, const roam_quat *frame) {
    const roam_pose motion = {by, frame ? *frame : roam_identity()};
    if (!rm_is_sane_pose(&motion)) return rm_refuse(cam, "the motion or its frame");
    const int32_t status = begin_placing(cam, time, 0);
    if (status < 0) return status;
    if (!gives_way(cam, true, false))
        return place_in_vain(cam, ROAM_ERROR_NO_EFFECT, "rig %s chooses where its eye is");
    if (frame)
        RM_RECORD(cam, "move-by %p", &motion);
    else
        RM_RECORD(cam, "move-by %v", by);
    rm_take_over(&cam->director);
    roam_view view = view_to_nudge(cam);
    const roam_quat axes = frame ? roam_normalised(motion.orientation) : view.pose.orientation;
    view.pose.position = roam_plus(view.pose.position, roam_rotate(axes, roam_vec(by.x, by.y, -by.z)));
    rm_place(&cam->director, cam->director.live, ROAM_PLACE_POSE, &view);
    return rm_show_move(cam);
}

int32_t roam_turn(roam_camera *cam, double time, double yaw, double pitch, bool locked) {
    if (!rm_is_sane(yaw) || !rm_is_sane(pitch)) return rm_refuse(cam, "the angle");
    const int32_t status = begin_placing(cam, time, 0);
    if (status < 0) return status;
    if (!gives_way(cam, false, true))
        return place_in_vain(cam, ROAM_ERROR_NO_EFFECT, "rig %s chooses which way it looks");
    RM_RECORD(cam, "turn-by %g %g %d", yaw, pitch, (int)locked);
    rm_look_elsewhere(&cam->director, INFINITY);
    roam_view view = view_to_nudge(cam);
    const roam_quat q = view.pose.orientation;
    const roam_vec3 up = rm_axes_at(&cam->around, view.pose.position).up;
    view.pose.orientation =
        locked ? roam_turned_locked(q, up, roam_radians(yaw), roam_radians(pitch))
               : roam_turned_free(roam_turned_free(q, roam_radians(yaw), 0, 0), 0, roam_radians(pitch), 0);
    rm_place(&cam->director, cam->director.live, ROAM_PLACE_POSE, &view);
    if (cam->director.blend.is_running && cam->director.blend.from.takes_turns) rm_share_look(&cam->director, q);
    return rm_show_move(cam);
}

/* ---- Fitting ---- */

static int32_t fit_balls(roam_camera *cam, double time, const rm_balls *balls, double seconds) {
    for (size_t i = 0; i < 3 * balls->count; i++)
        if (!balls->centres || !(fabs(balls->centres[i]) <= LARGEST_SUBJECT))
            return rm_refuse(cam, "what is to be fitted");
    const int32_t status = begin_placing(cam, time, seconds);
    if (status < 0) return status;
    if (balls->count == 0) return place_in_vain(cam, ROAM_ERROR_NO_EFFECT, "there are no bounds or points to fit");
    return place_view(cam, rm_view_fitting(&cam->director, balls), seconds);
}

int32_t roam_fit(roam_camera *cam, double time, const roam_box *box, double seconds) {
    double corners[8 * 3];
    const rm_balls balls = rm_corners_of(box ? box : &cam->around.bounds, corners);
    return fit_balls(cam, time, box || cam->around.has_bounds ? &balls : &(rm_balls){0}, seconds);
}

int32_t roam_fit_sphere(roam_camera *cam, double time, roam_vec3 centre, double radius, double seconds) {
    if (!(radius >= 0 && radius <= LARGEST_SUBJECT)) return rm_refuse(cam, "the sphere's radius");
    return fit_balls(cam, time, &(rm_balls){(const double[]){centre.x, centre.y, centre.z}, 1, radius}, seconds);
}

int32_t roam_fit_points(roam_camera *cam, double time, const double *points, size_t count, double seconds) {
    return fit_balls(cam, time, &(rm_balls){points, count, 0}, seconds);
}

/* ---- Home ---- */

int32_t roam_home(roam_camera *cam, double time, double seconds) {
    if (rm_check_times(cam, time, seconds) < 0) return ROAM_ERROR_VALUE;
    rm_commit(cam, time);
    RM_RECORD(cam, seconds > 0 ? "home %g" : "home", seconds);
    rm_go_home(&cam->director, true, seconds);
    rm_watch_zones(&cam->director, seconds == 0);
    return rm_show_move(cam);
}

int32_t roam_set_home(roam_camera *cam, const roam_home_view *home) {
    if (home && !(rm_is_sane_vec(home->eye) && rm_is_sane_vec(home->centre) && rm_is_sane_vec(home->up)))
        return rm_refuse(cam, "the home view");
    rm_commit_latest(&cam->director);
    if (home) {
        RM_RECORD(cam, "home %v %v %v", home->eye, home->centre, home->up);
        cam->around.home = *home;
    } else {
        RM_RECORD(cam, "home computed");
    }
    cam->around.has_home = home != NULL;
    return rm_show_setup(cam);
}

roam_home_view roam_get_home(const roam_camera *cam) {
    if (cam->around.has_home) return cam->around.home;
    const roam_view view = rm_home_view(&cam->around, cam->director.live ? &cam->director.live->rig.options : NULL);
    const roam_vec3 centre = roam_focus_of(&view);
    return (roam_home_view){view.pose.position, centre, rm_axes_at(&cam->around, centre).up};
}

/* ---- The lens ---- */

int32_t roam_set_fov(roam_camera *cam, double time, double degrees, double seconds) {
    if (!(degrees >= 0.001 && degrees <= 179)) return rm_refuse(cam, "the field of view");
    if (rm_check_times(cam, time, seconds) < 0) return ROAM_ERROR_VALUE;
    rm_director *director = &cam->director;
    const double fov = rm_vertical_fov(&cam->around, degrees);
    const bool is_on_its_way = rm_final_fov(director) == fov && (seconds > 0 || rm_camera_fov(director) == fov);
    if (director->has_started && cam->around.options.fov == degrees && is_on_its_way) return 0;
    rm_commit(cam, time);
    RM_RECORD(cam, "fov %g %g", degrees, seconds);
    cam->around.options.fov = degrees;
    rm_change_fov(director, degrees, seconds);
    return rm_show_setup(cam);
}

int32_t roam_set_ortho(roam_camera *cam, double time, bool ortho, double seconds) {
    const int32_t status = begin_placing(cam, time, seconds);
    if (status < 0) return status;
    const roam_view wanted = rm_wanted_view(&cam->director);
    const roam_view asked = rm_reprojected(&wanted, ortho, rm_camera_fov(&cam->director));
    if ((wanted.height > 0) != ortho && (rm_tried_view(&cam->director, ROAM_PLACE_VIEW, &asked).height > 0) != ortho)
        return place_in_vain(cam, ROAM_ERROR_NO_EFFECT,
                             ortho ? "rig %s cannot be orthographic" : "rig %s has its own projection");
    RM_RECORD(cam, "projection %s %g", ortho ? "ortho" : "perspective", seconds);
    rm_change_projection(&cam->director, ortho, seconds);
    return rm_show_move(cam);
}
