/* Which way is up for an orbit, and swinging it about a point. */
#include "parts/orbit.h"

roam_axes rm_orbit_axes(const rm_orbit *orbit, const roam_step *step) {
    if (!orbit->is_carried) return roam_step_axes(step, roam_focus_of(&orbit->view));
    const roam_axes axes = step->level;
    const roam_quat q = orbit->carrier;
    return (roam_axes){roam_rotate(q, axes.side), roam_rotate(q, axes.front), roam_rotate(q, axes.up)};
}

roam_vec3 rm_orbit_up(const rm_orbit *orbit, const roam_step *step) {
    return orbit->is_carried ? roam_rotate(orbit->carrier, step->level.up)
                             : roam_step_up(step, roam_focus_of(&orbit->view));
}

/* The pivot keeps its place in the picture. */
void rm_orbit_swing(rm_orbit *orbit, roam_vec3 pivot, roam_quat orientation) {
    roam_pose *pose = &orbit->view.pose;
    const roam_vec3 seen = roam_rotate(roam_inverse(pose->orientation), roam_minus(pivot, pose->position));
    *pose = (roam_pose){roam_minus(pivot, roam_rotate(orientation, seen)), orientation};
    orbit->pivot = pivot;
}

void rm_orbit_tip(rm_orbit *orbit, const roam_step *step, roam_vec3 pivot, roam_vec3 up_before) {
    const roam_vec3 up = rm_orbit_up(orbit, step);
    if (roam_distance(up, up_before) == 0 || !orbit->turning.vertical_lock) return;
    rm_orbit_swing(orbit, pivot, roam_normalised(roam_times(roam_arc(up_before, up), orbit->view.pose.orientation)));

    /* That has moved the focus a little further. */
    rm_orbit_swing(orbit, pivot, rm_levelled(orbit->view.pose.orientation, rm_orbit_up(orbit, step)));
}
