/* What names say: finding things by them, and the roles that modellers mark with them. */
#include "scene/store.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

static bool fits(const char *name, const char *pattern) {
    if (strcasestr(name, pattern)) return *pattern != '\0';
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

bool scene_part_matches(const scene *model, const scene_part *part, const char *pattern) {
    for (int32_t node = part->node; node != SCENE_NONE; node = model->nodes[node].parent)
        if (fits(model->nodes[node].name, pattern)) return true;
    return fits(part->name, pattern);
}

/* Searches an array of structs that begin with their name. */
static int32_t find(const void *items, uint32_t count, size_t size, const char *name) {
    int32_t near = SCENE_NONE;
    for (uint32_t i = 0; i < count; i++) {
        const char *candidate = *(const char *const *)((const char *)items + i * size);
        if (strcmp(candidate, name) == 0) return (int32_t)i;
        if (near == SCENE_NONE && strcasecmp(candidate, name) == 0) near = (int32_t)i;
    }
    return near;
}

int32_t scene_find_node(const scene *model, const char *name) {
    return find(model->nodes, model->node_count, sizeof *model->nodes, name);
}

int32_t scene_find_camera(const scene *model, const char *name) {
    return find(model->cameras, model->camera_count, sizeof *model->cameras, name);
}

int32_t scene_find_clip(const scene *model, const char *name) {
    return find(model->clips, model->clip_count, sizeof *model->clips, name);
}

/* ---- Roles ---- */

static bool starts_with(const char *name, const char *start) {
    return strncasecmp(name, start, strlen(start)) == 0;
}

static bool is_word_edge(char before, char after) {
    const int left = (unsigned char)before, right = (unsigned char)after;
    return !isalpha(left) || !isalpha(right) || (islower(left) && isupper(right));
}

/* What follows the word in names such as "front_door.001" and "FrontDoor", but not "outdoor"; or NULL. */
static const char *after_word(const char *name, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = strcasestr(name, word); at; at = strcasestr(at + 1, word))
        if ((at == name || is_word_edge(at[-1], at[0])) && is_word_edge(at[length - 1], at[length])) return at + length;
    return NULL;
}

/* Allows for the number that an editor gives a copy. */
static bool ends_in_word(const char *name, const char *word) {
    const char *rest = after_word(name, word);
    return rest && rest[strspn(rest, "0123456789._- ()")] == '\0';
}

static bool names_door(const char *name) {
    if (starts_with(name, "Ifc")) return starts_with(name, "IfcDoor");
    return after_word(name, "door") && !strcasestr(name, "wall") && !strcasestr(name, "frame");
}

/* The customs of Unity, Godot and Unreal. */
static bool names_collider(const char *name) {
    return ends_in_word(name, "collider") || ends_in_word(name, "colonly") || ends_in_word(name, "convcolonly") ||
           starts_with(name, "UCX_") || starts_with(name, "UBX_");
}

static uint32_t role_in(const char *name) {
    if (starts_with(name, "IfcSpace_") || starts_with(name, "IfcSpace/") || starts_with(name, "IfcOpening"))
        return SCENE_PART_VOID;
    return (names_door(name) ? SCENE_PART_DOOR : 0) | (names_collider(name) ? SCENE_PART_COLLIDER : 0);
}

uint32_t scene_role_of(const scene *model, const scene_part *part) {
    uint32_t role = role_in(part->name);
    if (part->node == SCENE_NONE) return role;
    role |= role_in(model->nodes[part->node].name);
    /* A door's handle is part of the door, but a space's furniture is no void. A root is named for its file. */
    for (int32_t node = part->node; model->nodes[node].parent != SCENE_NONE; node = model->nodes[node].parent)
        if (names_door(model->nodes[node].name)) role |= SCENE_PART_DOOR;
    return role;
}
