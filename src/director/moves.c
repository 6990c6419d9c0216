/* Putting the live rig somewhere, at once or by a timed move. */
#include "director/director.h"

#define SETTLING_TIME 0.25 /* s, for what a rig cannot take of an interrupted move */
#define SAME_BODY 8.0      /* radii, between the roots of two tethers */

void rm_place(rm_director *director, rm_slot *slot, int32_t reason, const roam_view *view) {
    const roam_placement placement = {.reason = reason,
                                      .has_view = true,
                                      .view = rm_reprojected(view, view->height > 0, rm_camera_fov(director)),
                                      .computed = reason == ROAM_PLACE_HOME && !director->around->has_home};
    const bool is_live = slot == director->live;
    const roam_view own = is_live && reason != ROAM_PLACE_HOME ? rm_wanted_view(director) : (roam_view){0};
    const double fov = placement.view.fov;
    if (is_live && fov > 0 && fov != own.fov && fov != rm_camera_fov(director))
        director->zoom = (rm_zoom){.to = roam_clamp(fov, 0.001, 179), .view_side = rm_held_side(director->around)};
    if (rm_tell(director, slot, placement).cuts) director->is_body_moving |= director->is_body_in_play;
    if (own.distance > 0 && (own.height > 0) != (rm_wanted_view(director).height > 0))
        director->is_ortho = own.height == 0;
}

roam_view rm_tried_view(const rm_director *director, int32_t reason, const roam_view *view) {
    rm_preview preview;
    rm_director *copy = rm_begin_preview(&preview, director);
    rm_place(copy, copy->live, reason, view);
    return rm_wanted_view(copy);
}

void rm_start_blend(rm_director *director, const rm_departure *from, rm_blend_subject subject, double seconds) {
    const roam_framing to = rm_clear_framing(director, director->live);
    rm_departure departure = *from;
    roam_vec3 target = from->followed;
    const bool follows = rm_followed_by(director, director->live, &target);
    departure.follows = from->follows && follows && roam_distance(target, from->followed) <= 1e-6 * to.view.distance;

    /* A blend from afar has to pass through walls to get here. */
    if (roam_distance(from->tether.root, to.tether.root) >= SAME_BODY * fmin(from->tether.radius, to.tether.radius))
        departure.tether = (roam_tether){0};
    director->blend =
        rm_plan_blend(&departure, &to, follows ? RM_KEEP_TARGET : subject, target, &director->live->rig.step, seconds);
    if (rm_is_in_air(&director->journey)) rm_end_journey(&director->journey, ROAM_ROUTE_NONE);
    director->outgoing = NULL;
    director->blend_leg = (rm_leg){0};
    director->last_input = director->time + seconds; /* what happens when idle must not pull a move off its goal */
    if (!director->blend.is_running) rm_note_jump_from(director, &from->view);
    if (rm_steers_from_picture(director, director->live)) rm_hold_course(director);
    rm_wake(director);
}

void rm_start_move(rm_director *director, const rm_departure *from, rm_blend_subject subject, double seconds) {
    const rm_journey before = director->journey;
    rm_start_blend(director, from, subject, seconds);
    rm_consider_detour(director, &before);
}

void rm_take_over(rm_director *director) {
    const rm_journey_kind kind = director->journey.kind;
    if (kind == RM_FLIGHT || (kind == RM_WALK && rm_is_steering_body(director)))
        rm_end_journey(&director->journey, ROAM_ROUTE_NONE);
}

void rm_look_elsewhere(rm_director *director, double pixels) {
    director->journey.walking.looked += pixels;
    if (director->journey.kind == RM_FLIGHT) rm_take_over(director);
}

void rm_forget_motion(rm_director *director) {
    rm_forget_gestures(director->input);
    director->live->rig.inertia = (rm_inertia){0};
}

void rm_reset_live(rm_director *director) {
    rm_forget_motion(director);
    rm_tell(director, director->live, (roam_placement){.reason = ROAM_PLACE_RESET});
}

/* ---- Timed moves ---- */

static bool is_heading_for(const rm_director *director, int32_t reason, const roam_view *view) {
    if (!director->blend.is_running || !director->blend.yields_to_input) return false;
    const roam_view wanted = rm_wanted_view(director), tried = rm_tried_view(director, reason, view);
    return rm_look_the_same(&wanted, &tried);
}

