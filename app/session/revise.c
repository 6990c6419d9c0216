/* Changing what is known of the model that is loaded: its up axis, its unit, and which parts are seen and solid. */
#include "session/internal.h"
#include "session/trace_lines.h"

/* A character that was placed by the old axis or unit has to find a floor again. */
static void start_again(struct session *session, double time) {
    roam_camera *const cam = session_camera(session);
    session_choose_home(session);
    roam_stand(cam, NULL, 0);
    roam_home(cam, time, 0);
    session->knows_door_crossings = false;
    session->has_changed = true;
}

void session_set_up(struct session *session, int32_t axis, double time) {
    roam_advance(session_camera(session), time);
    session_set_section(session, (struct section){0});
    roam_set_number(session_camera(session), ROAM_LIVE, "up", axis);
    start_again(session, time);
}

void session_set_unit(struct session *session, double unit, double time) {
    roam_advance(session_camera(session), time);
    rigs_suit_unit(session_camera(session), &session->options, unit, &session->scale);
    start_again(session, time);
}

/* ---- Parts ---- */

uint8_t session_part_mask(const struct session *session, const scene_part *part) {
    return part_mask(&session->rules, session_model(session), part);
}

/* The clips carry on from where they were, so that a lift keeps its rider. */
bool session_switch_parts(struct session *session, part_switch change, double time, failure *why) {
    roam_camera *const cam = session_camera(session);
    struct world *const world = &session->world;
    const bool had_played = world->has_played;
    const playhead played = world->played;
    roam_advance(cam, time);
    movers_withdraw(world->model.movers, cam, time);
    trace_note_switch(cam, change);
    const bool is_switched = part_switch_apply(world, &session->rules, change, why);
    if (had_played)
        session_play_to(session, played, time);
    else
        movers_place(world->model.movers, cam, time, true);
    session_choose_home(session);
    session->draw_list.pose = had_played ? world->model.pose : NULL;
    session->draw_list.loads++;
    session->has_changed = true;
    return is_switched;
}
