/* The lines of a trace that set the camera up and place it. camera/record.c writes the same lines. */
#include "base/finite.h"
#include "camera/internal.h"
#include "formats/trace_arguments.h"

#include <roam/movers.h>
#include <roam/parts.h>
#include <roam/rig.h>
#include <roam/shake.h>
#include <string.h>

int32_t rm_pass_to_host(rm_replay *replay, rm_span word, rm_span rest, int32_t rig) {
    char name[64];
    rm_text text = rm_text_in(name, sizeof name);
    rm_put(&text, word);
    const roam_replay_host *host = &replay->host;
    roam_problem problem = {0, "the host refused this line"};
    const int32_t status =
        host->line ? host->line(host->user, name, terminated(replay, rm_trimmed(rest)), rig, &problem) : 0;
    problem.cause[sizeof problem.cause - 1] = '\0';
    if (status != 0) return status > 0 ? 0 : rm_fail(replay->problem, status, 0, "%s", problem.cause);
    if (rm_span_is(word, "scene") || rm_span_is(word, "mover") || rm_span_is(word, "file"))
        return rm_fail(replay->problem, ROAM_ERROR_STATE, 0, "nothing here reads the file %w", rm_trimmed(rest));

    rm_guess guess = {.word = word};
    rm_guess_offer(&guess, "scene");
    rm_guess_offer(&guess, "mover");
    for (int32_t table = 0; table < RM_VERB_TABLES; table++)
        for (const rm_verb *verb = rm_verb_table(table); verb->name; verb++) rm_guess_offer(&guess, verb->name);
    return rm_fail_unknown(replay->problem, "line", &guess, "");
}

/* ---- Set-up ---- */

static int32_t play_viewport(rm_replay *p) {
    const double *n = p->numbers;
    return p->count == 4 ? roam_viewport_at(p->cam, n[2], n[3], n[0], n[1]) : rm_set_viewport(p->cam, NULL, n[0], n[1]);
}

static int32_t play_lens(rm_replay *p) {
    if (p->word.length > 0 && choose(p, "lens", "ortho") < 0) return ROAM_ERROR_TEXT;
    if (p->numbers[0] <= 0) return rm_fail(p->problem, ROAM_ERROR_VALUE, 0, "a lens needs a size above 0");
    return roam_set_number(p->cam, ROAM_LIVE, p->word.length > 0 ? "ortho_height" : "fov", p->numbers[0]);
}

static int32_t play_up(rm_replay *p) {
    const int32_t axis = choose(p, "up axis", "x|y|z|-x|-y|-z");
    return axis < 0 ? axis : roam_set_number(p->cam, ROAM_LIVE, "up", axis);
}

static int32_t play_bounds(rm_replay *p) {
    int32_t (*const set)(roam_camera *, const roam_box *) = is_verb(p, "bounds") ? roam_bounds : roam_outer_bounds;
    if (p->count == 0) return choose(p, "bounds", "none") < 0 ? ROAM_ERROR_TEXT : set(p->cam, NULL);
    return set(p->cam, &(roam_box){vector_at(p, 0), vector_at(p, 3)});
}

static int32_t play_home(rm_replay *p) {
    if (p->word.length > 0) return choose(p, "home", "computed") < 0 ? ROAM_ERROR_TEXT : roam_set_home(p->cam, NULL);
    if (p->count == 9)
        return roam_set_home(p->cam, &(roam_home_view){vector_at(p, 0), vector_at(p, 3), vector_at(p, 6)});
    if (!p->has_started) return rm_fail(p->problem, ROAM_ERROR_TEXT, 0, "expected 'home EX EY EZ CX CY CZ UX UY UZ'");
    return roam_home(p->cam, p->time, p->numbers[0]);
}

static int32_t play_stand(rm_replay *p) {
    if (p->count == 0) return choose(p, "place to stand", "none") < 0 ? ROAM_ERROR_TEXT : roam_stand(p->cam, NULL, 0);
    const roam_vec3 feet = vector_at(p, 0);
    return roam_stand(p->cam, &feet, p->numbers[3]);
}

static int32_t lend_batch(const rm_replay *p, int32_t rig) {
    return roam_lend_views(p->cam, rig, p->views ? p->views + p->batch_start : NULL, p->view_count - p->batch_start);
}

void rm_lend_due_views(rm_replay *p) {
    if (!p->lends_by_itself || p->view_count == 0) return;
    while (p->rigs_with_views < p->rig_count) lend_batch(p, ++p->rigs_with_views);
}