static void place_anew(rm_director *director, rm_slot *slot, int32_t reason, const roam_view *view) {
    rm_place(director, slot, reason, view);
    rm_advance_easings(director, slot, director->time); /* one that is under way overrules the view */
    slot->avoidance = (rm_avoidance){0};
}

/* A view that was saved beside a wall has the length that the wall left the boom, which the boom must not adopt. */
static bool is_shortened_view(const rm_director *director, const roam_view *view) {
    if (rm_own_framing(director, director->live).tether.radius == 0) return false;
    rm_preview preview;
    rm_director *copy = rm_begin_preview(&preview, director);
    place_anew(copy, copy->live, ROAM_PLACE_POSE, view);
    const roam_framing clear = rm_clear_framing(copy, copy->live);
    return clear.view.distance < (1 - 1e-9) * rm_wanted_view(copy).distance &&
           clear.view.distance < view->distance + clear.tether.radius;
}

void rm_move_to(rm_director *director, int32_t reason, const roam_view *view, double seconds) {
    if (seconds > 0 && is_heading_for(director, reason, view)) return;
    const rm_departure from = rm_depart(director);
    const bool resets = reason != ROAM_PLACE_POSE || seconds > 0 || director->live->rig.options.pose_resets;

    /* A rig that follows has more to it than the view shows: its lag, and the length that it would have in the open. */
    const bool is_there =
        (from.follows || from.is_shortened) && !director->blend.is_running && rm_look_the_same(&from.view, view);
    if (!is_there)
        place_anew(director, director->live, is_shortened_view(director, view) ? ROAM_PLACE_POSE : reason, view);
    if (resets) rm_reset_live(director);
    if (is_there || director->journey.kind == RM_WALK) rm_take_over(director);
    if (is_there) return;
    rm_start_move(director, &from, reason == ROAM_PLACE_VIEW ? RM_KEEP_FOCUS : RM_KEEP_NOTHING, seconds);
    director->blend.yields_to_input = true;
}

void rm_interrupt(rm_director *director) {
    if (!director->blend.is_running || !director->blend.yields_to_input) return;
    rm_departure from = rm_depart(director);
    from.is_moving = false;
    const bool is_shortened = from.is_shortened || director->blend.from.is_shortened || director->blend_leg.is_short;
    const roam_view view = rm_reprojected(&from.view, rm_wanted_view(director).height > 0, rm_camera_fov(director));
    place_anew(director, director->live, is_shortened ? ROAM_PLACE_POSE : ROAM_PLACE_VIEW, &view);
    rm_start_blend(director, &from, RM_KEEP_NOTHING, SETTLING_TIME);
}

void rm_finish(rm_director *director) {
    const roam_view before = rm_shown_view(director);
    director->zoom = (rm_zoom){.to = director->zoom.to, .view_side = director->zoom.view_side};
    director->blend.is_running = false;
    if (director->journey.kind == RM_DETOUR) rm_end_journey(&director->journey, ROAM_ROUTE_NONE);
    director->outgoing = NULL;
    if (director->live) rm_tell(director, director->live, (roam_placement){.reason = ROAM_PLACE_FINISH});
    rm_note_jump_from(director, &before);
}

void rm_change_fov(rm_director *director, double fov, double seconds) {
    const roam_view before = rm_shown_view(director);
    rm_zoom_to(&director->zoom, fov, director->time, seconds, director->around->options.easing);
    if (director->live) rm_brief(director, director->live);
    if (director->outgoing) rm_brief(director, director->outgoing);
    rm_note_jump_from(director, &before);
}

void rm_change_projection(rm_director *director, bool ortho, double seconds) {
    const roam_view wanted = rm_wanted_view(director);
    if (!ortho) director->is_ortho = false;
    if ((wanted.height > 0) == ortho) return;
    const roam_view view = rm_reprojected(&wanted, ortho, rm_camera_fov(director));
    rm_move_to(director, ROAM_PLACE_VIEW, &view, seconds);
    director->blend.yields_to_input = false;
}

