/* The director keeps the clock, decides which rigs run, and makes one shot of what they show. It names no rig.
 * Each file below calls only those that are listed above it. */
#ifndef ROAM_DIRECTOR_DIRECTOR_H
#define ROAM_DIRECTOR_DIRECTOR_H

#include "director/director_state.h"

/* ---- briefing.c: what a rig is told ---- */

/* Whether it has no body, but gives the move keys to the camera's. */
bool rm_steers_from_picture(const rm_director *director, const rm_slot *slot);

/* Whether the live rig has the body, or steers it. */
static inline bool rm_is_steering_body(const rm_director *director) {
    return director->live->rig.setup->body_type || rm_steers_from_picture(director, director->live);
}

/* Bring a step up to date: a rig's but for its target, the body's, and the target, returning whether that moves. */
void rm_brief(const rm_director *director, rm_slot *slot);
void rm_brief_body(const rm_director *director);
bool rm_brief_target(const rm_director *director, rm_slot *slot);

/* The first two, for the running rigs and the body. Between that and a change of set-up, the others do with less work.
 */
void rm_brief_running(const rm_director *director);
void rm_rebrief(const rm_director *director, rm_slot *slot);
void rm_rebrief_body(const rm_director *director);

/* The camera's character, or NULL. */
const roam_body *rm_shown_body(const rm_director *director, const rm_slot *slot);

/* Returns whether the rig follows anything, and then where that is. */
bool rm_followed_by(const rm_director *director, const rm_slot *slot, roam_vec3 *position);

/* Grants what a rig has asked for, but for a blend. Returns all of it. */
rm_requests rm_grant_requests(rm_director *director, rm_slot *slot);

/* `placement` needs no view for the reasons that bring none. With the second, the rig's step stays as it is, so that
 * a sample that has just come is news to the next step. */
rm_requests rm_tell(rm_director *director, rm_slot *slot, roam_placement placement);
rm_requests rm_tell_unbriefed(rm_director *director, rm_slot *slot, roam_placement placement);

/* Its target has jumped from where its step last saw it. */
void rm_tell_of_warp(rm_director *director, rm_slot *slot);

/* The rig's own or, if it steers the body, a copy in `room` with the move keys of the body's rig laid over them. */
const rm_bindings *rm_bindings_in_force(const rm_director *director, const rm_slot *slot, rm_bindings *room);

/* Points the input at the live rig's bindings and options. */
void rm_connect_input(rm_director *director);

/* ---- picture.c: what the running rigs show ---- */

/* A rig's own framing, before walls and blends. */
roam_framing rm_own_framing(const rm_director *director, const rm_slot *slot);

/* The live rig's own view: where any blend will end. */
roam_view rm_wanted_view(const rm_director *director);

/* A rig's framing after the walls. */
roam_framing rm_clear_framing(const rm_director *director, const rm_slot *slot);

/* After the blend too, which is all that comes before the shake. Returns whether what the rig showed was finite. */
bool rm_frame_shown(const rm_director *director, roam_framing *framing);
roam_view rm_shown_view(const rm_director *director);

/* What rm_frame_shown would give after a step, if the step has worked that out anyway. */
typedef struct rm_picture {
    bool is_ready;
    roam_framing framing;
} rm_picture;

/* After the rigs have advanced. Returns whether the walls' work has further to go. */
bool rm_advance_avoidance(rm_director *director, double dt, rm_picture *picture);

/* Counts a cut if the picture is no longer that one. */
void rm_note_jump_from(rm_director *director, const roam_view *before);

/* Adds the turn that the user has given the live rig, since it looked that way, to the blend. */
void rm_share_look(rm_director *director, roam_quat before);

/* ---- vicinity.c: the part of the world that concerns the camera ---- */

void rm_survey_vicinity(rm_director *director);

static inline const rm_vicinity *rm_vicinity_of(rm_director *director) {
    if (!director->has_vicinity) rm_survey_vicinity(director);
    return &director->vicinity;
}

/* Something has changed there, and goes on changing until that time. */
void rm_stir(rm_director *director, double until);

/* Until it is known, tries the host's engine on the ground under whatever the live rig follows. */
void rm_learn_habit(rm_director *director);

/* ---- scouting.c: what a planner is told ---- */

/* `usual` is for a camera that has no character. */
double rm_character_option(const rm_director *director, const char *name, double usual);

/* All but the world's edition. */
void rm_brief_scout(const rm_director *director, rm_scout *scout);

/* ---- leading.c: the body on a route ---- */

/* Before the body's step, which has been briefed: works its keys, with `rates` as room for them. */
void rm_lead_body(rm_director *director, roam_vec3 rates[RM_INTENT_COUNT]);

