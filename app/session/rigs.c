#include "session/rigs.h"

#include "config.h"

#include <roam/rig.h>
#include <stdio.h>
#include <string.h>

#define DRIVER_EYE_HEIGHT 1.5 /* m; without --unit the rig guesses it from the bounds */

enum { LONGEST_RIG_NAME = 32 };

int32_t rigs_find(const roam_camera *cam, const char *name) {
    for (int32_t rig = 1; roam_rig_name(cam, rig); rig++)
        if (strcmp(roam_rig_name(cam, rig), name) == 0) return rig;
    return 0;
}

int32_t rigs_needing(const roam_camera *cam, uint32_t needs) {
    for (int32_t rig = 1; roam_rig_name(cam, rig); rig++)
        if ((roam_rig_needs(cam, rig) & needs) == needs) return rig;
    return 0;
}

double rigs_option(roam_camera *cam, int32_t rig, const char *name) {
    double value = 0;
    roam_get_number(cam, rig, name, &value);
    return value;
}

int32_t rigs_add(roam_camera *cam, failure *why) {
    const roam_rig_type *const on_digits[] = {roam_orbit(),   roam_first_person(), roam_walk(),
                                              roam_chase(),   roam_drive(),        roam_flight(),
                                              roam_terrain(), roam_tracker(),      roam_views()};
    int32_t last = 0;
    for (size_t i = 0; i < sizeof on_digits / sizeof(const roam_rig_type *) && last >= 0; i++)
        last = roam_add(cam, on_digits[i], NULL);
    for (int32_t i = 0; roam_builtin(i) && last >= 0; i++)
        if (!rigs_find(cam, roam_builtin(i)->name)) last = roam_add(cam, roam_builtin(i), NULL);
    return last > 0 ? last : fail_with(why, "%s", roam_error(cam));
}

/* The library's own defaults leave a double click to a game, and allocate nothing. */
bool rigs_suit_viewer(roam_camera *cam, failure *why) {
    static const char *const goers[] = {"walk", "chase", "first-person"};
    for (size_t i = 0; i < sizeof goers / sizeof *goers; i++)
        roam_bind(cam, rigs_find(cam, goers[i]), "double-click=go double-tap=go");
    roam_set(cam, rigs_needing(cam, ROAM_NEEDS_VIEWS), "detours=1");
    return config_set_everywhere(cam, "slow_near_surfaces=1", why);
}

static int32_t require_rig(const roam_camera *cam, const char *name, failure *why) {
    const int32_t found = rigs_find(cam, name);
    if (found) return found;
    char names[400] = "";
    for (int32_t rig = 1; roam_rig_name(cam, rig); rig++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", rig > 1 ? ", " : "", roam_rig_name(cam, rig));
    }
    return fail_with(why, "unknown rig '%s'; there are %s", name, names);
}

static bool apply_setting(roam_camera *cam, const char *setting, failure *why) {
    const size_t length = strcspn(setting, ".=");
    failure cause;
    if (setting[length] != '.')
        return config_set_everywhere(cam, setting, &cause) || fail_with(why, "--set %s: %s", setting, cause.text);
    char name[LONGEST_RIG_NAME];
    snprintf(name, sizeof name, "%.*s", (int)length, setting);
    const int32_t rig = require_rig(cam, name, why);
    return rig &&
           (roam_set(cam, rig, setting + length + 1) >= 0 || fail_with(why, "--set %s: %s", setting, roam_error(cam)));
}

static bool apply_settings(roam_camera *cam, const text_list *settings, bool presets, failure *why) {
    for (int i = 0; i < settings->count; i++)
        if ((strstr(settings->items[i], "preset=") != NULL) == presets && !apply_setting(cam, settings->items[i], why))
            return false;
    return true;
}

static bool apply_unit(roam_camera *cam, double unit, failure *why) {
    return unit == 0 ||
           (roam_set_number(cam, ROAM_LIVE, "unit", unit) >= 0 &&
            roam_set_number(cam, rigs_find(cam, roam_drive()->name), "eye_height", DRIVER_EYE_HEIGHT * unit) >= 0) ||
           fail_with(why, "--unit: %s", roam_error(cam));
}

void rigs_suit_unit(roam_camera *cam, const session_options *options, double stated, rig_scale *scale) {
    if (stated == scale->stated) return;
    const int32_t drive = rigs_find(cam, roam_drive()->name);
    if (scale->stated == 0) {
        scale->own_unit = rigs_option(cam, drive, "unit");
        scale->own_eye_height = rigs_option(cam, drive, "eye_height");
    }
    scale->stated = stated;
    roam_set_number(cam, ROAM_LIVE, "unit", stated > 0 ? stated : scale->own_unit);
    if (!session_options_setting(options, roam_drive()->name, "eye_height"))
        roam_set_number(cam, drive, "eye_height", stated > 0 ? DRIVER_EYE_HEIGHT * stated : scale->own_eye_height);
}

bool rigs_comes_from_unit(roam_camera *cam, int32_t rig, const char *name) {
    return rig == rigs_find(cam, roam_drive()->name) && strcmp(name, "eye_height") == 0 &&
           rigs_option(cam, rig, name) == DRIVER_EYE_HEIGHT * rigs_option(cam, rig, "unit");
}

/* Tries the view on a spare camera, so that a mistake is reported before a long load and not after it. */
static bool check_view(const char *text, failure *why) {
    roam_camera *const spare = roam_create(NULL);
    const bool is_good =
        spare && roam_add(spare, roam_trackball(), NULL) > 0 && roam_restore_view(spare, 0, text, 0) >= 0;
    if (!is_good) fail_with(why, "--view: %s", spare ? roam_error(spare) : "out of memory");
    roam_destroy(spare);
    return is_good;
}

/* Presets come first, as each puts all of its rig's options back. */
bool rigs_configure(roam_camera *cam, const session_options *options, failure *why) {
    const int32_t usual = options->path ? rigs_needing(cam, ROAM_NEEDS_PATH) : roam_live_rig(cam);
    const int32_t rig = options->rig ? require_rig(cam, options->rig, why) : usual;
    return rig && roam_switch(cam, 0, rig, 0) >= 0 && apply_settings(cam, &options->settings, true, why) &&
           apply_unit(cam, options->unit, why) && apply_settings(cam, &options->settings, false, why) &&
           (!options->view || check_view(options->view, why));
}
