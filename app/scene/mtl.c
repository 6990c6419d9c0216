#include "scene/mtl.h"

#include "scene/array.h"
#include "scene/files.h"
#include "scene/store.h"
#include "scene/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct mtl_entry {
    const char *name, *path, *texture;
    uint32_t order;
    scene_material material;
    bool has_dissolve, has_emission_map;
    mtl_mapping mapping; /* its material is 0 until it is used */
} mtl_entry;

/* Returns how many there were. */
static int take_numbers(const char **at, double *values, int most) {
    int count = 0;
    while (count < most && word_number(at, &values[count])) count++;
    return count;
}

/* One number is a grey. */
static bool read_colour(const char *at, float *colour) {
    double values[3];
    const int count = take_numbers(&at, values, 3);
    if (count != 1 && count != 3) return word_take(&at, "spectral") || word_take(&at, "xyz");
    for (int i = 0; i < 3; i++) colour[i] = colour_to_linear(values[count == 3 ? i : 0]);
    return true;
}

/* `d` is the standard's; `Tr` is its opposite, and counts only without it. */
static bool read_opacity(const char *at, mtl_entry *entry, bool is_dissolve) {
    double value = 0;
    word_take(&at, "-halo");
    if (!word_number(&at, &value)) return false;
    value = fmin(fmax(value, 0), 1);
    if (is_dissolve || !entry->has_dissolve) entry->material.colour[3] = (float)(is_dissolve ? value : 1 - value);
    entry->has_dissolve |= is_dissolve;
    return true;
}

static bool take_map_option(const char **at, mtl_entry *entry) {
    static const char *const with_a_word[] = {"-blendu", "-blendv",  "-bm",     "-boost",
                                              "-cc",     "-imfchan", "-texres", "-type"};
    double values[3] = {0, 0, 0};
    if (word_take(at, "-s")) {
        values[0] = values[1] = 1;
        take_numbers(at, values, 3);
        memcpy(entry->mapping.scale, values, sizeof entry->mapping.scale);
    } else if (word_take(at, "-o")) {
        take_numbers(at, values, 3);
        memcpy(entry->mapping.offset, values, sizeof entry->mapping.offset);
    } else if (word_take(at, "-t") || word_take(at, "-mm")) {
        take_numbers(at, values, 3);
    } else if (word_take(at, "-clamp")) {
        if (word_take(at, "on")) entry->material.sampler.wrap[0] = entry->material.sampler.wrap[1] = SCENE_CLAMP;
        word_take(at, "off");
    } else {
        size_t i = 0;
        while (i < sizeof with_a_word / sizeof *with_a_word && !word_take(at, with_a_word[i])) i++;
        if (i == sizeof with_a_word / sizeof *with_a_word) return false;
        *at = word_skip_blanks(*at);
        *at += word_length(*at);
    }
    return true;
}

/* Of any kind, drawn or not. */
static void note_map(scene *model, const char *path, const char *at) {
    static const char *const others[] = {"bump", "norm", "disp", "decal", "refl"};
    bool is_map = strncasecmp(at, "map_", strlen("map_")) == 0;
    if (is_map) at += word_length(at);
    for (size_t i = 0; i < sizeof others / sizeof *others && !is_map; i++) is_map = word_take(&at, others[i]);
    if (!is_map) return;
    for (mtl_entry unused = {0}; take_map_option(&at, &unused);) continue;
    scene_has_room(model, file_note_named(path, word_skip_blanks(at)));
}

static bool read_property(scene *model, mtl_entry *entry, const char *at) {
    if (word_take(&at, "kd")) return read_colour(at, entry->material.colour);
    if (word_take(&at, "ke")) return read_colour(at, entry->material.emission);
    if (word_take(&at, "d")) return read_opacity(at, entry, true);
    if (word_take(&at, "tr")) return read_opacity(at, entry, false);
    if (word_take(&at, "map_ke"))
        entry->has_emission_map = word_follows(&at);
    else if (word_take(&at, "map_kd")) {
        while (take_map_option(&at, entry)) continue;
        entry->texture = scene_keep_name(model, at);
    }
    return true;
}