/* After the live rig's step: turns it to the way. */
void rm_lead_view(rm_director *director, double dt);

/* Whether the body is stuck, has been taken off its way, or has something in it. */
bool rm_is_walk_blocked(const rm_director *director);

/* ---- gliding.c: the eye on a route. Each but the last needs a course ---- */

void rm_start_gliding(rm_director *director);

/* Seconds of the path, for as far as it is still clear; infinite if nothing is in the way. */
double rm_room_to_glide(const rm_director *director);
void rm_brake(rm_director *director, double room);

/* After the live rig's step. */
void rm_advance_gliding(rm_director *director);

/* ---- detours.c ---- */

/* For a blend that has just begun, and has ended the journey `before`. */
void rm_consider_detour(rm_director *director, const rm_journey *before);

/* ---- steering.c: the body ---- */

/* At the start of a step, and at its end. The second returns whether the body is still moving. */
void rm_steer_body(rm_director *director);
bool rm_advance_body(rm_director *director, double dt);

/* Before the picture jumps or another rig takes over. */
void rm_hold_course(rm_director *director);

/* ---- easing.c: options on their way to other values ---- */

/* NULL if that option is not being eased. */
const rm_easing *rm_easing_of(const rm_slot *slot, rm_option option);

/* There must be room, and `seconds` above 0. */
void rm_start_easing(rm_director *director, rm_slot *slot, rm_setting goal, double seconds);
void rm_stop_easing(rm_slot *slot, rm_option option);

/* Sets the options to what they are at `time`. Returns whether any has further to go. */
bool rm_advance_easings(rm_director *director, rm_slot *slot, double time);

/* ---- step.c ---- */

void rm_take_step(rm_director *director, double until, bool at_frame, rm_picture *picture);

/* ---- preview.c ---- */

/* A director whose running rigs and body are copies. One lasts until the next is made. */
typedef struct rm_preview {
    rm_director director;
    rm_slot live, outgoing;
    rm_rig body;
} rm_preview;

rm_director *rm_begin_preview(rm_preview *preview, const rm_director *director);

/* Whether the user can turn the live rig. */
bool rm_takes_turns(const rm_director *director);

/* The picture on screen, and where it is going. */
rm_departure rm_depart(const rm_director *director);

/* ---- moves.c: putting the live rig somewhere ---- */

/* `reason` is one that brings a view. The lens becomes the camera's, unless it is the rig's own. */
void rm_place(rm_director *director, rm_slot *slot, int32_t reason, const roam_view *view);

/* The live rig's own view if it were given that one. */
roam_view rm_tried_view(const rm_director *director, int32_t reason, const roam_view *view);

/* With 0 seconds it is a cut. */
void rm_start_blend(rm_director *director, const rm_departure *from, rm_blend_subject subject, double seconds);

/* The same, for a move of the live rig's own, which may go round what is in its way. */
void rm_start_move(rm_director *director, const rm_departure *from, rm_blend_subject subject, double seconds);

/* Ends a flight, and a walk that the live rig steers. */
void rm_take_over(rm_director *director);

/* A turn of the view ends a flight too, but a walk only stops turning the view. */
void rm_look_elsewhere(rm_director *director, double pixels);

/* Drops gestures, smoothing and throws; the second stops the rig too. */
void rm_forget_motion(rm_director *director);
void rm_reset_live(rm_director *director);

/* A cut, or a timed move. `reason` is ROAM_PLACE_VIEW or ROAM_PLACE_POSE. */
void rm_move_to(rm_director *director, int32_t reason, const roam_view *view, double seconds);

/* Ends a timed move at the view on screen; ends it, and any other animation, at its goal. */
void rm_interrupt(rm_director *director);
void rm_finish(rm_director *director);

/* The first is for a new rig, and leaves a body alone that another rig brought. */
void rm_welcome(rm_director *director, rm_slot *slot);
void rm_send_home(rm_director *director, rm_slot *slot);
void rm_go_home(rm_director *director, bool every_rig, double seconds);

void rm_change_fov(rm_director *director, double fov, double seconds);
void rm_change_projection(rm_director *director, bool ortho, double seconds);

/* For the direction and the lens that any move now under way is going to. */
roam_view rm_view_fitting(const rm_director *director, const rm_balls *balls);

/* After rm_held_side may have changed: the views that are stored keep their size across it, as the camera's lens does.
 */
void rm_hold_side(rm_director *director, double side_before);

void rm_tell_of_resize(rm_director *director);

/* After a change to the surroundings or to a rig's set-up. */
void rm_refresh(rm_director *director);

/* ---- going.c: starting a journey, and planning it ---- */

