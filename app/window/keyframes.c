#include "window/keyframes.h"

#include "files/input.h"
#include "files/path_file.h"
#include "window/file_names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int32_t keyframes_count(const keyframes *keys) {
    return keys->path ? roam_path_count(keys->path) : 0;
}

double keyframes_time(const keyframes *keys, int32_t index) {
    return roam_path_keys(keys->path)[index].time - roam_path_keys(keys->path)[0].time;
}

int32_t keyframes_at(const keyframes *keys, double seconds) {
    int32_t low = 0, high = keyframes_count(keys) - 1;
    while (low < high) {
        const int32_t middle = high - (high - low) / 2;
        if (keyframes_time(keys, middle) <= seconds)
            low = middle;
        else
            high = middle - 1;
    }
    return high;
}

/* ---- Editing ---- */

/* The keys between two times go, unless they are `stretched`, and those from the second on come `delay` seconds later.
 */
typedef struct splice {
    double from, to, delay;
    bool is_stretched;
    const roam_view *added; /* at `added_time` */
    double added_time;
} splice;

static const splice no_splice = {.from = INFINITY, .to = INFINITY};

/* On the path's own clock; infinite before the first key and after the last. */
static double time_of(const roam_path *path, int32_t index) {
    return index < 0 ? -INFINITY : index < roam_path_count(path) ? roam_path_keys(path)[index].time : INFINITY;
}

/* NULL if there is no memory. */
static roam_path *spliced(const roam_path *from, splice edit) {
    roam_path *const path = roam_path_create(NULL);
    bool is_whole = path && (!edit.added || roam_path_add_view(path, edit.added_time, edit.added) >= 0);
    for (int32_t i = 0; from && i < roam_path_count(from) && is_whole; i++) {
        const double time = time_of(from, i);
        const bool is_between = time > edit.from && time < edit.to;
        if (is_between && !edit.is_stretched) continue;
        const double share = is_between ? (time - edit.from) / (edit.to - edit.from) : time >= edit.to;
        is_whole = roam_path_copy_key(path, time + share * edit.delay, from, i) >= 0;
    }
    if (!is_whole) roam_path_destroy(path);
    return is_whole ? path : NULL;
}

static void release_version(key_version version) {
    roam_path_destroy(version.path);
    roam_path_destroy(version.whole);
}

static key_version present_version(const keyframes *keys) {
    return (key_version){keys->path, keys->whole, keys->current};
}

static void forget(key_versions *versions) {
    while (versions->count > 0) release_version(versions->items[--versions->count]);
}

static void push(key_versions *versions, key_version version) {
    if (versions->count == MOST_UNDOS) {
        release_version(versions->items[0]);
        memmove(versions->items, versions->items + 1, (size_t)--versions->count * sizeof *versions->items);
    }
    versions->items[versions->count++] = version;
}

static void put_paths(keyframes *keys, roam_path *path, roam_path *whole) {
    keys->path = path;
    keys->whole = whole;
    keys->is_unsaved = roam_path_count(path) > 0;
}

static bool go_back(keyframes *keys, key_versions *from, key_versions *to) {
    if (from->count == 0) return false;
    const key_version version = from->items[--from->count];
    push(to, present_version(keys));
    put_paths(keys, version.path, version.whole);
    keys->current = version.current;
    return true;
}

bool keyframes_undo(keyframes *keys) {
    return go_back(keys, &keys->undo, &keys->redo);
}

bool keyframes_redo(keyframes *keys) {
    return go_back(keys, &keys->redo, &keys->undo);
}

/* Takes both paths over, or frees them if either is NULL. An edit that `is_new` can be undone by itself. */
static bool take_paths(keyframes *keys, roam_path *path, roam_path *whole, bool is_new, failure *why) {
    if (!path || !whole) {
        release_version((key_version){path, whole, 0});
        return fail_with(why, "there is not enough memory for the keyframes");
    }
    forget(&keys->redo);
    if (is_new && keys->path)
        push(&keys->undo, present_version(keys));
    else
        release_version(present_version(keys));
    put_paths(keys, path, whole);
    return true;
}

static bool take_spliced(keyframes *keys, splice edit, failure *why) {
    return take_paths(keys, spliced(keys->path, edit), spliced(keys->whole, edit), true, why);
}

bool keyframes_replace(keyframes *keys, const roam_path *path, failure *why) {
    if (!take_paths(keys, spliced(path, no_splice), spliced(path, no_splice), false, why)) return false;
    forget(&keys->undo);
    keys->current = keyframes_count(keys) - 1;
    keys->is_unsaved = false;
    return true;
}