static void begin_entry(mtl_library *library, const char *name, const char *path) {
    scene *model = library->cache.model;
    if (!scene_has_room(model, ARRAY_ROOM(library->entries, library->count))) return;
    library->entries[library->count] = (mtl_entry){.name = scene_keep_name(model, name),
                                                   .path = path,
                                                   .texture = "",
                                                   .order = library->count,
                                                   .material = model->materials[0],
                                                   .mapping.scale = {1, 1}};
    library->count++;
    library->is_sorted = false;
}

static void read_library(mtl_library *library, source *from) {
    scene *model = library->cache.model;
    const char *path = scene_keep_name(model, from->path);
    const uint32_t first = library->count;
    if (scene_has_room(model, ARRAY_ROOM(library->paths, library->path_count)))
        library->paths[library->path_count++] = path;
    from->joins_lines = true;
    source_begin_text(from);
    for (char *line; (line = source_line(from));) {
        word_cut_comment(line);
        note_map(model, path, line);
        const char *at = line;
        if (word_take(&at, "newmtl"))
            begin_entry(library, word_skip_blanks(at), path);
        else if (library->count > first && !read_property(model, &library->entries[library->count - 1], at))
            scene_warn(model, path, from->line, "cannot read the numbers in '%.60s'", line);
    }
}

/* Returns whether there is such a file. */
static bool read_file(mtl_library *library, const source *obj, const char *name) {
    char *path = file_find(obj->path, name);
    if (!path) return false;
    bool is_known = false;
    for (uint32_t i = 0; i < library->path_count; i++) is_known |= strcmp(library->paths[i], path) == 0;
    if (!is_known) {
        source from;
        failure why;
        if (source_open(&from, path, (scene_options){0}, &why)) read_library(library, &from);
        if (from.failed) scene_warn(library->cache.model, obj->path, obj->line, "%s", why.text);
        library->is_partial |= from.failed;
        source_close(&from);
    }
    free(path);
    return true;
}

static void warn_missing(mtl_library *library, const source *obj, const char *name) {
    scene_warn(library->cache.model, obj->path, obj->line, "cannot find the material file '%s'", name);
    library->is_partial = true;
}

/* The line is one name with spaces in it, or several names that each end in ".mtl". */
void mtl_read_named(mtl_library *library, const source *obj, const char *names) {
    if (!*names || read_file(library, obj, names)) return;
    while (*names) {
        const char *end = strcasestr(names, ".mtl");
        while (end && !word_is_blank(end[4])) end = strcasestr(end + 4, ".mtl");
        const size_t length = end ? (size_t)(end + 4 - names) : strlen(names);
        char *name = strndup(names, length);
        if (scene_has_room(library->cache.model, name != NULL) && name && !read_file(library, obj, name))
            warn_missing(library, obj, name);
        free(name);
        names = word_skip_blanks(names + length);
    }
}

static int by_name(const void *a, const void *b) {
    const mtl_entry *left = a, *right = b;
    const int order = strcasecmp(left->name, right->name);
    return order ? order : (left->order > right->order) - (left->order < right->order);
}

/* The first entry with exactly that name, or else the first with it in another case. */
static mtl_entry *find_entry(mtl_library *library, const char *name) {
    if (library->count == 0) return NULL;
    if (!library->is_sorted) qsort(library->entries, library->count, sizeof *library->entries, by_name);
    library->is_sorted = true;
    uint32_t low = 0;
    for (uint32_t high = library->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (strcasecmp(library->entries[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t i = low;
    for (; i < library->count && strcasecmp(library->entries[i].name, name) == 0; i++)
        if (strcmp(library->entries[i].name, name) == 0) return &library->entries[i];
    return i > low ? &library->entries[low] : NULL;
}

mtl_mapping mtl_use(mtl_library *library, const char *name) {
    mtl_entry *entry = find_entry(library, name);
    if (!entry) return (mtl_mapping){.scale = {1, 1}};
    if (entry->mapping.material == 0) {
        texture_cache *cache = &library->cache;
        /* With a map, which is not drawn, the emission is only a factor. */
        if (entry->has_emission_map) memset(entry->material.emission, 0, sizeof entry->material.emission);
        texture_assign(cache, &entry->material,
                       *entry->texture ? texture_from_file(cache, entry->path, entry->texture) : SCENE_NONE);
        entry->mapping.material = scene_add_material(cache->model, entry->material);
    }
    return entry->mapping;
}

void mtl_free(mtl_library *library) {
    texture_cache_free(&library->cache);
    free(library->entries);
    free(library->paths);
}
