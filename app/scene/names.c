/* What names say: finding things by them, and the roles that modellers mark with them. */
#include "scene/store.h"
#include "scene/words.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_IFC_NAME = 512 };

static bool starts_with(const char *name, const char *start) {
    return strncasecmp(name, start, strlen(start)) == 0;
}

static const char *without_spaces(const char *text, char room[LONGEST_IFC_NAME]) {
    size_t length = 0;
    for (; *text && length + 1 < LONGEST_IFC_NAME; text++)
        if (*text != ' ') room[length++] = *text;
    room[length] = '\0';
    return room;
}

static bool fits(const char *name, const char *pattern) {
    char name_room[LONGEST_IFC_NAME], pattern_room[LONGEST_IFC_NAME];
    /* Assimp drops the spaces from IFC's names, and IfcConvert does not. */
    if (starts_with(name, "Ifc")) {
        name = without_spaces(name, name_room);
        pattern = without_spaces(pattern, pattern_room);
    }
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

typedef struct word {
    const char *at;
    size_t length;
} word;

/* Moves on to the next run of letters, in names such as "front_door.001" and "FrontDoor". False at the end. */
static bool next_word(word *w) {
    w->at += w->length;
    while (*w->at && !isalpha((unsigned char)*w->at)) w->at++;
    const unsigned char *const letters = (const unsigned char *)w->at;
    size_t length = *letters != '\0';
    while (length > 0 && isalpha(letters[length]) && !(islower(letters[length - 1]) && isupper(letters[length])))
        length++;
    w->length = length;
    return length > 0;
}

static bool is_among(word w, const char *list) {
    return word_is_listed(w.at, w.length, list);
}

#define NEGATIONS "no non not without "

typedef enum thing { THING_UNKNOWN, THING_DOOR, THING_FRAME, THING_STRUCTURE } thing;

static thing thing_called(word w) {
    static const char structures[] =
        "floor floors flooring ground terrain slab ceiling roof wall walls stair stairs staircase stairway step steps "
        "ramp landing platform deck porch balcony bridge path road pavement sidewalk walkway carpet rug mat tile tiles "
        "column pillar fence railing building house ";
    if (is_among(w, "door ")) return THING_DOOR;
    if (is_among(w, "frame frames ")) return THING_FRAME;
    return is_among(w, structures) ? THING_STRUCTURE : THING_UNKNOWN;
}

/* A name's last noun says what it is, as in "Door_Hall_Floor" and "Ground_Floor_Door", but what follows a preposition
 * only says where: "Steps_to_Door". A "Wall_Door" or a "Frame_Door" is the piece that has the opening. */
static thing thing_named(const char *name) {
    if (starts_with(name, "Ifc")) return starts_with(name, "IfcDoor") ? THING_DOOR : THING_UNKNOWN;
    thing found = THING_UNKNOWN;
    for (word w = {name, 0}; next_word(&w);) {
        if (is_among(w, NEGATIONS "with near by beside behind under below above over around ")) break;
        if (found != THING_UNKNOWN && is_among(w, "to at in on of for from ")) break;
        const thing called = thing_called(w);
        if (called == THING_FRAME || is_among(w, "wall walls ")) return called;
        if (called != THING_UNKNOWN) found = called;
    }
    return found;
}

/* The customs of Unity, Godot and Unreal. The number that an editor gives a copy is no word. */
static bool names_collider(const char *name) {
    word last = {"", 0}, before = last;
    for (word w = {name, 0}; next_word(&w); last = w) before = last;
    return (is_among(last, "collider colonly convcolonly ") && !is_among(before, NEGATIONS "with ")) ||
           starts_with(name, "UCX_") || starts_with(name, "UBX_");
}

static uint32_t unseen_role(const char *name) {
    static const char *const voids[] = {
        "IfcSpace_", "IfcSpace/", "IfcOpening", "IfcSpatialZone_", "IfcExternalSpatialElement_", "IfcVirtualElement_"};
    for (size_t i = 0; i < sizeof voids / sizeof *voids; i++)
        if (starts_with(name, voids[i])) return SCENE_PART_VOID;
    return names_collider(name) ? SCENE_PART_COLLIDER : 0;
}

/* A door's handle and frame are part of the door, but a floor is not, whatever it hangs from. */
static bool is_door(const char *name, bool hangs_from_door) {
    const thing named = thing_named(name);
    return named == THING_DOOR || (hangs_from_door && named != THING_STRUCTURE);
}

void scene_mark_roles(scene *model) {
    bool *const doors = calloc(model->node_count + 1, sizeof *doors);
    if (!scene_has_room(model, doors != NULL) || !doors) {
        free(doors);
        return;
    }
    /* A root is named for its file. */
    for (uint32_t i = 0; i < model->node_count; i++) {
        const int32_t parent = model->nodes[i].parent;
        doors[i] = parent != SCENE_NONE && is_door(model->nodes[i].name, doors[parent]);
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        scene_part *const part = &model->parts[i];
        const bool has_node = part->node != SCENE_NONE;
        const char *const node_name = has_node ? model->nodes[part->node].name : "";
        if ((has_node && doors[part->node]) || is_door(part->name, is_door(node_name, false)))
            part->flags |= SCENE_PART_DOOR;
        part->flags |= unseen_role(part->name) | unseen_role(node_name);
    }
    free(doors);
}
