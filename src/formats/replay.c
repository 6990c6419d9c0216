#include "formats/replay.h"

#include "base/memory.h"
#include "base/number.h"
#include "camera/internal.h"

#include <string.h>

static bool has_form_like(const rm_verb *verb, const char *start) {
    for (rm_span forms = rm_span_of(verb->forms); forms.length > 0;) {
        rm_span form = rm_take_until(&forms, '|');
        if (rm_take_prefix(&form, start)) return true;
    }
    return false;
}

static int32_t read_arguments(rm_replay *replay, const rm_verb *verb, rm_span rest) {
    replay->rest = rest;
    if (verb->forms[0] == 't') return 0;
    char form[RM_MOST_LINE_NUMBERS + 2] = "";
    size_t length = 0;
    replay->word = rm_span_of("");
    replay->count = 0;
    memset(replay->numbers, 0, sizeof replay->numbers);
    for (rm_span word = rm_take_word(&rest); word.length > 0; word = rm_take_word(&rest)) {
        if (replay->count == RM_MOST_LINE_NUMBERS) break;
        form[length] = 'w';
        const bool wants_word = has_form_like(verb, form);

        /* Where either would do, as in "lens 30" and "lens ortho 5", a number is a number. */
        form[length] = 'n';
        const bool may_be_number = !wants_word || has_form_like(verb, form);
        if (may_be_number && rm_read_number(word, &replay->numbers[replay->count])) {
            replay->count++;
        } else if (wants_word) {
            form[length] = 'w';
            replay->word = word;
        } else {
            return rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "%w is not a finite number; expected '%s %s'", word,
                           verb->name, verb->usage);
        }
        length++;
    }
    if (rm_choice_index(verb->forms, rm_span_of(length > 0 ? form : "-")) >= 0) return 0;
    return rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "expected '%s%s%s'", verb->name, *verb->usage ? " " : "",
                   verb->usage);
}

static int32_t take_time(rm_replay *replay, double time) {
    if (time < 0) return rm_fail(replay->problem, ROAM_ERROR_VALUE, 0, "the time %g is before 0", time);
    if (time < replay->time)
        return rm_fail(replay->problem, ROAM_ERROR_VALUE, 0, "the time goes back from %g to %g", replay->time, time);
    if (!replay->has_started) roam_advance(replay->cam, 0);
    replay->has_started = true;
    replay->time = time;
    return rm_check_times(replay->cam, time, 0);
}

/* A row of {0} if there is none. */
static const rm_verb *find_verb(rm_span name) {
    const rm_verb *verb = NULL;
    for (int32_t table = 0; table < RM_VERB_TABLES; table++)
        for (verb = rm_verb_table(table); verb->name; verb++)
            if (rm_span_is(name, verb->name)) return verb;
    return verb;
}

static int32_t play_line(rm_replay *replay, rm_span line) {
    rm_span name = rm_take_word(&line);
    double time = 0;
    const bool is_timed = rm_read_number(name, &time);
    if (is_timed) name = rm_take_word(&line);
    if (name.length == 0) return rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "nothing follows the time");
    if (is_timed || !(rm_span_is(name, "view") || rm_span_is(name, "rig"))) rm_lend_due_views(replay);
    int32_t status = is_timed ? take_time(replay, time) : 0;
    if (status < 0) return status;

    const rm_verb *verb = find_verb(name);
    if (verb->needs_time && !is_timed)
        return rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "%w needs a time before it", name);
    if (!verb->needs_time && is_timed) roam_advance(replay->cam, time);
    if (!verb->name) return rm_pass_to_host(replay, name, line, ROAM_LIVE);
    replay->verb = name;
    status = read_arguments(replay, verb, line);
    return status < 0 ? status : verb->play(replay);
}

/* A '#' within a word belongs to it, as in a file's name, unless a number or a key has come to its end there. */
static rm_span without_comment(rm_span line) {
    rm_span rest = line;
    const rm_span first = rm_take_word(&rest), after_time = rm_take_word(&rest);
    const bool names_files = rm_span_is(first, "scene") || rm_span_is(first, "mover") ||
                             rm_span_is(after_time, "mover") || memchr(line.start, '=', line.length);
    for (size_t i = 0; i < line.length; i++)
        if (line.start[i] == '#' && (!names_files || i == 0 || line.start[i - 1] == ' ' || line.start[i - 1] == '\t'))
            return rm_trimmed((rm_span){line.start, i});
    return rm_trimmed(line);
}

static int32_t check_first_line(rm_replay *replay, rm_span line) {
    if (!rm_span_is(rm_take_word(&line), "roam-trace"))
        return rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "not a trace: it does not start with 'roam-trace 1'");
    if (rm_span_is(rm_trimmed(line), "1")) return 0;
    return rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "this roam reads traces of version 1, not %w",
                   rm_trimmed(line));
}

