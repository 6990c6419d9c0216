/* The host's calls that read and set options. All that a call sets is checked before any of it is applied. */
#include "camera/camera.h"

#define LONGEST_HOST_FRAME 0.5 /* s */

/* With no rig yet, ROAM_LIVE stands for the camera alone. */
static int32_t find_scope(roam_camera *cam, int32_t rig, rm_slot **slot) {
    *slot = rm_slot_with_id(cam, rig);
    return *slot || rig == ROAM_LIVE ? 0 : rm_refuse_rig(cam, rig);
}

static int32_t find_named(roam_camera *cam, int32_t rig, const char *name, rm_slot **slot, rm_option *option) {
    const int32_t status = find_scope(cam, rig, slot);
    if (status < 0) return status;
    *option = rm_find_option(rm_scope_of(&cam->director, *slot), rm_span_of(name), &cam->problem);
    return option->row ? 0 : ROAM_ERROR_TEXT;
}

/* A tuning panel sets its options every frame, which must not make a frame an event. */
static bool is_event(const roam_camera *cam, rm_slot *slot, rm_setting setting) {
    return !cam->director.has_started || rm_would_change(&cam->director, slot, setting);
}

static void begin_setting(roam_camera *cam, const rm_slot *slot, rm_span text) {
    rm_commit_latest(&cam->director);
    if (slot == cam->director.live)
        RM_RECORD(cam, "set%t", text);
    else
        RM_RECORD(cam, "set %d%t", (int)slot->id, text);
}

int32_t roam_set(roam_camera *cam, int32_t rig, const char *options) {
    rm_slot *slot = NULL;
    int32_t status = find_scope(cam, rig, &slot);
    bool has_effect = false;
    rm_span rest = rm_span_of(options);
    for (rm_span word = rm_take_word(&rest); word.length > 0 && status == 0; word = rm_take_word(&rest)) {
        rm_setting setting;
        status = rm_read_setting(rm_scope_of(&cam->director, slot), word, &setting, &cam->problem);
        has_effect = has_effect || (status == 0 && is_event(cam, slot, setting));
    }
    if (status < 0 || !has_effect) return status;
    begin_setting(cam, slot, rm_span_of(options));
    rm_apply_settings(&cam->director, slot, rm_span_of(options));
    return rm_show_setup(cam);
}

static int32_t set_numbers(roam_camera *cam, int32_t rig, const char *const *names, const double *values, int count) {
    rm_setting settings[4];
    rm_slot *slot = NULL;
    bool has_effect = false;
    char line[512];
    rm_text words = rm_text_in(line, sizeof line);
    for (int i = 0; i < count; i++) {
        settings[i].value = values[i];
        int32_t status = find_named(cam, rig, names[i], &slot, &settings[i].option);
        if (status == 0) status = rm_check_value(settings[i].option.row, values[i], &cam->problem);
        if (status < 0) return status;
        has_effect = has_effect || is_event(cam, slot, settings[i]);
        if (cam->write) rm_put_setting(&words, settings[i]);
    }
    if (!has_effect) return 0;
    begin_setting(cam, slot, rm_span_of(line));
    for (int i = 0; i < count; i++) rm_apply_setting(&cam->director, slot, settings[i]);
    return rm_show_setup(cam);
}

int32_t roam_set_number(roam_camera *cam, int32_t rig, const char *name, double value) {
    return isfinite(value) ? set_numbers(cam, rig, &name, &value, 1) : rm_refuse(cam, "the option's value");
}

int32_t roam_set_intrinsics(roam_camera *cam, double fx, double fy, double cx, double cy) {
    if (!(fx > 0 && fy > 0 && isfinite(fx + fy + cx + cy))) return rm_refuse(cam, "a focal length or the centre");
    const roam_vec2 size = cam->around.viewport, shift = rm_clip_of((roam_vec2){cx + 0.5, cy + 0.5}, size);
    const char *const names[] = {"fov", "pixel_aspect", "lens_shift_x", "lens_shift_y"};
    const double pixel_aspect = fmin(fy / fx, 1e30);
    const double side = rm_side_at_aspect(&cam->around.options, size.x / size.y * pixel_aspect);
    const double values[] = {roam_degrees(2 * atan(side * size.y / 2 / fy)), pixel_aspect, shift.x, shift.y};
    return set_numbers(cam, ROAM_LIVE, names, values, 4);
}

int32_t roam_get_number(roam_camera *cam, int32_t rig, const char *name, double *value) {
    if (!value) return rm_refuse(cam, "the place for the value");
    rm_slot *slot = NULL;
    rm_option option;
    const int32_t status = find_named(cam, rig, name, &slot, &option);
    if (status < 0) return status;
    const rm_easing *easing = rm_easing_of(slot, option);
    *value = easing ? easing->to : rm_load_option(option);
    return 0;
}

/* ---- Easing ---- */

static int32_t refuse_more_easings(roam_camera *cam) {
    return rm_fail(&cam->problem, ROAM_ERROR_MEMORY, 0, "a rig eases at most %d options at a time", ROAM_MOST_EASINGS);
}

