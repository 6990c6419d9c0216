/* The inside of a session, for the rest of session/. */
#ifndef APP_SESSION_INTERNAL_H
#define APP_SESSION_INTERNAL_H

#include "session/character.h"
#include "session/rigs.h"
#include "session/session.h"
#include "session/subject.h"
#include "session/viewpoints.h"
#include "session/world.h"

struct session {
    session_options options;
    session_host host;
    int32_t rig_count;
    rig_scale scale;
    part_rules rules;
    bool plays_clips;
    struct world world;
    roam_path *path; /* lent to the camera, like `views` */
    viewpoints *views;
    double *door_crossings; /* of the path; see doors.h */
    bool knows_door_crossings;
    struct subject subject;
    struct character *character;
    int32_t model_camera; /* the model's camera that places ours, or SCENE_NONE */

    double time; /* of the latest shot */
    roam_shot shot;
    draw_list draw_list;
    bool has_changed; /* since then, in a way that the camera knows nothing of */
    bool has_sent_target;
    bool is_target_stale; /* the subject has moved on since the camera was last sent it */
    bool was_following, was_playing, was_animating;
    char advice[200];
};

/* Whether the rigs that need a target are sent the subject. If not, the camera gives them its character. `cam` is the
 * session's own, or that of a replay. */
bool session_offers_subject(const struct session *session, const roam_camera *cam);

void session_choose_home(const struct session *session);

/* Poses the model, and places its movers. */
void session_play_to(struct session *session, playhead to, double time);

/* Takes the list over. */
void session_lend_viewpoints(struct session *session, viewpoints *views);

#endif