static int32_t play_lines(rm_replay *replay, rm_span text) {
    bool is_first = true;
    for (int64_t number = 1; text.length > 0; number++) {
        const rm_span line = without_comment(rm_take_line(&text));
        if (line.length == 0) continue;
        int32_t status = 0;
        if (line.length >= RM_LONGEST_LINE)
            status =
                rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "the line is longer than %d bytes", RM_LONGEST_LINE - 1);
        else if (memchr(line.start, '\0', line.length))
            status = rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "a NUL byte: this is not UTF-8 text");
        else
            status = is_first ? check_first_line(replay, line) : play_line(replay, line);
        is_first = false;
        if (status >= 0) continue;
        replay->problem->line = number;
        if (status != ROAM_ERROR_NO_EFFECT) return status;
        if (replay->passed_over++ == 0) replay->first_passed_over = *replay->problem;
    }
    if (is_first) return rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "not a trace: it is empty");
    return roam_live_rig(replay->cam) ? 0 : rm_fail(replay->problem, ROAM_ERROR_TEXT, 0, "the trace has no 'rig' line");
}

/* Takes the time, if there is one, and the verb off a line. */
static rm_span take_verb(rm_span *line) {
    double time = 0;
    const rm_span first = rm_take_word(line);
    return rm_read_number(first, &time) ? rm_take_word(line) : first;
}

static void count_rewinds(rm_replay *replay, rm_span text) {
    for (size_t i = 0; i < replay->snapshot_count; i++) replay->snapshots[i] = (rm_kept_snapshot){0};
    while (text.length > 0 && replay->snapshot_count > 0) {
        rm_span line = without_comment(rm_take_line(&text));
        if (rm_span_is(take_verb(&line), "rewind")) rm_expect_rewind(replay, rm_take_word(&line));
    }
}

/* The camera borrows the viewpoints, the paths and the cues, so these cannot move once they are read. */
static int32_t make_room(rm_replay *replay, rm_span text) {
    size_t views = 0, cues = 0, snapshots = 0, paths = 0, letters = 0;
    for (rm_span rest = text; rest.length > 0;) {
        rm_span line = without_comment(rm_take_line(&rest));
        const rm_span verb = take_verb(&line);
        views += rm_span_is(verb, "view");
        cues += rm_span_is(verb, "cue");
        snapshots += rm_span_is(verb, "snapshot");
        paths += rm_span_is(verb, "lend-path");
        if (rm_span_is(verb, "view") || rm_span_is(verb, "cue")) letters += line.length + 1;
    }
    const size_t size = views * sizeof(roam_viewpoint) + cues * sizeof(roam_cue) +
                        snapshots * sizeof(rm_kept_snapshot) + paths * sizeof(roam_path *) + letters;
    if (size == 0) return 0;
    replay->views = rm_allocate(rm_allocator_of(replay->cam), 1, size);
    if (!replay->views) return rm_fail(replay->problem, ROAM_ERROR_MEMORY, 0, "no memory for what the trace lends");
    replay->cues = (void *)(replay->views + views);
    replay->snapshots = (void *)(replay->cues + cues);
    replay->paths = (void *)(replay->snapshots + snapshots);
    replay->names = (char *)(replay->paths + paths);
    replay->snapshot_count = snapshots;
    count_rewinds(replay, text);
    return 0;
}

static void take_back_loans(const rm_replay *replay) {
    if (replay->cues_played > 0) roam_cutscene(replay->cam, replay->time, NULL, 0, 0);
    for (int32_t rig = 1; roam_rig_name(replay->cam, rig); rig++) {
        if (replay->view_count > 0) roam_lend_views(replay->cam, rig, NULL, 0);
        if (replay->path_count > 0) roam_lend_path(replay->cam, rig, NULL);
    }
    for (size_t i = 0; i < replay->path_count; i++) roam_path_destroy(replay->paths[i]);
    roam_path_destroy(replay->next_path);
    for (size_t i = 0; i < replay->snapshots_taken; i++)
        rm_release(rm_allocator_of(replay->cam), replay->snapshots[i].bytes);
    rm_release(rm_allocator_of(replay->cam), replay->views);
}

int32_t roam_replay(roam_camera *cam, const char *text, size_t length, const roam_replay_host *host,
                    roam_problem *problem) {
    rm_replay replay = {.cam = cam, .problem = rm_problem_of(cam), .sample_time = -1, .lends_by_itself = true};
    rm_span rest = text ? (rm_span){text, length} : rm_span_of(NULL);
    rm_take_prefix(&rest, "\xef\xbb\xbf");
    int32_t status = 0;
    if (host && host->size < sizeof *host)
        status = rm_refuse(cam, "the host's size");
    else if (rm_has_started(cam) || roam_live_rig(cam))
        status = rm_fail(rm_problem_of(cam), ROAM_ERROR_STATE, 0,
                         "a replay needs a camera with no rigs that has not started");
    else if (host)
        replay.host = *host;
    if (status == 0) status = make_room(&replay, rest);
    if (status == 0) status = play_lines(&replay, rest);
    if (status == 0) status = replay.passed_over;
    if (status != 0 && problem) *problem = status < 0 ? *replay.problem : replay.first_passed_over;
    take_back_loans(&replay);
    return status;
}