static int32_t check_easable(roam_camera *cam, const rm_slot *slot, rm_option option) {
    const rm_camera_options *shared = &cam->around.options;
    if (option.row->kind != ROAM_OPTION_NUMBER)
        return rm_fail(&cam->problem, ROAM_ERROR_TEXT, 0, "option '%s' is no number, so it cannot be eased",
                       option.row->name);
    const rm_option_scope camera_alone = rm_scope_of(&cam->director, NULL);
    const bool is_shared = rm_find_option(camera_alone, rm_span_of(option.row->name), NULL).field == option.field;
    if (!is_shared || option.field == &shared->fov || option.field == &shared->ortho_height) return 0;
    return rm_fail(&cam->problem, ROAM_ERROR_TEXT, 0, "option '%s' is the whole camera's, not one of rig %s to ease",
                   option.row->name, rm_rig_name(&slot->rig));
}

/* A cue's lens only stands in for the host's. */
static double host_value_of(const roam_camera *cam, rm_option option) {
    const rm_cutscene *cutscene = &cam->schedule.cutscene;
    const bool is_from_cue = cutscene->has_set_lens && option.field == &cam->around.options.fov &&
                             cam->around.options.fov == cutscene->cue_fov;
    return is_from_cue ? cutscene->lens_before.fov : rm_load_option(option);
}

/* Notes the call, and returns whether it only repeats the frame before's. The user may then zoom away from the goal,
 * and a part may add to it, without being pulled back. */
static bool note_ease_call(roam_camera *cam, const rm_slot *slot, rm_setting setting) {
    rm_ease_call *calls = cam->schedule.ease_calls, *call = calls;
    const rm_ease_call now = {slot->id, setting.option.id, cam->director.latest};
    bool is_known = false;
    for (int i = 0; i < ROAM_MOST_EASINGS && !is_known; i++) {
        is_known = calls[i].rig == now.rig && calls[i].option == now.option;
        if (is_known || calls[i].rig == 0 || calls[i].time < call->time) call = &calls[i];
    }
    const bool is_recent = is_known && now.time - call->time <= LONGEST_HOST_FRAME;
    *call = now;
    return is_recent && !rm_easing_of(slot, setting.option) && host_value_of(cam, setting.option) == setting.value;
}

static int32_t ease_settings(roam_camera *cam, double time, rm_slot *slot, const rm_setting *settings, int count,
                             double seconds) {
    rm_director *director = &cam->director;
    char line[128 * ROAM_MOST_EASINGS];
    rm_text words = rm_text_in(line, sizeof line);
    int32_t easings = slot->easing_count, status = rm_check_times(cam, time, seconds);
    for (int i = 0; i < count && status == 0; i++) {
        status = check_easable(cam, slot, settings[i].option);
        easings += !rm_easing_of(slot, settings[i].option);
        if (cam->write) rm_put_setting(&words, settings[i]);
    }
    if (status < 0) return status;
    if (easings > ROAM_MOST_EASINGS) return refuse_more_easings(cam);

    rm_reach(cam, time);
    RM_RECORD(cam, "ease %g %d%t", seconds, (int)slot->id, rm_span_of(line));
    for (int i = 0; i < count; i++) {
        if (note_ease_call(cam, slot, settings[i]) && seconds > 0) continue;
        if (!(seconds > 0 ? rm_would_ease : rm_would_change)(director, slot, settings[i])) continue;
        rm_commit_latest(director);
        if (seconds > 0)
            rm_ease_setting(director, slot, settings[i], seconds);
        else
            rm_apply_setting(director, slot, settings[i]);
        rm_show_setup(cam);
    }
    return 0;
}

int32_t roam_ease(roam_camera *cam, double time, int32_t rig, const char *options, double seconds) {
    rm_setting settings[ROAM_MOST_EASINGS];
    int count = 0;
    if (rm_follow_schedule(cam, time) < 0) return ROAM_ERROR_VALUE;
    rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return rm_refuse_rig(cam, rig);
    int32_t status = 0;
    rm_span rest = rm_span_of(options);
    for (rm_span word = rm_take_word(&rest); word.length > 0 && status == 0; word = rm_take_word(&rest)) {
        if (count == ROAM_MOST_EASINGS) return refuse_more_easings(cam);
        status = rm_read_setting(rm_scope_of(&cam->director, slot), word, &settings[count++], &cam->problem);
    }
    return status < 0 ? status : ease_settings(cam, time, slot, settings, count, seconds);
}

int32_t roam_ease_number(roam_camera *cam, double time, int32_t rig, const char *name, double value, double seconds) {
    if (!isfinite(value)) return rm_refuse(cam, "the option's value");
    if (rm_follow_schedule(cam, time) < 0) return ROAM_ERROR_VALUE;
    rm_slot *slot = rm_slot_with_id(cam, rig);
    if (!slot) return rm_refuse_rig(cam, rig);
    const rm_setting setting = {
        .option = rm_find_option(rm_scope_of(&cam->director, slot), rm_span_of(name), &cam->problem), .value = value};
    const int32_t status =
        setting.option.row ? rm_check_value(setting.option.row, value, &cam->problem) : ROAM_ERROR_TEXT;
    return status < 0 ? status : ease_settings(cam, time, slot, &setting, 1, seconds);
}

/* ---- Listing ---- */

static rm_option listed_option(const roam_camera *cam, int32_t rig, int32_t index) {
    rm_slot *slot = rm_slot_with_id(cam, rig);
    return slot || rig == ROAM_LIVE ? rm_option_at(rm_scope_of(&cam->director, slot), index) : (rm_option){0};
}

const roam_option *roam_option_at(const roam_camera *cam, int32_t rig, int32_t index) {
    return listed_option(cam, rig, index).row;
}

bool roam_option_is_hidden(const roam_camera *cam, int32_t rig, int32_t index) {
    return listed_option(cam, rig, index).is_hidden;
}