bool keyframes_adopt(keyframes *keys, const roam_path *path, double distance, double degrees, failure *why) {
    roam_path *const thinned = spliced(path, no_splice);
    const bool is_thinned = thinned && roam_path_thin(thinned, distance, degrees) >= 0;
    if (!take_paths(keys, thinned, is_thinned ? spliced(thinned, no_splice) : NULL, true, why)) return false;
    keys->current = 0;
    keys->history.held = (file_stamp){0};
    return true;
}

void keyframes_release(keyframes *keys) {
    forget(&keys->undo);
    forget(&keys->redo);
    release_version(present_version(keys));
    keys->path = keys->whole = NULL;
}

bool keyframes_add(keyframes *keys, const roam_view *view, failure *why) {
    const int32_t index = keys->current + 1;
    splice edit = {.added = view};
    if (index > 0) {
        const double before = time_of(keys->path, index - 1);
        edit = (splice){before, time_of(keys->path, index), KEYFRAME_GAP, false, view, before + KEYFRAME_GAP};
    }
    if (!take_spliced(keys, edit, why)) return false;
    keys->current = index;
    return true;
}

bool keyframes_delete(keyframes *keys, failure *why) {
    const int32_t index = keys->current;
    if (index < 0) return fail_with(why, "there is no keyframe to delete");
    const bool is_last = index + 1 == keyframes_count(keys);
    const double next = time_of(keys->path, index + 1), gap = is_last ? 0 : next - time_of(keys->path, index);
    if (!take_spliced(keys, (splice){.from = time_of(keys->path, index - 1), .to = next, .delay = -gap}, why))
        return false;
    if (index > 0 || is_last) keys->current--;
    return true;
}

bool keyframes_stretch(keyframes *keys, double seconds, failure *why) {
    const int32_t index = keys->current;
    if (index < 1) return fail_with(why, "the first keyframe starts the path: go to a later one to change its time");
    const double from = time_of(keys->path, index - 1), to = time_of(keys->path, index);
    const double delay = fmax(seconds, fmin(KEYFRAME_LEAST_GAP - (to - from), 0));
    return delay == 0 || take_spliced(keys, (splice){from, to, delay, true, NULL, 0}, why);
}

double keyframes_nearest_free_time(const keyframes *keys, int32_t index, double seconds) {
    if (index == 0) return 0;
    const double start = time_of(keys->path, 0), now = keyframes_time(keys, index);
    const double earliest = fmin(time_of(keys->path, index - 1) - start + KEYFRAME_LEAST_GAP, now);
    const double latest = fmax(time_of(keys->path, index + 1) - start - KEYFRAME_LEAST_GAP, now);
    return fmax(earliest, fmin(seconds, latest));
}

/* The leg that ends at `time` is stretched by as much as the next is squeezed. */
static roam_path *with_key_moved(const roam_path *from, double before, double time, double after, double delay) {
    roam_path *const stretched = spliced(from, (splice){before, time, delay, true, NULL, 0});
    if (!stretched || isinf(after)) return stretched;
    roam_path *const path = spliced(stretched, (splice){time + delay, after + delay, -delay, true, NULL, 0});
    roam_path_destroy(stretched);
    return path;
}

bool keyframes_move(keyframes *keys, int32_t index, double seconds, failure *why) {
    const double delay = keyframes_nearest_free_time(keys, index, seconds) - keyframes_time(keys, index);
    const double before = time_of(keys->path, index - 1), time = time_of(keys->path, index),
                 after = time_of(keys->path, index + 1);
    if (delay != 0 && !take_paths(keys, with_key_moved(keys->path, before, time, after, delay),
                                  with_key_moved(keys->whole, before, time, after, delay), true, why))
        return false;
    keys->current = index;
    return true;
}

/* ---- Joining ---- */

/* The leg that starts at the key `index` becomes that path. */
static bool take_leg(keyframes *keys, int32_t index, const roam_path *leg, failure *why) {
    const double from = time_of(keys->path, index), to = time_of(keys->path, index + 1);
    const splice edit = {.from = from, .to = to, .delay = roam_path_duration(leg, NULL) - (to - from)};
    roam_path *whole = spliced(keys->whole, edit);
    for (int32_t i = 1; whole && i + 1 < roam_path_count(leg); i++) {
        if (roam_path_copy_key(whole, from + time_of(leg, i), leg, i) >= 0) continue;
        roam_path_destroy(whole);
        whole = NULL;
    }
    return take_paths(keys, spliced(keys->path, edit), whole, false, why);
}

