#include "input/actions.h"

static const roam_action common_actions[] = {
    {"turn", ROAM_INTENT_TURN, {1, 1, 0}, "turn"},
    {"yaw", ROAM_INTENT_TURN, {1, 0, 0}, "turn sideways only"},
    {"pitch", ROAM_INTENT_TURN, {0, 1, 0}, "turn up and down only"},
    {"turn-left", ROAM_INTENT_TURN, {-1, 0, 0}, "turn"},
    {"turn-right", ROAM_INTENT_TURN, {1, 0, 0}, "turn"},
    {"turn-up", ROAM_INTENT_TURN, {0, -1, 0}, "turn"},
    {"turn-down", ROAM_INTENT_TURN, {0, 1, 0}, "turn"},
    {"roll-left", ROAM_INTENT_TURN, {0, 0, -1}, "roll, with no vertical lock"},
    {"roll-right", ROAM_INTENT_TURN, {0, 0, 1}, "roll, with no vertical lock"},
    {"pan", ROAM_INTENT_PAN, {1, 1, 0}, "pan"},
    {"pan-left", ROAM_INTENT_PAN, {1, 0, 0}, "pan"},
    {"pan-right", ROAM_INTENT_PAN, {-1, 0, 0}, "pan"},
    {"pan-up", ROAM_INTENT_PAN, {0, 1, 0}, "pan"},
    {"pan-down", ROAM_INTENT_PAN, {0, -1, 0}, "pan"},
    {"zoom", ROAM_INTENT_ZOOM, {1, 0, 0}, "zoom"},
    {"zoom-out", ROAM_INTENT_ZOOM, {-1, 0, 0}, "zoom"},
    {"dolly", ROAM_INTENT_DOLLY, {0, 1, 0}, "zoom"},
    {"dolly-diagonal", ROAM_INTENT_DOLLY, {1, 1, 0}, "zoom"},
    {"pinch", ROAM_INTENT_PINCH, {1, 0, 0}, "zoom"},
    {"twist", ROAM_INTENT_TWIST, {1, 0, 0}, "turn"},
    {"forward", ROAM_INTENT_MOVE, {0, 0, 1}, "move"},
    {"back", ROAM_INTENT_MOVE, {0, 0, -1}, "move"},
    {"left", ROAM_INTENT_MOVE, {-1, 0, 0}, "move"},
    {"right", ROAM_INTENT_MOVE, {1, 0, 0}, "move"},
    {"rise", ROAM_INTENT_MOVE, {0, 1, 0}, "rise and sink"},
    {"sink", ROAM_INTENT_MOVE, {0, -1, 0}, "rise and sink"},
    {"fast", ROAM_INTENT_FAST, {1, 0, 0}, "go faster"},
    {"jump", ROAM_INTENT_JUMP, {1, 0, 0}, "jump"},
    {"crouch", ROAM_INTENT_CROUCH, {1, 0, 0}, "crouch"},
    {"home", ROAM_INTENT_HOME, {1, 0, 0}, "go home"},
    {"fit", ROAM_INTENT_FIT, {1, 0, 0}, "fit the scene"},
    {"focus", ROAM_INTENT_FOCUS, {1, 0, 0}, "focus on that point"},
    {"from-front", ROAM_INTENT_LOOK_FROM, {ROAM_SIDE_FRONT, 0, 0}, "look from the front, right, top"},
    {"from-right", ROAM_INTENT_LOOK_FROM, {ROAM_SIDE_RIGHT, 0, 0}, "look from the front, right, top"},
    {"from-top", ROAM_INTENT_LOOK_FROM, {ROAM_SIDE_TOP, 0, 0}, "look from the front, right, top"},
    {"from-back", ROAM_INTENT_LOOK_FROM, {ROAM_SIDE_BACK, 0, 0}, "look from the back, left, bottom"},
    {"from-left", ROAM_INTENT_LOOK_FROM, {ROAM_SIDE_LEFT, 0, 0}, "look from the back, left, bottom"},
    {"from-bottom", ROAM_INTENT_LOOK_FROM, {ROAM_SIDE_BOTTOM, 0, 0}, "look from the back, left, bottom"},
    {"isometric", ROAM_INTENT_LOOK_FROM, {ROAM_SIDE_ISOMETRIC, 0, 0}, "isometric view"},
    {"snap", ROAM_INTENT_LOOK_FROM, {ROAM_SIDE_NEAREST, 0, 0}, "snap to the nearest standard view"},
    {"projection", ROAM_INTENT_PROJECTION, {1, 0, 0}, "perspective or orthographic"},
    {0},
};

static const roam_action *find_action_among(const roam_action *actions, rm_span name) {
    while (actions && actions->name && !rm_span_is(name, actions->name)) actions++;
    return actions && actions->name ? actions : NULL;
}

static void offer_actions(rm_guess *guess, const roam_action *actions) {
    for (; actions && actions->name; actions++) rm_guess_offer(guess, actions->name);
}

const roam_action *rm_find_action(const roam_rig_type *type, rm_span name, roam_problem *problem) {
    const roam_action *found = NULL;
    for (const roam_rig_type *level = type; level && !found; level = rm_base_of(level))
        found = find_action_among(level->actions, name);
    if (!found) found = find_action_among(common_actions, name);
    if (found) return found;

    rm_guess guess = {.word = name};
    for (; type; type = rm_base_of(type)) offer_actions(&guess, type->actions);
    offer_actions(&guess, common_actions);
    rm_fail_unknown(problem, "action", &guess, "");
    return NULL;
}