roam_view rm_view_fitting(const rm_director *director, const rm_balls *balls) {
    const rm_film film = rm_film_of(director->around);
    const rm_camera_options *options = &director->around->options;
    const roam_vec2 size = director->around->viewport;
    const rm_fit_margins margins = {options->inset_left / size.x, options->inset_right / size.x,
                                    options->inset_top / size.y, options->inset_bottom / size.y, options->fit_margin};
    roam_view view = rm_wanted_view(director);
    const double fov = view.fov;
    if (fov == rm_camera_fov(director)) view.fov = rm_final_fov(director);
    view = rm_fitted_view(&film, &margins, view, rm_camera_fov(director), balls);
    view.fov = fov;
    return view;
}

/* ---- Home ---- */

static roam_view home_of(const rm_director *director, const rm_slot *slot) {
    const double height = director->around->options.ortho_height / rm_held_side(director->around);
    const roam_view perspective = rm_home_view(director->around, &slot->rig.options);
    roam_view view = rm_reprojected(&perspective, director->is_ortho, perspective.fov);
    if (director->is_ortho && height > 0) view.height = height;
    return view;
}

void rm_send_home(rm_director *director, rm_slot *slot) {
    const roam_view home = home_of(director, slot);
    place_anew(director, slot, ROAM_PLACE_HOME, &home);
    slot->was_left = false;
}

void rm_welcome(rm_director *director, rm_slot *slot) {
    rm_preview preview;
    rm_send_home(director->body && director->body_slot != slot ? rm_begin_preview(&preview, director) : director, slot);
    if (slot == director->live) rm_reset_live(director);
}

void rm_go_home(rm_director *director, bool every_rig, double seconds) {
    if (!director->live) {
        director->rigless_view = rm_home_view(director->around, NULL);
        rm_wake(director);
        director->zoom = (rm_zoom){.to = director->around->options.fov};
        return;
    }
    const roam_view home = home_of(director, director->live);
    const bool is_on_its_way = seconds > 0 && is_heading_for(director, ROAM_PLACE_HOME, &home);
    const rm_departure from = director->has_started ? rm_depart(director) : (rm_departure){0};
    for (int32_t i = 0; i < director->slot_count && every_rig; i++)
        if (director->slots[i] != director->live) rm_send_home(director, director->slots[i]);
    if (every_rig) director->has_chosen_place = false;
    if (is_on_its_way) return;
    rm_send_home(director, director->live);
    rm_forget_motion(director);
    if (!director->has_started) return;
    if (director->journey.kind == RM_WALK && (every_rig || rm_is_steering_body(director)))
        rm_end_journey(&director->journey, ROAM_ROUTE_NONE);
    rm_start_move(director, &from, RM_KEEP_FOCUS, seconds);
    director->blend.yields_to_input = true;
}

static roam_view scaled_lens(roam_view view, double factor) {
    return (roam_view){view.pose, view.distance, rm_scaled_fov(view.fov, factor), view.height * factor};
}

void rm_hold_side(rm_director *director, double side_before) {
    const double factor = side_before / rm_held_side(director->around);
    if (factor == 1 || !director->has_started) return;
    director->blend.from.view = scaled_lens(director->blend.from.view, factor);
    director->blend.from.next = scaled_lens(director->blend.from.next, factor);
    for (int32_t i = 0; i < director->slot_count && director->is_ortho; i++) {
        const roam_view view = scaled_lens(rm_own_framing(director, director->slots[i]).view, factor);
        if (view.height > 0) rm_place(director, director->slots[i], ROAM_PLACE_VIEW, &view);
    }
}

void rm_tell_of_resize(rm_director *director) {
    const roam_vec2 before = director->input->span;
    rm_connect_input(director);
    const roam_vec2 after = director->input->span;
    rm_stretch_throw(&director->live->rig.inertia, after.x / before.x, after.y / before.y);
    rm_tell(director, director->live, (roam_placement){.reason = ROAM_PLACE_RESIZE});
    if (director->live->rig.options.resize_resets) rm_reset_live(director);
}

void rm_refresh(rm_director *director) {
    if (director->live) rm_connect_input(director);

    /* Until the clock starts, the camera is at home, so the order of set-up makes no difference. */
    if (!director->has_started) {
        director->is_ortho = director->around->options.ortho_height > 0;
        rm_go_home(director, false, 0);
        if (director->live) rm_reset_live(director);
    }
    rm_brief_running(director);
    director->is_body_moving |= director->is_body_in_play;
    rm_wake(director);
}
