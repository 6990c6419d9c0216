/* Douglas and Peucker's method, in rounds: start from the two ends, and put back the worst key of each stretch that
 * strays. A key also bends the spline's stretches nearby, so those are checked again. */
#include "base/memory.h"
#include "path/keys.h"

#include <string.h>

/* After this many rounds a stretch that strays is halved as well, so that no input takes quadratic time. */
enum { PATIENT_ROUNDS = 12 };

typedef struct thinning {
    const roam_path *path;
    double distance, degrees;
    int32_t *joins; /* for each of the path's keys, the round from which it is kept, counted from 1; or 0 */
    roam_path kept;
    int32_t *origins; /* the index in the path of each kept key */
} thinning;

static double share_of_tolerance(double error, double tolerance) {
    return error <= tolerance ? 0 : tolerance > 0 ? error / tolerance : error * 1e30;
}

/* 0 if it is within tolerance. */
static double stray_from_key(const thinning *work, rm_key key, const roam_path_style *style) {
    const roam_view got = roam_path_sample_view(&work->kept, style, key.time - work->path->keys[0].time);
    const double shift = roam_distance(got.pose.position, key.pose.position);
    const double turn = roam_degrees(roam_angle_between(got.pose.orientation, key.pose.orientation));
    return fmax(share_of_tolerance(fmax(shift, fabs(got.height - key.height)), work->distance),
                share_of_tolerance(fmax(turn, fabs(got.fov - key.fov)), work->degrees));
}

/* The index of the key between two others that strays most, or 0 if none does. */
static int32_t worst_key_between(const thinning *work, int32_t first, int32_t last, const roam_path_style *style) {
    int32_t worst = 0;
    double most = 0;
    for (int32_t i = first + 1; i < last; i++) {
        const double stray = stray_from_key(work, rm_key_at(work->path, i), style);
        if (stray <= most) continue;
        most = stray;
        worst = i;
    }
    return worst;
}

static void gather_kept_keys(thinning *work) {
    work->kept.count = 0;
    for (int32_t i = 0; i < work->path->count; i++) {
        if (work->joins[i] == 0) continue;
        work->origins[work->kept.count] = i;
        rm_put_key(&work->kept, work->kept.count++, rm_key_at(work->path, i));
    }
    rm_survey_path(&work->kept, 0);
}

/* A stretch of the spline depends on three keys to either side of its middle. */
static bool stretch_has_changed(const thinning *work, int32_t stretch, int32_t round) {
    for (int32_t i = stretch > 2 ? stretch - 2 : 0; i <= stretch + 3 && i < work->kept.count; i++)
        if (work->joins[work->origins[i]] == round) return true;
    return false;
}

/* Returns whether it had to keep more keys. */
static bool thinning_round(thinning *work, int32_t round) {
    gather_kept_keys(work);
    bool grew = false;
    for (int32_t stretch = 0; stretch + 1 < work->kept.count; stretch++) {
        if (!stretch_has_changed(work, stretch, round)) continue;
        const int32_t first = work->origins[stretch], last = work->origins[stretch + 1];
        int32_t worst = worst_key_between(work, first, last, NULL);
        for (int axis = 0; axis < 3 && worst == 0; axis++) {
            const roam_path_style spline = {sizeof spline, ROAM_PATH_SPLINE, .up = rm_axis(axis)};
            worst = worst_key_between(work, first, last, &spline);
        }
        if (worst == 0) continue;
        work->joins[worst] = round + 1;
        if (round > PATIENT_ROUNDS) work->joins[first + (last - first) / 2] = round + 1;
        grew = true;
    }
    return grew;
}

int32_t roam_path_thin(roam_path *path, double distance, double degrees) {
    if (!(distance >= 0 && degrees >= 0 && isfinite(distance + degrees)))
        return rm_path_refuse(path, "a tolerance is negative, or not finite");
    if (path->count < 3) return 0;
    const size_t count = (size_t)path->count;
    thinning work = {path, distance, degrees, .kept = rm_draft_for(path)};
    work.joins = rm_allocate(&path->allocator, count, sizeof *work.joins);
    work.origins = rm_allocate(&path->allocator, count, sizeof *work.origins);
    int32_t status = work.joins && work.origins ? rm_draft_reserve(&work.kept, path->count) : ROAM_ERROR_MEMORY;
    if (status == 0 && path->calibrations) status = rm_draft_allow_calibrations(&work.kept);
    if (status == 0) {
        memset(work.joins, 0, count * sizeof *work.joins);
        work.joins[0] = work.joins[count - 1] = 1;
        for (int32_t round = 1; thinning_round(&work, round);) round++;
        rm_draft_adopt(&work.kept, path);
    }
    if (status < 0) rm_draft_discard(&work.kept);
    rm_release(&path->allocator, work.joins);
    rm_release(&path->allocator, work.origins);
    return rm_path_outcome(path, status);
}