static int32_t play_view(rm_replay *p) {
    roam_viewpoint *point = &p->views[p->view_count++];
    *point = (roam_viewpoint){kept(p, p->word), leading_view(p)};
    p->rigs_with_views = 0;
    return rm_is_sane_view(&point->view) ? 0 : rm_refuse(p->cam, "the viewpoint");
}

static int32_t play_new_views(rm_replay *p) {
    p->batch_start = p->view_count;
    p->lends_by_itself = false;
    return 0;
}

static int32_t play_lend_views(rm_replay *p) {
    return lend_batch(p, as_rig_id(p->numbers[0]));
}

static int32_t play_path_key(rm_replay *p) {
    const double *n = p->numbers;
    const roam_view view = {{vector_at(p, 1), {n[4], n[5], n[6], n[7]}}, 0, n[8], n[9]};
    const roam_allocator *allocator = rm_allocator_of(p->cam);
    if (!p->next_path) p->next_path = roam_path_create(allocator->allocate ? allocator : NULL);
    const int32_t status = p->next_path ? roam_path_add_view(p->next_path, n[0], &view) : ROAM_ERROR_MEMORY;
    return status >= 0 ? 0
                       : rm_fail(p->problem, status, 0, "%s",
                                 p->next_path ? roam_path_error(p->next_path) : "no memory for the path");
}

static int32_t play_lend_path(rm_replay *p) {
    const roam_path *path = p->paths[p->path_count++] = p->next_path;
    p->next_path = NULL;
    return roam_lend_path(p->cam, as_rig_id(p->numbers[0]), path);
}

/* Among the host's types, and then the built-in rigs or parts. */
static const roam_rig_type *find_type(rm_replay *p, rm_span name, const char *what,
                                      const roam_rig_type *(*builtin)(int32_t)) {
    rm_guess guess = {.word = name};
    for (const roam_rig_type *const *own = p->host.types; own && *own; own++) {
        if (rm_span_is(name, (*own)->name)) return *own;
        rm_guess_offer(&guess, (*own)->name);
    }
    for (int32_t i = 0; builtin(i); i++) {
        if (rm_span_is(name, builtin(i)->name)) return builtin(i);
        rm_guess_offer(&guess, builtin(i)->name);
    }
    rm_fail_unknown(p->problem, what, &guess, "");
    return NULL;
}

/* Copies the options but for `file=`, which is the host's. A file's name runs on, over blanks, to the next option. */
static const char *options_and_file(rm_replay *p, rm_span rest, rm_span *file) {
    rm_text options = rm_text_in(p->text, sizeof p->text);
    bool is_in_name = false;
    *file = (rm_span){NULL, 0};
    for (rm_span word = rm_take_word(&rest); word.length > 0; word = rm_take_word(&rest)) {
        const bool starts_name = rm_take_prefix(&word, "file=");
        is_in_name = starts_name || (is_in_name && !memchr(word.start, '=', word.length));
        if (starts_name) file->start = word.start;
        if (is_in_name) {
            file->length = (size_t)(word.start + word.length - file->start);
        } else {
            rm_put(&options, word);
            rm_print(&options, " ");
        }
    }
    return p->text;
}

static int32_t pass_file(rm_replay *p, rm_span file, int32_t rig) {
    return file.start ? rm_pass_to_host(p, rm_span_of("file"), file, rig) : 0;
}

static int32_t play_rig(rm_replay *p) {
    rm_span rest = p->rest, file;
    const rm_span name = rm_take_word(&rest);
    if (name.length == 0) return rm_fail(p->problem, ROAM_ERROR_TEXT, 0, "expected 'rig NAME [KEY=VALUE ...]'");
    const roam_rig_type *type = find_type(p, name, "rig", roam_builtin);
    const int32_t rig = type ? roam_add(p->cam, type, options_and_file(p, rest, &file)) : ROAM_ERROR_TEXT;
    if (rig > 0) p->rig_count = rig;
    return rig < 0 ? rig : pass_file(p, file, rig);
}

static int32_t play_attach(rm_replay *p) {
    rm_span rest = p->rest, file;
    const int32_t rig = take_rig_id(&rest, p->has_started ? roam_live_rig(p->cam) : p->rig_count);
    const rm_span name = rm_take_word(&rest);
    if (name.length == 0)
        return rm_fail(p->problem, ROAM_ERROR_TEXT, 0, "expected 'attach [RIG] PART [KEY=VALUE ...]'");
    const roam_rig_type *part = find_type(p, name, "part", roam_builtin_part);
    const int32_t status = part ? roam_attach(p->cam, rig, part, options_and_file(p, rest, &file)) : ROAM_ERROR_TEXT;
    return status < 0 ? status : pass_file(p, file, rig);
}

