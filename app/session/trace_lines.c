#include "session/trace_lines.h"

#include "files/path_file.h"
#include "files/text.h"
#include "scene/array.h"

#include <ctype.h>
#include <math.h>
#include <roam/movers.h>
#include <roam/trace.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE = 8000 };

static const char *const clip_words[GAIT_COUNT] = {"idle-clip", "walk-clip", "run-clip", "jump-clip"};
static const char *const setting_words[PART_SETTINGS] = {"shown", "hidden", "solid", "passable"};

/* ---- Writing ---- */

static bool needs_escape(char letter) {
    return (unsigned char)letter < ' ' || letter == '#' || letter == '"';
}

static void note_text(roam_camera *cam, const char *word, const char *text) {
    bool is_plain = *text && *text != ' ' && text[strlen(text) - 1] != ' ';
    for (const char *c = text; *c; c++) is_plain &= !needs_escape(*c);
    char line[LONGEST_LINE];
    char *end = stpcpy(stpcpy(line, word), is_plain ? " " : " \"");
    for (const char *c = text; *c && end < line + sizeof line - 8; c++) {
        if (!is_plain && (needs_escape(*c) || *c == '\\'))
            end += snprintf(end, 5, "\\x%02x", (unsigned char)*c);
        else
            *end++ = *c;
    }
    snprintf(end, 2, "%s", is_plain ? "" : "\"");
    roam_record_line(cam, line);
}

/* Writes the absolute name. Links are not followed, as a file's format goes by the name that the user gave. */
static void note_file(roam_camera *cam, const char *word, const char *file) {
    char *const folder = file[0] == '/' ? NULL : getcwd(NULL, 0);
    char whole[LONGEST_LINE];
    snprintf(whole, sizeof whole, "%s%s%s", folder ? folder : "", folder ? "/" : "", file);
    free(folder);
    note_text(cam, word, whole);
}

void trace_note_model(roam_camera *cam, const char *file, const part_rules *rules, const char *follow) {
    if (follow) note_text(cam, "follow", follow);
    if (rules->obeys_marks) roam_record_line(cam, "marks");
    if (rules->is_animated) roam_record_line(cam, "animated");
    for (int i = 0; i < rules->hidden.count; i++) note_text(cam, "hide", rules->hidden.items[i]);
    for (int i = 0; i < rules->passable.count; i++) note_text(cam, "passable", rules->passable.items[i]);
    if (file)
        note_file(cam, "scene", file);
    else
        roam_record_line(cam, "level");
}

void trace_note_character(roam_camera *cam, const character_options *options) {
    if (!options->file) return;
    note_file(cam, "character", options->file);
    for (int i = 0; i < GAIT_COUNT; i++)
        if (options->clips[i]) note_text(cam, clip_words[i], options->clips[i]);
    if (options->head_bone) note_text(cam, "head-bone", options->head_bone);
}

void trace_note_play(roam_camera *cam, playhead played) {
    char line[2 * EXACT_NUMBER_SIZE], digits[EXACT_NUMBER_SIZE];
    const int length = snprintf(line, sizeof line, "play %s", exact_number(played.time, digits));
    if (played.followed != SCENE_NONE)
        snprintf(line + length, sizeof line - (size_t)length, " %d", (int)played.followed + 1);
    roam_record_line(cam, line);
}

void trace_note_section(roam_camera *cam, struct section section) {
    char line[EXACT_NUMBER_SIZE + sizeof "section "], digits[EXACT_NUMBER_SIZE];
    snprintf(line, sizeof line, "section %s", section.is_on ? exact_number(section.height, digits) : "none");
    roam_record_line(cam, line);
}

void trace_note_switch(roam_camera *cam, part_switch change) {
    char words[32];
    snprintf(words, sizeof words, "%s %s", change.is_prefix ? "parts" : "part", setting_words[change.setting]);
    note_text(cam, words, change.name);
}

/* ---- Reading values ---- */

typedef struct lent_path {
    roam_path *path;
} lent_path;

typedef struct trace_reader {
    const char *name;
    trace_listener listener;
    trace_state state;
    part_rules next_rules;
    const char *next_follow;
    lent_path *paths; /* those of `file=` */
    size_t path_count;
    loaded_model *movers; /* one for each file, however many movers share it */
    size_t mover_count;
    char **texts; /* the names and patterns that the state borrows */
    size_t text_count;
    bool has_failed; /* in a line of the program's own, whose cause may be longer than a roam_problem holds */
    failure why;
} trace_reader;