/* One that goes round something already is left alone. So is one that was not edited, unless it has to go round. */
static bool join_leg(keyframes *keys, roam_planner *planner, int32_t index, bool is_edited, failure *why) {
    if (index < 0 || index + 1 >= keyframes_count(keys)) return true;
    int32_t start = index;
    while (time_of(keys->whole, start) < time_of(keys->path, index)) start++;
    if (time_of(keys->whole, start + 1) < time_of(keys->path, index + 1)) return true;
    const roam_route *const route = roam_plan_join(planner, keys->whole, start) < 0 ? NULL : roam_plan(planner, 0);
    if (!route || !route->path) return fail_with(why, "there is not enough memory to join the keyframes");
    if ((is_edited || roam_path_count(route->path) > 2) && !take_leg(keys, index, route->path, why)) return false;
    return route->status == ROAM_ROUTE_REACHED || !is_edited ||
           fail_with(why, "no way was found round what is between keyframes %d and %d", index + 1, index + 2);
}

/* A key bends the curve for two legs each way, so all of them are looked at once the edited ones have their times. */
bool keyframes_join(keyframes *keys, roam_planner *planner, int32_t first, int32_t last, failure *why) {
    bool is_joined = true;
    for (int32_t index = first; index < last; index++) is_joined &= join_leg(keys, planner, index, true, why);
    for (int32_t index = first - 1; index <= last && is_joined; index++)
        is_joined = join_leg(keys, planner, index, false, why);
    return is_joined;
}

/* ---- Saving ---- */

/* A file's text, as it is compared with what saving would write. */
typedef struct comparison {
    const char *at;
    bool is_alike;
} comparison;

#define NUMBER_LETTERS "0123456789.+-e\r"

/* Numbers are passed over, as reading may have changed their last digits. */
static void compare_layout(void *user, const char *text, size_t length) {
    comparison *const old = user;
    for (size_t i = 0; i < length && old->is_alike; i++) {
        if (strchr(NUMBER_LETTERS, text[i])) continue;
        old->at += strspn(old->at, NUMBER_LETTERS);
        old->is_alike = *old->at == text[i];
        old->at += old->is_alike;
    }
}

/* Whether saving would write all of it again: it has no comments, no other columns and no other rows. The names of
 * images are never kept. */
static bool holds_only_keys(const char *file, int32_t format, const roam_path *path) {
    if (path_format_has_images(format)) return false;
    size_t length;
    char *const text = input_read(file, &length, &(failure){""});
    comparison old = {text, text != NULL};
    const bool is_plain =
        roam_path_write(path, format, compare_layout, &old) >= 0 && old.is_alike && old.at == text + length;
    free(text);
    return is_plain;
}

void keyframes_set_file(keyframes *keys, const char *file, bool is_source) {
    snprintf(keys->file, sizeof keys->file, "%s", file);
    keys->format = path_file_present_format(file);
    const file_stamp stamp = file_stamp_of(file);
    const bool is_held = is_source && used_files_has(stamp) && holds_only_keys(file, keys->format, keys->whole);
    keys->history.held = is_held ? stamp : (file_stamp){0};
}

bool keyframes_save(keyframes *keys, const char *model, failure *why) {
    if (keyframes_count(keys) == 0) return fail_with(why, "there are no keyframes to save");
    failure notice;
    const bool is_taken = file_stamp_of(keys->file).size > 0 && !path_file_check(keys->file, keys->format, &notice);
    if (is_taken) fail_with(&notice, "%s is no longer a camera path that may be replaced", keys->file);
    if (is_taken || !keys->file[0]) {
        name_new_file(keys->file, "", model, "path", "csv");
        keys->format = ROAM_FORMAT_TABLE;
    }
    if (!path_file_revise(keys->whole, keys->file, keys->format, &keys->history, why)) return false;
    if (is_taken) {
        keys->history.notice = notice;
        report_warning("%s, so the keyframes are in %s", notice.text, keys->file);
    }
    keys->is_unsaved = false;
    return true;
}

static void write_to_stream(void *stream, const char *text, size_t length) {
    fwrite(text, 1, length, stream);
}

bool keyframes_rescue(keyframes *keys, const char *model, failure *notice) {
    if (!keys->is_unsaved) return false;
    const char *const folders[] = {".", getenv("HOME"), "/tmp"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders && keys->is_unsaved; i++) {
        char folder[PATH_MAX], name[PATH_MAX];
        if (!folders[i]) continue;
        snprintf(folder, sizeof folder, "%s/", folders[i]);
        name_new_file(name, folder, model, "unsaved", "csv");
        keys->is_unsaved = !path_file_save(keys->whole, name, notice);
        fail_with(notice, "the unsaved keyframes are in %s", name);
    }
    if (keys->is_unsaved) fail_with(notice, "no file could take the unsaved keyframes, so they went to stderr");
    report(STATUS_OK, "%s", notice->text);
    if (keys->is_unsaved) roam_path_write(keys->whole, ROAM_FORMAT_TABLE, write_to_stream, stderr);
    keys->is_unsaved = false;
    return true;
}