static int32_t play_set(rm_replay *p) {
    rm_span rest = p->rest, file;
    const int32_t rig = take_rig_id(&rest, roam_live_rig(p->cam));
    const int32_t status = roam_set(p->cam, rig, options_and_file(p, rest, &file));
    return status < 0 ? status : pass_file(p, file, rig);
}

static int32_t play_bind(rm_replay *p) {
    rm_span rest = p->rest;
    const int32_t rig = take_rig_id(&rest, roam_live_rig(p->cam));
    return roam_bind(p->cam, rig, terminated(p, rest));
}

/* ---- Placing ---- */

static int32_t play_pose(rm_replay *p) {
    const roam_pose pose = leading_pose(p);
    return roam_set_pose(p->cam, p->time, &pose, p->numbers[7]);
}

static int32_t play_set_view(rm_replay *p) {
    const roam_view view = leading_view(p);
    return roam_set_view(p->cam, p->time, &view, p->numbers[10]);
}

static int32_t play_look_at(rm_replay *p) {
    return roam_look_at(p->cam, p->time, vector_at(p, 0), vector_at(p, 3), NULL, p->numbers[6]);
}

static int32_t play_look_from(rm_replay *p) {
    const int32_t side = choose(p, "side", "front|back|left|right|top|bottom|isometric|nearest");
    return side < 0 ? side : roam_look_from(p->cam, p->time, side, p->numbers[0]);
}

static int32_t play_fit(rm_replay *p) {
    return roam_fit(p->cam, p->time, NULL, p->numbers[0]);
}

static int32_t play_move_by(rm_replay *p) {
    const roam_pose motion = leading_pose(p);
    return roam_move(p->cam, p->time, motion.position, p->count == 7 ? &motion.orientation : NULL);
}

static int32_t play_turn_by(rm_replay *p) {
    return roam_turn(p->cam, p->time, p->numbers[0], p->numbers[1], p->numbers[2] != 0);
}

static int32_t play_switch(rm_replay *p) {
    return roam_switch(p->cam, p->time, as_rig_id(p->numbers[0]), p->numbers[1]);
}

static int32_t play_finish(rm_replay *p) {
    return roam_finish(p->cam, p->time);
}

static int32_t play_projection(rm_replay *p) {
    const int32_t ortho = choose(p, "projection", "perspective|ortho");
    return ortho < 0 ? ortho : roam_set_ortho(p->cam, p->time, ortho == 1, p->numbers[0]);
}

static int32_t play_fov(rm_replay *p) {
    return roam_set_fov(p->cam, p->time, p->numbers[0], p->numbers[1]);
}

/* ---- Targets and movers ---- */

static int32_t play_sampled(rm_replay *p) {
    p->sample_time = roam_clamp(p->numbers[0], 0, p->time);
    return 0;
}

static int32_t play_place(rm_replay *p) {
    const double *n = p->numbers;
    const roam_pose pose = {vector_at(p, 1), {n[4], n[5], n[6], n[7]}};
    if (p->count == 1 && choose(p, "place", "none") < 0) return ROAM_ERROR_TEXT;
    return roam_place_mover(p->cam, take_sample_time(p), as_rig_id(n[0]), p->count == 1 ? NULL : &pose);
}

static int32_t play_world_changed(rm_replay *p) {
    const roam_box box = {vector_at(p, 0), vector_at(p, 3)};
    return roam_world_changed(p->cam, take_sample_time(p), p->count > 0 ? &box : NULL);
}

/* A line that names no rig is for them all, and the live one comes last, as its sample ends a step. */
static int32_t play_target(rm_replay *p) {
    if (p->count <= 1)
        return choose(p, "target", "none") < 0
                   ? ROAM_ERROR_TEXT
                   : roam_target(p->cam, p->time, p->count ? as_rig_id(p->numbers[0]) : ROAM_LIVE, NULL, NULL);
    const roam_pose pose = leading_pose(p);
    const roam_vec3 velocity = vector_at(p, 7);
    const double time = take_sample_time(p);
    const bool names_rig = p->count == 8 || p->count == 11;
    const int32_t last = names_rig ? as_rig_id(p->numbers[p->count - 1]) : ROAM_LIVE;
    for (int32_t i = names_rig ? p->rig_count : 0;; i++) {
        if (i + 1 == roam_live_rig(p->cam)) continue;
        const int32_t id = i < p->rig_count ? i + 1 : last;
        const int32_t status = is_verb(p, "warp")
                                   ? roam_warp(p->cam, time, id, &pose)
                                   : roam_target(p->cam, time, id, &pose, p->count >= 10 ? &velocity : NULL);
        if (status < 0 || i == p->rig_count) return status;
    }
}