bool rm_can_go(const rm_director *director);
void rm_go(rm_director *director, roam_vec3 goal);
void rm_go_to_pixel(rm_director *director, roam_vec2 pixel);

/* Before any step of a journey that has a course: after a rewind, the planner may hold another. */
void rm_recall_course(rm_director *director);

/* After a step of a journey has been committed, which began at the time `before`. */
void rm_guide_journey(rm_director *director, double before);

/* ---- shot.c ---- */

typedef struct rm_frame {
    roam_shot shot;
    roam_body body;
    bool has_phase_start;
    double phase_start; /* of the body's phase */
    uint32_t cuts;
} rm_frame;

/* For the director's time. Of the flags it sets only those that need no history. Returns false, and leaves `frame`
 * alone, if the live rig shows something that is not finite. The second is for a step that has just been taken. */
bool rm_compose_frame(const rm_director *director, rm_frame *frame);
bool rm_compose_picture(const rm_director *director, rm_picture *picture, rm_frame *frame);

/* ---- handover.c: another rig, and the view and the target that it takes over ---- */

typedef enum rm_entry { RM_TAKE_VIEW, RM_KEEP_VIEW } rm_entry;

void rm_switch_to(rm_director *director, rm_slot *slot, rm_entry entry, double seconds);

/* Puts one rig's target somewhere else. */
void rm_warp_slot(rm_director *director, rm_slot *slot, double stamp, const roam_pose *pose);

/* ---- tuning.c: setting options. `slot` is NULL for a camera with no rig ---- */

/* Tells a rig of a change, with the blend that it asks for. */
void rm_retune(rm_director *director, rm_slot *slot, const rm_departure *from, int32_t reason, const void *option);

/* These store what has been checked, and tell the rig. */
void rm_apply_setting(rm_director *director, rm_slot *slot, rm_setting setting);
void rm_apply_settings(rm_director *director, rm_slot *slot, rm_span text);

/* The option is a number of the rig's, `fov` or `ortho_height`, and `seconds` is above 0. */
void rm_ease_setting(rm_director *director, rm_slot *slot, rm_setting setting, double seconds);

/* Whether setting the option, or easing it, would do anything. */
bool rm_would_ease(const rm_director *director, rm_slot *slot, rm_setting setting);
bool rm_would_change(const rm_director *director, rm_slot *slot, rm_setting setting);

/* ---- zones.c: which rig is live outside a cutscene ---- */

rm_slot *rm_due_slot(const rm_director *director);

/* The host's choice, or the user's. */
void rm_choose(rm_director *director, const rm_slot *slot, double seconds);

/* After the target or the body has moved. */
void rm_watch_zones(rm_director *director, bool has_jumped);
void rm_remove_zones(rm_director *director, const rm_slot *slot, double seconds);

/* ---- cutscene.c ---- */

/* The cues have been checked, and there is one at least. */
void rm_start_cutscene(rm_director *director, const roam_cue *cues, int32_t count, double return_time);
void rm_end_cutscene(rm_director *director, double seconds);

/* On the clock; infinite if none is coming. */
double rm_next_cue_time(const rm_director *director);
void rm_play_next_cue(rm_director *director);

/* ---- clock.c: frames only observe ---- */

void rm_start_clock(rm_director *director);

/* Commits the ticks before `time`, so that a sample can be set for the step that ends there; and takes that step. */
void rm_approach(rm_director *director, double time);
void rm_step_to_sample(rm_director *director);

/* Commits all the way to the latest time. */
void rm_commit_latest(rm_director *director);

void rm_set_time_scale(rm_director *director, double scale);

/* The frame at the latest time. */
void rm_observe(rm_director *director, rm_frame *frame);

/* ---- samples.c: who gets a sample of the target ---- */

/* The sample is of the time `stamp`. `velocity` may be NULL. Returns whether a step has a use for it. */
bool rm_give_sample(rm_director *director, rm_slot *slot, double stamp, const roam_pose *pose,
                    const roam_vec3 *velocity);
void rm_give_warp(rm_director *director, rm_slot *slot, double stamp, const roam_pose *pose);

/* The rig loses its target, and so does each that it was handed to or from. */
void rm_end_target(rm_director *director, rm_slot *slot);

/* ---- dispatch.c: an intent's way to the live rig ---- */

rm_listener rm_listener_for(rm_director *director);

/* A look that comes while another is being smoothed only adds to what is owed, which needs no step up to its time.
 * Returns whether this is such a look, and has been taken. */
bool rm_join_look(rm_director *director, double dx, double dy);

/* As roam_steer. Returns whether the rig can be turned. */
bool rm_steer(rm_director *director, double yaw, double pitch);

#endif
