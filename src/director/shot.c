/* From the picture to the shot: the near and far planes, the shake, and the flags. */
#include "base/arithmetic.h"
#include "director/director.h"

#include <string.h>

/* ---- The planes ---- */

/* A rig with no pivot only carries along the distance that it was given, while the eye may have left that focus. */
static double closest_subject(const rm_director *director, const roam_framing *framing) {
    const roam_view *view = &framing->view, *given = director->live ? &director->live->rig.given : view;
    if (framing->has_pivot) return rm_lesser(roam_distance(framing->pivot, view->pose.position), view->distance);
    if (view->distance != given->distance || framing->tether.radius > 0) return view->distance;
    return fmax(view->distance, roam_distance(roam_focus_of(given), view->pose.position));
}

/* Whether the world has anything between the eye and the picture at that depth. */
static bool cuts_world(const rm_director *director, const roam_view *view, double depth) {
    const rm_surroundings *around = director->around;
    const rm_inquiry inquiry = rm_inquiry_of(director);
    const rm_world *world = &around->world;
    const rm_film film = rm_film_of(around);
    const roam_vec3 forward = roam_forward_of(view->pose.orientation);
    roam_query query = {.origin = view->pose.position, .direction = forward, .mask = ROAM_MASK_PICK};
    roam_contact contact;
    if (rm_can_answer(&world->nearest) || !rm_can_answer(&world->cast)) {
        /* The ball through the eye and the corners holds all of that, and nothing behind the eye. */
        const double corner = rm_corner_at(&film, view, depth);
        query.radius = corner * corner / (2 * depth);
        query.origin = roam_along(query.origin, forward, (1 + 1e-6) * query.radius);
        return rm_world_nearest(world, &inquiry, &query, &contact);
    }
    const roam_vec2 probes[] = {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        const roam_vec3 way = rm_offset_at(&film, view, probes[i], depth);
        query.direction = roam_unit(way);
        query.length = roam_length(way);
        if (rm_world_cast(world, &inquiry, &query, &contact)) return true;
    }
    return false;
}

static double clear_near_plane(const rm_director *director, const roam_framing *framing, roam_vec2 range) {
    const rm_surroundings *around = director->around;
    const rm_film film = rm_film_of(around);
    const roam_view *view = &framing->view;

    /* A tether's sphere is clear, unless a blend from afar is still on its way; and so is all before the bounds,
     * unless a mover has left them. */
    if (framing->tether.radius > 0) range.x *= fmin(1, framing->tether.radius / rm_corner_at(&film, view, range.x));
    if (framing->tether.radius > 0 && !director->blend.is_running) return range.x;
    if (!rm_has_surfaces(&around->world) && !rm_can_answer(&around->world.nearest)) return range.x;
    if (around->has_bounds && !around->world.movers.levels && rm_depths_of(&around->bounds, &view->pose).x > range.x)
        return range.x;

    /* If no depth is clear, a surface passes through the eye, and precision is all that there is to keep. */
    double depth = range.x;
    while (depth >= RM_LEAST_NEAR_RATIO * range.y && cuts_world(director, view, depth)) depth /= 4;
    return depth >= RM_LEAST_NEAR_RATIO * range.y ? depth : range.x;
}

static roam_vec2 depth_range_of(const rm_director *director, const roam_framing *framing) {
    const rm_surroundings *around = director->around;
    const rm_depth_options *options = &around->options.depth;
    roam_vec2 range = rm_depth_range(&framing->view, options, around->has_bounds ? &around->bounds : NULL,
                                     rm_scene_size(around), closest_subject(director, framing));
    if (options->near_plane == 0 && framing->view.height == 0) range.x = clear_near_plane(director, framing, range);
    return around->has_outer_bounds ? rm_widened_depth_range(range, &framing->view, options, &around->outer_bounds)
                                    : range;
}

/* ---- The rest ---- */