static roam_tremor leading_tremor(const rm_replay *p) {
    const double *n = p->numbers;
    const bool is_seed = n[3] >= 0 && n[3] <= UINT32_MAX;
    return (roam_tremor){sizeof(roam_tremor), is_seed ? (uint32_t)n[3] : 0, n[0], n[1], n[2]};
}

static int32_t play_shake(rm_replay *p) {
    const roam_tremor tremor = leading_tremor(p);
    return roam_shake(p->cam, p->time, &tremor, p->numbers[4]);
}

static int32_t play_impulse(rm_replay *p) {
    const roam_tremor tremor = leading_tremor(p);
    const roam_vec3 origin = vector_at(p, 5);
    return roam_impulse(p->cam, p->time, &tremor, p->numbers[4], p->count > 5 ? &origin : NULL, p->numbers[8]);
}

#define POSE_FORM "nnnnnnn"
#define POSE_USAGE "PX PY PZ QX QY QZ QW"

const rm_verb *rm_camera_verbs(void) {
    static const rm_verb verbs[] = {
        {"target", POSE_FORM "|" POSE_FORM "n|" POSE_FORM "nnn|" POSE_FORM "nnnn|w|wn", true,
         POSE_USAGE " [VX VY VZ] [RIG]", play_target},
        {"warp", POSE_FORM "|" POSE_FORM "n", true, POSE_USAGE " [RIG]", play_target},
        {"shake", "nnnnn", true, "ANGLE SHIFT FREQUENCY SEED SECONDS", play_shake},
        {"impulse", "nnnnn|nnnnnnnnn", true, "ANGLE SHIFT FREQUENCY SEED SECONDS [X Y Z REACH]", play_impulse},
        {"place", "n" POSE_FORM "|nw", false, "ID " POSE_USAGE, play_place},
        {"world-changed", "-|nnnnnn", false, "[X0 Y0 Z0 X1 Y1 Z1]", play_world_changed},
        {"sampled", "n", false, "TIME", play_sampled},
        {"pose", POSE_FORM "|" POSE_FORM "n", true, POSE_USAGE " [SECONDS]", play_pose},
        {"set-view", POSE_FORM "nnnn", true, POSE_USAGE " DISTANCE FOV HEIGHT SECONDS", play_set_view},
        {"look-at", "nnnnnnn", true, "EX EY EZ CX CY CZ SECONDS", play_look_at},
        {"look-from", "wn", true, "SIDE SECONDS", play_look_from},
        {"fit", "n", true, "SECONDS", play_fit},
        {"move-by", "nnn|" POSE_FORM, true, "RIGHT UP FORWARD [QX QY QZ QW]", play_move_by},
        {"turn-by", "nnn", true, "YAW PITCH LOCKED", play_turn_by},
        {"switch", "nn", true, "N SECONDS", play_switch},
        {"finish", "-", true, "", play_finish},
        {"projection", "w|wn", true, "ortho|perspective [SECONDS]", play_projection},
        {"fov", "nn", true, "DEGREES SECONDS", play_fov},
        {"viewport", "nn|nnnn", false, "W H [X Y]", play_viewport},
        {"resize", "nn", false, "W H", play_viewport},
        {"lens", "wn|n", false, "[ortho] SIZE", play_lens},
        {"up", "w", false, "AXIS", play_up},
        {"bounds", "w|nnnnnn", false, "X0 Y0 Z0 X1 Y1 Z1", play_bounds},
        {"outer-bounds", "w|nnnnnn", false, "X0 Y0 Z0 X1 Y1 Z1", play_bounds},
        {"home", "-|w|n|nnnnnnnnn", false, "[EX EY EZ CX CY CZ UX UY UZ]", play_home},
        {"stand", "w|nnnn", false, "X Y Z HEADING", play_stand},
        {"view", "w" POSE_FORM "|w" POSE_FORM "nnn", false, "NAME " POSE_USAGE " [DISTANCE FOV HEIGHT]", play_view},
        {"new-views", "-", false, "", play_new_views},
        {"lend-views", "n", false, "RIG", play_lend_views},
        {"path-key", "n" POSE_FORM "n|n" POSE_FORM "nn", false, "T " POSE_USAGE " FOV [HEIGHT]", play_path_key},
        {"lend-path", "n", false, "RIG", play_lend_path},
        {"attach", "t", false, "", play_attach},
        {"rig", "t", false, "", play_rig},
        {"set", "t", false, "", play_set},
        {"bind", "t", false, "", play_bind},
        {0},
    };
    return verbs;
}
