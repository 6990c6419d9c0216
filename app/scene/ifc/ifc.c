/* IFC, through IfcConvert or else Assimp. Both give the same coordinates, unit and names. */
#include "files/text.h"
#include "scene/files.h"
#include "scene/gltf/gltf.h"
#include "scene/ifc/building.h"
#include "scene/ifc/converter.h"
#include "scene/store.h"
#include "scene/texture.h"
#include "scene/zip.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define GET_CONVERTER "put IfcConvert on PATH: it is part of IfcOpenShell (ifcopenshell.org)"
#define LONGEST_UNPACKED UINT32_MAX

/* ---- Through IfcConvert ---- */

typedef struct converted {
    source glb; /* first, so that the reader finds the rest */
    const step_file *file;
    double unit;
} converted;

/* The GLB is in metres, and has the file's sRGB colours where glTF has linear ones. */
static bool read_converted(source *glb, scene *model) {
    const converted *const job = (const converted *)glb;
    if (!gltf_read_scaled(glb, model, job->unit > 0 ? job->unit : 1)) return false;
    for (uint32_t i = 1; i < model->material_count; i++)
        for (int k = 0; k < 3; k++) model->materials[i].colour[k] = colour_to_linear(model->materials[i].colour[k]);
    building_name_nodes(job->file, model);
    return true;
}

static scene *load_converted(const source *from, const char *glb, const step_file *file, failure *cause) {
    converted job = {.file = file, .unit = building_unit(file)};
    failure why;
    const bool is_open = source_open(&job.glb, glb, (scene_options){.flags = from->options.flags}, &why);
    char name[PATH_MAX]; /* for messages, as the temporary file will be gone */
    snprintf(name, sizeof name, "%s, as converted", from->path);
    job.glb.path = name;
    scene *const model = is_open ? scene_read(&job.glb, read_converted) : NULL;
    source_close(&job.glb);
    if (!model) fail_with(cause, "what IfcConvert made of it cannot be read: %s", why.text);
    return model;
}

/* ---- Through Assimp, which is right only for IFC2x3 ---- */

static bool is_old(const step_file *file) {
    return strncasecmp(file->schema, "IFC2X", strlen("IFC2X")) == 0;
}

static scene *load_without_converter(source *from, const step_file *file) {
    scene *const model = import_load(from);
    if (model && (is_old(file) || model->triangle_count > 0)) {
        if (!is_old(file))
            scene_warn(model, from->path, 0, "it is %s, of which Assimp may leave parts out; " GET_CONVERTER,
                       file->schema);
        return model;
    }
    scene_free(model);
    from->failed = true;
    if (is_old(file)) {
        const failure cause = *from->why;
        fail_with(from->why, "%.800s; to read more of %s, " GET_CONVERTER, cause.text, file->schema);
    } else {
        fail_at(from->why, from->path, 0, "it is %s, which Assimp cannot read; " GET_CONVERTER, file->schema);
    }
    return NULL;
}

static scene *load_after_failure(source *from, const step_file *file, const failure *cause) {
    scene *const model = is_old(file) ? import_load(from) : NULL;
    if (model) {
        scene_warn(model, from->path, 0, "Assimp has read it, as %s", cause->text);
        return model;
    }
    from->failed = true;
    fail_at(from->why, from->path, 0, "it is %s, and %s", file->schema, cause->text);
    return NULL;
}

/* ---- Either ---- */

static scene *load_indexed(source *from, const step_file *file, const char *text, size_t length) {
    converter job = {0};
    failure cause = {""};
    const conversion result = converter_run(&job, from, text, length, &cause);
    scene *model = result == CONVERSION_DONE ? load_converted(from, job.glb, file, &cause) : NULL;
    converter_clean(&job);
    if (result == CONVERSION_STOPPED)
        source_fail(from, "%s", cause.text);
    else if (result == CONVERSION_MISSING)
        model = load_without_converter(from, file);
    else if (!model)
        model = load_after_failure(from, file, &cause);
    if (model) model->unit = building_unit(file);
    return model;
}

static char *read_text(source *from, size_t *length) {
    if (!file_has_extension(from->path, ".ifczip")) return text_read(from->path, length, from->why);
    char *const text = zip_read(from->path, ".ifc", LONGEST_UNPACKED, length);
    if (text && *length < LONGEST_UNPACKED) return text;
    source_fail(from, text ? "it unpacks to more than the limit of 4 GiB; unpack it yourself"
                           : "it is cut off or damaged, or is no ZIP archive with an .ifc file in it");
    free(text);
    return NULL;
}

scene *ifc_load(source *from) {
    size_t length = 0;
    char *const bytes = read_text(from, &length);
    if (!bytes) return NULL;
    const char *const text = text_skip_mark(bytes);
    step_file file = {0};
    scene *model = NULL;
    if (step_index(from, text, &file)) {
        if (strncasecmp(file.schema, "IFC", strlen("IFC")) == 0)
            model = load_indexed(from, &file, text, length - (size_t)(text - bytes));
        else
            source_fail(from,
                        "its FILE_SCHEMA is '%s', so it is a STEP model and not IFC; export it as STL, 3MF or glTF",
                        file.schema);
    }
    free(file.entities);
    free(bytes);
    return model;
}

bool ifc_is_recognised(const source *from) {
    if (file_has_extension(from->path, ".ifc") || file_has_extension(from->path, ".ifczip")) return true;
    const char *const head = text_skip_mark(from->at);
    const char *const schema =
        strncmp(head, "ISO-10303-21", strlen("ISO-10303-21")) ? NULL : strstr(head, "FILE_SCHEMA");
    return schema && strncasecmp(strchrnul(schema, '\''), "'IFC", strlen("'IFC")) == 0;
}