static bool read_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end > text && !*end && isfinite(*number);
}

/* For the caller to free; NULL if there is no memory. */
static char *unquoted(const char *text) {
    const size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"') return strdup(text);
    char *const plain = strndup(text + 1, length - 2);
    if (!plain) return NULL;
    char *end = plain;
    for (const char *c = plain; *c; c++) {
        if (c[0] == '\\' && c[1] == 'x' && isxdigit((unsigned char)c[2]) && isxdigit((unsigned char)c[3])) {
            *end++ = (char)strtol((const char[]){c[2], c[3], '\0'}, NULL, 16);
            c += 3;
        } else {
            *end++ = *c;
        }
    }
    *end = '\0';
    return plain;
}

static char *beside_trace(const trace_reader *reader, const char *file) {
    const char *const slash = strrchr(reader->name, '/');
    const int folder = slash && file[0] != '/' ? (int)(slash + 1 - reader->name) : 0;
    char *path = NULL;
    return asprintf(&path, "%.*s%s", folder, reader->name, file) < 0 ? NULL : path;
}

/* A recording names its model in full. On another machine, the two are likely to be side by side. */
static char *find_file(const trace_reader *reader, const char *rest) {
    char *const file = unquoted(rest);
    if (!file) return NULL;
    char *path = NULL;
    if (file[0] == '/' && access(file, F_OK) != 0) path = beside_trace(reader, strrchr(file, '/') + 1);
    if (path && access(path, F_OK) == 0) {
        report_warning("%s is missing, so %s stands in for it", file, path);
    } else {
        free(path);
        path = beside_trace(reader, file);
    }
    free(file);
    return path;
}

/* ---- Reading lines ---- */

typedef struct trace_line {
    const char *word, *rest;
    int32_t rig;
} trace_line;

static bool load_model(trace_reader *reader, const char *file, failure *why) {
    loaded_model loaded;
    const scene_options how = {.flags = SCENE_GEOMETRY_ONLY | SCENE_MAY_BE_EMPTY};
    if (!loaded_model_load(&loaded, file, &reader->next_rules, &how, why)) return false;
    world_set_model(&reader->state.world, &loaded);
    reader->state.rules = reader->next_rules;
    reader->next_rules = (part_rules){0};
    reader->state.follow = reader->next_follow;
    reader->next_follow = NULL;
    reader->state.switch_count = 0;
    reader->state.model_count++;
    return collider_wait(loaded.collider, why) != NULL;
}

static bool read_scene(trace_reader *reader, trace_line line, failure *why) {
    if (!*line.rest) return fail_with(why, "expected 'scene FILE'");
    char *const file = find_file(reader, line.rest);
    const bool is_loaded = file && load_model(reader, file, why);
    free(file);
    return is_loaded;
}

static const loaded_model *mover_model(trace_reader *reader, const char *file, failure *why) {
    for (size_t i = 0; i < reader->mover_count; i++)
        if (strcmp(reader->movers[i].file, file) == 0) return &reader->movers[i];
    static const part_rules as_stored = {0};
    const scene_options how = {.flags = SCENE_GEOMETRY_ONLY | SCENE_MAY_BE_EMPTY};
    if (!ARRAY_ROOM(reader->movers, reader->mover_count)) return NULL;
    if (!loaded_model_load(&reader->movers[reader->mover_count], file, &as_stored, &how, why)) return NULL;
    return &reader->movers[reader->mover_count++];
}

static bool read_mover(trace_reader *reader, trace_line line, failure *why) {
    char *name;
    const long long id = strtoll(line.rest, &name, 10);
    if (id < 1 || id > INT32_MAX || !isblank((unsigned char)*name))
        return fail_with(why, "expected 'mover ID FILE', with an ID above 0");
    char *const file = find_file(reader, name + strspn(name, " \t"));
    const loaded_model *const model = file ? mover_model(reader, file, why) : NULL;
    free(file);
    const roam_mesh *const mesh = model ? collider_wait(model->collider, why) : NULL;
    roam_camera *const cam = reader->state.world.cam;
    return mesh && (roam_set_mover(cam, (int32_t)id, mesh) >= 0 || fail_with(why, "%s", roam_error(cam)));
}

