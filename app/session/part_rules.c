#include "session/part_rules.h"

#include "scene/box.h"
#include "scene/matrix.h"
#include "scene/strays.h"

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
    return (marks_of(rules, part) & SCENE_PART_UNSEEN) || (part->flags & SCENE_PART_HIDDEN) ||
           (!(part->flags & SCENE_PART_SHOWN) && is_listed(&rules->hidden, model, part));
}

/* A hidden part is not solid, unless it is marked as a collider. */
uint8_t part_mask(const part_rules *rules, const scene *model, const scene_part *part) {
    const uint32_t marks = marks_of(rules, part);
    const bool is_seen = !part_is_hidden(rules, model, part);
    const bool is_passable = (marks & SCENE_PART_DOOR) || (part->flags & SCENE_PART_PASSABLE) ||
                             (!(part->flags & SCENE_PART_SOLID) && is_listed(&rules->passable, model, part));
    const bool is_solid = !is_passable && (is_seen || (marks & SCENE_PART_COLLIDER));
    return (uint8_t)((is_seen ? ROAM_MASK_PICK : 0) | (is_solid ? ROAM_MASK_ALL & ~ROAM_MASK_PICK : 0));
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

static bool is_left_out(const void *rules, const scene *model, const scene_part *part) {
    return part_is_hidden(rules, model, part);
}

roam_box parts_core(const part_rules *rules, const scene *model, const roam_box *bounds) {
    for (const scene_part *part = model->parts; part < model->parts + model->part_count; part++)
        if (part_is_hidden(rules, model, part) != ((part->flags & SCENE_PART_UNSEEN) != 0))
            return scene_find_extent(model, *bounds, is_left_out, rules).core;
    return model->core;
}

bool parts_foreground(const part_rules *rules, const scene *model, const roam_box *bounds, roam_box *foreground) {
    const double vast = FOREGROUND_SIZE * box_diagonal(*bounds);
    double near_triangles = 0, vast_triangles = 0;
    *foreground = box_around_nothing();
    for (const scene_part *part = model->parts; part < model->parts + model->part_count; part++) {
        const roam_box box = box_shared(part->bounds, *bounds);
        if (box_is_empty(box) || part_is_hidden(rules, model, part)) continue;
        if (box_diagonal(box) > vast) {
            vast_triangles += part->triangle_count;
        } else {
            near_triangles += part->triangle_count;
            *foreground = box_joined(*foreground, box);
        }
    }
    return model->points.count == 0 && vast_triangles < BACKDROP_TRIANGLES * near_triangles &&
           box_diagonal(*foreground) <= vast;
}

bool any_part_matches(const scene *model, const char *pattern) {
    for (uint32_t i = 0; i < model->part_count; i++)
        if (scene_part_matches(model, &model->parts[i], pattern)) return true;
    return false;
}
