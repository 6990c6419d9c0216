#include "core/compose.h"

#include "base/finite.h"
#include "core/camera.h"

static bool is_usable_view(const roam_view *view) {
    return rm_is_sane_view(view) && view->distance >= 1 / RM_HUGE && view->fov + view->height >= 1 / RM_HUGE;
}

void rm_frame_rig(roam_camera *cam, roam_framing *framing) {
    const roam_step *step = &cam->now.step;
    *framing = (roam_framing){.view = {.distance = cam->shot.view.distance, .fov = step->fov}};
    if (cam->body.bytes) roam_base_view(cam->body.top, step, framing);
    if (cam->aimed)
        roam_base_view(cam->aimed->levels.top, step, framing);
    else
        framing->view.pose = cam->shot.view.pose;

    if (!is_usable_view(&framing->view) || !rm_is_sane_vec(framing->pivot)) {
        *framing = (roam_framing){.view = cam->shot.view};
        cam->now.composition.is_broken |= cam->aimed == cam->live;
    }
    framing->view.pose.orientation = roam_normalised(framing->view.pose.orientation);
}

static void blend_framing(const roam_camera *cam, roam_framing *framing) {
    if (!cam->now.blend.is_running) return;
    const roam_view blended = rm_blended_view(&cam->now.blend, &framing->view, cam->now.step.time);
    if (is_usable_view(&blended)) framing->view = blended;
}

roam_view rm_shown_view(roam_camera *cam) {
    roam_framing framing;
    rm_frame_rig(cam, &framing);
    blend_framing(cam, &framing);
    return framing.view;
}

bool rm_advance_composition(roam_camera *cam) {
    rm_blend *blend = &cam->now.blend;
    if (blend->is_running && cam->now.step.time >= blend->start + blend->seconds) blend->is_running = false;
    return blend->is_running;
}

void rm_recompose(roam_camera *cam, int32_t reason) {
    if (reason != ROAM_PLACE_WARP) cam->now.composition.is_broken = false;
}

static uint32_t present_flags(const roam_camera *cam, const roam_framing *framing) {
    const rm_state *now = &cam->now;
    const bool is_animating = now->blend.is_running || now->zoom.is_running || framing->animating;
    const bool is_handled = rm_is_gesturing(&cam->input) || rm_has_inertia(&now->inertia);
    return (is_animating ? ROAM_SHOT_ANIMATING : 0U) | (framing->has_pivot && is_handled ? ROAM_SHOT_PIVOT : 0U) |
           (cam->live && cam->live->settings.capture_pointer ? ROAM_SHOT_CAPTURE_POINTER : 0U);
}

void rm_compose_shot(roam_camera *cam) {
    roam_framing framing;
    rm_frame_rig(cam, &framing);
    blend_framing(cam, &framing);

    roam_shot *shot = &cam->shot;
    shot->view = framing.view;
    shot->focus = roam_focus_of(&framing.view);
    shot->pivot = framing.has_pivot ? framing.pivot : shot->focus;
    shot->target_distance = framing.view.distance;
    if (framing.body) cam->shot_body = *framing.body;
    shot->body = framing.body ? &cam->shot_body : NULL;
    shot->rig = cam->live ? cam->live->id : 0;
    shot->flags = present_flags(cam, &framing);

    const double closest = roam_clamp(roam_distance(shot->pivot, shot->view.pose.position), 0, shot->view.distance);
    const roam_vec2 planes = rm_clip_planes(&cam->settings, &cam->now.step, &shot->view, closest);
    shot->near_plane = planes.x;
    shot->far_plane = planes.y;
}
