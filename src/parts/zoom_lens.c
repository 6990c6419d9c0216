/* A lens of the rig's own, which multiplies the camera's. */
#include "parts/tripod.h"
#include "parts/zooming.h"
#include "view/view.h"

typedef struct zoom_lens {
    double wheel_zoom, min_fov, max_fov, aim_height;
    bool hold_size;

    double zoom;     /* what the lens's slope is multiplied by */
    double distance; /* to the target's point; 0 until there is one */
} zoom_lens;

static const roam_option zoom_lens_options[] = {
    ROAM_SWITCH(zoom_lens, hold_size, false, "zoom as the target comes and goes, so that it keeps its size"),
    ROAM_NUMBER(zoom_lens, wheel_zoom, "", 0.2, -0.99, 0.99, "share of the view that a notch of the wheel takes away"),
    ROAM_NUMBER(zoom_lens, min_fov, "degrees", 0.5, 0.001, 179, "the narrowest that zooming makes the lens"),
    ROAM_NUMBER(zoom_lens, max_fov, "degrees", 110, 0.001, 179, "the widest that zooming makes the lens"),
    ROAM_NUMBER(zoom_lens, aim_height, "units", 0, -1e20, 1e20, "height above the target of the point to look at"),
    {0},
};

/* The limits never change a lens that the host chose. */
static double limited_zoom(const zoom_lens *lens, const roam_step *step, double zoom) {
    if (zoom == 1) return 1;
    const double slope = rm_slope_of(step->fov);
    return roam_clamp(zoom, fmin(1, rm_slope_of(lens->min_fov) / slope), fmax(1, rm_slope_of(lens->max_fov) / slope));
}

static void zoom_by(zoom_lens *lens, const roam_step *step, double factor) {
    if (factor != 1) lens->zoom = limited_zoom(lens, step, limited_zoom(lens, step, lens->zoom) * factor);
}

static void measure_target(zoom_lens *lens, const roam_step *step) {
    if (!step->has_target || !lens->hold_size) {
        lens->distance = 0;
        return;
    }
    const roam_vec3 target = step->target.position, eye = roam_base_get_view(lens, step).pose.position;
    const roam_vec3 point = roam_along(target, roam_step_up(step, target), lens->aim_height);
    const double distance = fmax(roam_distance(eye, point), 1e-6 * step->size);
    if (lens->distance > 0) lens->zoom *= lens->distance / distance;
    lens->distance = distance;
}

static void zoom_lens_place(void *state, roam_step *step, const roam_placement *placement) {
    zoom_lens *lens = state;
    roam_base_place(state, step, placement);
    if (placement->reason <= ROAM_PLACE_ENTER) lens->distance = 0;
    if (placement->reason <= ROAM_PLACE_ENTER && placement->reason != ROAM_PLACE_POSE)
        lens->zoom = placement->view.fov > 0 ? rm_slope_of(placement->view.fov) / rm_slope_of(step->fov) : 1;
    measure_target(lens, step);
}

static bool zoom_lens_act(void *state, roam_step *step, const roam_intent *intent) {
    zoom_lens *lens = state;
    if (!rm_is_zoom(intent)) return roam_base_act(state, step, intent);
    zoom_by(lens, step, rm_zoom_factor(step, intent, lens->wheel_zoom));
    return true;
}

static bool zoom_lens_advance(void *state, roam_step *step) {
    zoom_lens *lens = state;
    const bool is_moving = roam_base_advance(state, step);
    zoom_by(lens, step, rm_held_zoom_factor(step, lens->wheel_zoom));
    measure_target(lens, step);
    return is_moving;
}

static void zoom_lens_view(const void *state, const roam_step *step, roam_framing *framing) {
    const zoom_lens *lens = state;
    const double zoom = limited_zoom(lens, step, lens->zoom);
    roam_base_view(state, step, framing);
    if (zoom != 1) framing->view.fov = 2 * roam_degrees(atan(rm_slope_of(step->fov) * zoom));
}

const roam_rig_type *rm_zoom_lens(void) {
    static const roam_rig_type type = {.size = sizeof type,
                                       .name = "zoom-lens",
                                       .state_size = sizeof(zoom_lens),
                                       .options = zoom_lens_options,
                                       .bindings = RM_ZOOM_BINDINGS,
                                       .place = zoom_lens_place,
                                       .act = zoom_lens_act,
                                       .advance = zoom_lens_advance,
                                       .view = zoom_lens_view};
    return &type;
}