/* With no tether, the sphere that stops short of surfaces is the one that covers the near plane. */
static roam_view shaken_view(const rm_director *director, const roam_framing *framing, double near_plane) {
    const rm_step step = {.around = director->around, .inquiry = rm_inquiry_of(director)};
    const roam_vec3 eye = framing->view.pose.position;
    const roam_tether bare = {.root = eye, .radius = roam_step_corner(&step.visible, &framing->view, fabs(near_plane))};
    roam_view view = framing->view;
    view.pose = rm_shaken_pose(&director->shakes, &view.pose, rm_world_time(director));
    view.pose.position =
        rm_nudged_eye(&step.visible, framing->tether.radius > 0 ? &framing->tether : &bare, eye, view.pose.position);
    return rm_is_usable_view(&view) ? view : framing->view;
}

/* To the line from the root up to the head. */
static double distance_to_body(const roam_step *step, const roam_tether *tether, roam_vec3 eye) {
    const roam_vec3 spine = roam_minus(rm_head_of_tether(step, tether), tether->root), along = roam_unit(spine);
    const double height = roam_clamp(roam_dot(roam_minus(eye, tether->root), along), 0, roam_length(spine));
    return roam_distance(eye, roam_along(tether->root, along, height));
}

static uint32_t present_flags(const rm_director *director, const roam_framing *framing) {
    const rm_rig *rig = director->live ? &director->live->rig : NULL;
    const bool is_animating =
        director->blend.is_running || rm_is_zooming(&director->zoom, director->time) || framing->animating;
    const bool is_handled = rig && (rm_is_gesturing(director->input) || rm_has_inertia(&rig->inertia));
    return (is_animating ? ROAM_SHOT_ANIMATING : 0U) | (framing->has_pivot && is_handled ? ROAM_SHOT_PIVOT : 0U) |
           (rig && rig->options.capture_pointer ? ROAM_SHOT_CAPTURE_POINTER : 0U);
}

/* A host's own body may have been built when the struct ended at `stature`. */
static void copy_body(const rm_director *director, const roam_framing *framing, rm_frame *frame) {
    roam_body *body = &frame->body;
    memcpy(body, framing->body, offsetof(roam_body, ground));
    body->ground = framing->ground;
    body->ground_velocity = framing->ground_velocity;
    body->crushed = framing->crushed;
    frame->has_phase_start = framing->has_body_time;
    frame->phase_start = framing->body_time - body->phase_time;
    if (frame->has_phase_start) body->phase_time = rm_world_time(director) - frame->phase_start;
}

bool rm_compose_picture(const rm_director *director, rm_picture *picture, rm_frame *frame) {
    if (!picture->is_ready && !rm_frame_shown(director, &picture->framing)) return false;
    const roam_framing *framing = &picture->framing;
    const roam_vec2 range = depth_range_of(director, framing);
    const roam_vec3 eye = framing->view.pose.position, focus = roam_focus_of(&framing->view);
    if (framing->body) copy_body(director, framing, frame);
    frame->cuts = director->cuts;
    frame->shot =
        (roam_shot){.view = director->shakes.count > 0 ? shaken_view(director, framing, range.x) : framing->view,
                    .focus = focus,
                    .pivot = framing->has_pivot ? framing->pivot : focus,
                    .near_plane = range.x,
                    .far_plane = range.y,
                    .target_distance = framing->tether.radius > 0
                                           ? distance_to_body(&director->live->rig.step.visible, &framing->tether, eye)
                                           : framing->view.distance,
                    .body = framing->body ? &frame->body : NULL,
                    .rig = director->live ? director->live->id : 0,
                    .flags = present_flags(director, framing),
                    .cue = director->schedule->cutscene.playing};
    return true;
}

bool rm_compose_frame(const rm_director *director, rm_frame *frame) {
    rm_picture picture;
    picture.is_ready = false;
    return rm_compose_picture(director, &picture, frame);
}