static bool read_level(trace_reader *reader, trace_line line, failure *why) {
    return *line.rest ? fail_with(why, "expected 'level'") : load_model(reader, NULL, why);
}

static bool read_marks(trace_reader *reader, trace_line line, failure *why) {
    reader->next_rules.obeys_marks = true;
    return !*line.rest || fail_with(why, "expected 'marks'");
}

static bool read_animated(trace_reader *reader, trace_line line, failure *why) {
    reader->next_rules.is_animated = true;
    return !*line.rest || fail_with(why, "expected 'animated'");
}

static bool read_play(trace_reader *reader, trace_line line, failure *why) {
    struct world *const world = &reader->state.world;
    char *rest, *end;
    const double time = strtod(line.rest, &rest);
    const long long number = strtoll(rest, &end, 10);
    if (rest == line.rest || *end || !(time >= 0 && isfinite(time)))
        return fail_with(why, "expected 'play SECONDS [NODE]'");
    if (!world->model.pose) return fail_with(why, "nothing moves in the scene, so there is nothing to play");
    if (number < 0 || number > world->model.scene->node_count) return fail_with(why, "there is no node %lld", number);
    world_play(world, (playhead){time, SCENE_NONE, (int32_t)number - 1});
    return true;
}

/* Takes over a text from malloc, to last as long as the replay. NULL if there is no memory. */
static const char *keep_text(trace_reader *reader, char *text) {
    if (text && ARRAY_ROOM(reader->texts, reader->text_count)) return reader->texts[reader->text_count++] = text;
    free(text);
    return NULL;
}

static bool read_name(trace_reader *reader, trace_line line, const char **name, failure *why) {
    if (!*line.rest) return fail_with(why, "expected '%s NAME'", line.word);
    *name = keep_text(reader, unquoted(line.rest));
    return *name != NULL;
}

static bool read_follow(trace_reader *reader, trace_line line, failure *why) {
    return read_name(reader, line, &reader->next_follow, why);
}

/* The file is not opened, as the poses do not depend on it. */
static bool read_character(trace_reader *reader, trace_line line, failure *why) {
    if (!*line.rest) return fail_with(why, "expected 'character FILE'");
    reader->state.character = (character_options){.file = keep_text(reader, find_file(reader, line.rest))};
    return reader->state.character.file != NULL;
}

static bool read_clip(trace_reader *reader, trace_line line, failure *why) {
    int clip = 0;
    while (clip + 1 < GAIT_COUNT && strcmp(line.word, clip_words[clip]) != 0) clip++;
    return read_name(reader, line, &reader->state.character.clips[clip], why);
}

static bool read_head_bone(trace_reader *reader, trace_line line, failure *why) {
    return read_name(reader, line, &reader->state.character.head_bone, why);
}

static bool add_pattern(trace_reader *reader, text_list *patterns, const char *rest, failure *why) {
    if (!*rest) return fail_with(why, "expected a pattern");
    if (patterns->count == MOST_REPEATS) return fail_with(why, "more than %d patterns", MOST_REPEATS);
    const char *const pattern = keep_text(reader, unquoted(rest));
    if (pattern) patterns->items[patterns->count++] = pattern;
    return pattern != NULL;
}

static bool read_hide(trace_reader *reader, trace_line line, failure *why) {
    return add_pattern(reader, &reader->next_rules.hidden, line.rest, why);
}

static bool read_passable(trace_reader *reader, trace_line line, failure *why) {
    return add_pattern(reader, &reader->next_rules.passable, line.rest, why);
}

static bool read_switch(trace_reader *reader, trace_line line, failure *why) {
    trace_state *const state = &reader->state;
    const size_t length = strcspn(line.rest, " \t");
    const char *const name = line.rest + length + strspn(line.rest + length, " \t");
    part_switch change = {.is_prefix = strcmp(line.word, "parts") == 0};
    while (change.setting < PART_SETTINGS && (strlen(setting_words[change.setting]) != length ||
                                              strncmp(line.rest, setting_words[change.setting], length) != 0))
        change.setting++;
    if (change.setting == PART_SETTINGS || !*name)
        return fail_with(why, "expected '%s shown|hidden|solid|passable NAME'", line.word);
    if (!state->world.model.scene) return fail_with(why, "there is no scene yet, so it has no parts");
    change.name = keep_text(reader, unquoted(name));
    if (!change.name || !ARRAY_ROOM(state->switches, state->switch_count)) return false;
    state->switches[state->switch_count++] = change;
    return part_switch_apply(&state->world, &state->rules, change, why);
}

