#include "stage/parts.h"

#include "scene/matrix.h"

#define FOREGROUND_SIZE 0.2     /* of the whole model's, at most */
#define BACKDROP_TRIANGLES 0.05 /* of the foreground's, at most */

static bool is_listed(const text_list *patterns, const scene *model, const scene_part *part) {
    for (int i = 0; i < patterns->count; i++)
        if (scene_part_matches(model, part, patterns->items[i])) return true;
    return false;
}

static uint32_t marks_of(const part_rules *rules, const scene_part *part) {
    return rules->obeys_marks ? part->flags : 0;
}

bool part_is_hidden(const part_rules *rules, const scene *model, const scene_part *part) {
    return (marks_of(rules, part) & SCENE_PART_UNSEEN) || is_listed(&rules->hidden, model, part);
}

/* Nothing that cannot be seen is in the way, unless that is its purpose. */
static double distance_to_box(const roam_box *box, roam_vec3 p) {
    return roam_distance(p, roam_vec(roam_clamp(p.x, box->low.x, box->high.x), roam_clamp(p.y, box->low.y, box->high.y),
                                     roam_clamp(p.z, box->low.z, box->high.z)));
}

bool door_stands_open(const scene_part *door, roam_vec3 visitor, roam_vec3 eye, double reach) {
    enum { STOPS = 16 };
    for (int stop = 0; stop <= STOPS; stop++)
        if (distance_to_box(&door->bounds, roam_lerp(visitor, eye, (double)stop / STOPS)) <
            (stop == 0 ? reach : reach / 3))
            return true;
    return false;
}

uint8_t part_mask(const part_rules *rules, const scene *model, const scene_part *part) {
    const uint32_t marks = marks_of(rules, part);
    const bool is_seen = !part_is_hidden(rules, model, part);
    const bool is_passable = (marks & SCENE_PART_DOOR) || is_listed(&rules->passable, model, part);
    const bool is_solid = !is_passable && (is_seen || (marks & SCENE_PART_COLLIDER));
    return (uint8_t)((is_seen ? ROAM_MASK_PICK : 0) | (is_solid ? ROAM_MASK_ALL & ~ROAM_MASK_PICK : 0));
}

roam_box box_around_nothing(void) {
    return (roam_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

void box_include(roam_box *box, roam_vec3 p) {
    box->low = roam_vec(fmin(box->low.x, p.x), fmin(box->low.y, p.y), fmin(box->low.z, p.z));
    box->high = roam_vec(fmax(box->high.x, p.x), fmax(box->high.y, p.y), fmax(box->high.z, p.z));
}

bool parts_bounds(const part_rules *rules, const scene *model, roam_box *bounds) {
    *bounds = box_around_nothing();
    for (const scene_part *part = model->parts; part < model->parts + model->part_count; part++) {
        if (part->triangle_count == 0 || part_is_hidden(rules, model, part)) continue;
        box_include(bounds, part->bounds.low);
        box_include(bounds, part->bounds.high);
    }
    for (size_t i = 0; i < model->points.count; i++)
        box_include(bounds, roam_plus(model->origin, vec_from_floats(&model->points.positions[3 * i])));
    return bounds->low.x <= bounds->high.x;
}

static double diagonal_of(const roam_box *box) {
    return roam_distance(box->low, box->high);
}

bool parts_foreground(const part_rules *rules, const scene *model, const roam_box *bounds, roam_box *foreground) {
    const double vast = FOREGROUND_SIZE * diagonal_of(bounds);
    double near_triangles = 0, vast_triangles = 0;
    *foreground = box_around_nothing();
    for (const scene_part *part = model->parts; part < model->parts + model->part_count; part++) {
        if (part->triangle_count == 0 || part_is_hidden(rules, model, part)) continue;
        if (diagonal_of(&part->bounds) > vast) {
            vast_triangles += part->triangle_count;
        } else {
            near_triangles += part->triangle_count;
            box_include(foreground, part->bounds.low);
            box_include(foreground, part->bounds.high);
        }
    }
    return model->points.count == 0 && vast_triangles < BACKDROP_TRIANGLES * near_triangles &&
           diagonal_of(foreground) <= vast;
}

bool any_part_matches(const scene *model, const char *pattern) {
    for (uint32_t i = 0; i < model->part_count; i++)
        if (scene_part_matches(model, &model->parts[i], pattern)) return true;
    return false;
}
