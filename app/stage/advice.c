/* What to tell a user whose rig has nothing to work with. */
#include "stage/inside.h"
#include "stage/roster.h"

#include <roam/math.h>
#include <stdio.h>

#define NARROWEST_PLACE 2.5 /* metres across */
#define TALLEST_PLACE 200.0 /* metres: more is likelier to be a room in centimetres than a tower */
#define USUAL_PLACE 20.0

static const char *advise_on_size(stage *show) {
    const scenery *const place = &show->around.place;
    if (!place->file || !place->has_bounds || show->options.unit > 0) return "";
    const roam_vec3 size = roam_minus(place->bounds.high, place->bounds.low),
                    level = roam_flattened(size, stage_up(show));
    const double height = fabs(roam_dot(size, stage_up(show))), width = fmax(level.x, fmax(level.y, level.z));
    if (height > TALLEST_PLACE) {
        const bool is_huge = height > 10 * TALLEST_PLACE;
        snprintf(show->advice, sizeof show->advice, "the model is %.0f m tall; if it is in %s, use --unit %d", height,
                 is_huge ? "millimetres" : "centimetres", is_huge ? 1000 : 100);
    } else if (width > 0 && width < NARROWEST_PLACE) {
        snprintf(show->advice, sizeof show->advice, "the model is only %.2g m across; to walk in it, try --unit %.1g",
                 width, width / USUAL_PLACE);
    }
    return show->advice;
}

/* Cameras that lie on their sides or their backs throughout. Those that look straight down are making a plan. */
static const char *advise_on_path(const stage *show) {
    const int32_t count = roam_path_count(show->path);
    if (count == 0) return "there is no path to play: add keyframes, or start with --path FILE";
    roam_vec3 top = {0, 0, 0}, forward = {0, 0, 0};
    for (int32_t i = 0; i < count; i++) {
        const roam_quat q = roam_path_keys(show->path)[i].pose.orientation;
        top = roam_along(top, roam_up_of(q), 1.0 / count);
        forward = roam_along(forward, roam_forward_of(q), 1.0 / count);
    }
    const bool is_askew =
        roam_length(top) > 0.7 && roam_dot(top, stage_up(show)) < 0.2 && roam_dot(forward, stage_up(show)) > -0.7;
    return is_askew ? "the path may have another up axis than the model; 'roam path --up --to-up' turns it" : "";
}

static bool is_all_cut_away(const stage *show) {
    const section cut = stage_section(show);
    return cut.is_on && cut.height < stage_heights(show).x;
}

static const char *advise_on_section(stage *show) {
    const roam_vec2 heights = stage_heights(show);
    snprintf(show->advice, sizeof show->advice, "the section cuts away the whole model, whose heights go from %g to %g",
             heights.x, heights.y);
    return show->advice;
}

const char *stage_advice(stage *show) {
    const roam_camera *const cam = stage_camera(show);
    show->advice[0] = '\0';
    if (!stage_model(show)) return "";
    if (!show->around.place.has_bounds && show->rules.hidden.count > 0) return "--hide leaves nothing to see";
    if (is_all_cut_away(show)) return advise_on_section(show);
    if (roster_is_among(cam, ROAM_LIVE, CHARACTER_RIGS))
        return stage_model(show)->triangle_count > 0 ? advise_on_size(show) : "a point cloud has no floor to stand on";
    if (roster_is_among(cam, ROAM_LIVE, FOLLOWING_RIGS) && !subject_moves(&show->star) && !show->options.follow)
        return "nothing moves in this model, so there is nothing to follow";
    if (roster_is_among(cam, ROAM_LIVE, " path ")) return advise_on_path(show);
    if (roster_is_among(cam, ROAM_LIVE, " views ") && stage_viewpoint_count(show) == 0)
        return "this model has no cameras, and no view has been saved";
    return "";
}