static bool read_section(trace_reader *reader, trace_line line, failure *why) {
    struct section section = {.is_on = strcmp(line.rest, "none") != 0};
    if (section.is_on && !read_number(line.rest, &section.height))
        return fail_with(why, "expected 'section HEIGHT' or 'section none'");
    world_set_section(&reader->state.world, section);
    return true;
}

/* A rig's `file=`. */
static bool read_path_file(trace_reader *reader, trace_line line, failure *why) {
    if (line.rig == ROAM_LIVE || !*line.rest) return fail_with(why, "expected 'rig path file=FILE'");
    char *const file = find_file(reader, line.rest);
    roam_path *const path = file ? path_file_load(file, NULL, why) : NULL;
    free(file);
    if (!path || !ARRAY_ROOM(reader->paths, reader->path_count)) {
        roam_path_destroy(path);
        return false;
    }
    reader->paths[reader->path_count++].path = path;
    roam_camera *const cam = reader->state.world.cam;
    if (roam_lend_path(cam, line.rig, path) < 0)
        report_warning("%s: file=%s: %s", reader->name, line.rest, roam_error(cam));
    return true;
}

static int32_t read_line(void *user, const char *word, const char *rest, int32_t rig, roam_problem *problem) {
    static const struct {
        const char *word;
        bool (*read)(trace_reader *reader, trace_line line, failure *why);
    } verbs[] = {{"scene", read_scene},       {"level", read_level},       {"marks", read_marks},
                 {"hide", read_hide},         {"passable", read_passable}, {"section", read_section},
                 {"file", read_path_file},    {"follow", read_follow},     {"character", read_character},
                 {"animated", read_animated}, {"play", read_play},         {"head-bone", read_head_bone},
                 {"idle-clip", read_clip},    {"walk-clip", read_clip},    {"run-clip", read_clip},
                 {"jump-clip", read_clip},    {"mover", read_mover},       {"part", read_switch},
                 {"parts", read_switch}};
    trace_reader *const reader = user;
    (void)problem;
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (strcmp(word, verbs[i].word) != 0) continue;
        reader->why = (failure){"out of memory"};
        reader->has_failed = !verbs[i].read(reader, (trace_line){word, rest, rig}, &reader->why);
        return reader->has_failed ? ROAM_ERROR_TEXT : 1;
    }
    return 0;
}

static void show_frame(void *user, double time, const roam_shot *shot) {
    const trace_reader *const reader = user;
    reader->listener.frame(reader->listener.user, time, shot, &reader->state);
}

bool trace_play(const char *name, const char *text, size_t length, trace_listener listener, failure *why) {
    roam_camera *const cam = roam_create(NULL);
    trace_reader reader = {.name = name, .listener = listener, .state.world.cam = cam};
    const roam_replay_host host = {.size = sizeof host, .user = &reader, .frame = show_frame, .line = read_line};
    roam_problem problem = {0, "out of memory"};
    const int32_t passed_over = cam ? roam_replay(cam, text, length, &host, &problem) : ROAM_ERROR_MEMORY;
    const bool is_played = passed_over >= 0;
    if (passed_over > 0)
        report_warning("%s:%lld: this line has no effect%s: %s", name, (long long)problem.line,
                       passed_over > 1 ? ", and nor have some later ones" : "", problem.cause);
    roam_destroy(cam);
    loaded_model_release(&reader.state.world.model);
    for (size_t i = 0; i < reader.path_count; i++) roam_path_destroy(reader.paths[i].path);
    free(reader.paths);
    free(reader.state.switches);
    for (size_t i = 0; i < reader.mover_count; i++) loaded_model_release(&reader.movers[i]);
    free(reader.movers);
    for (size_t i = 0; i < reader.text_count; i++) free(reader.texts[i]);
    free(reader.texts);
    return is_played || fail_at(why, name, problem.line, "%s", reader.has_failed ? reader.why.text : problem.cause);
}
