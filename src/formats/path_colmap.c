/* COLMAP's text model. images.txt has each pose, from the world to the camera, and cameras.txt has the lenses. */
#include "base/number.h"
#include "formats/album.h"

#include <string.h>

enum { IMAGE_NUMBERS = 9, CAMERA_ID_PLACE = 8, FIRST_LENS_PLACE = 4 };

typedef struct colmap_model {
    char name[28];
    int32_t focal_lengths, parameters; /* the centre follows the focal lengths, and the rest is distortion */
} colmap_model;

static const colmap_model *colmap_model_named(rm_span name) {
    static const colmap_model models[] = {{"SIMPLE_PINHOLE", 1, 3},
                                          {"PINHOLE", 2, 4},
                                          {"SIMPLE_RADIAL", 1, 4},
                                          {"RADIAL", 1, 5},
                                          {"OPENCV", 2, 8},
                                          {"FULL_OPENCV", 2, 12},
                                          {"FOV", 2, 5},
                                          {"OPENCV_FISHEYE", 2, 8},
                                          {"SIMPLE_RADIAL_FISHEYE", 1, 4},
                                          {"RADIAL_FISHEYE", 1, 5},
                                          {"THIN_PRISM_FISHEYE", 2, 12},
                                          {"RAD_TAN_THIN_PRISM_FISHEYE", 2, 16}};
    for (size_t i = 0; i < sizeof models / sizeof *models; i++)
        if (rm_span_is(name, models[i].name)) return &models[i];
    return NULL;
}

typedef struct colmap_reader {
    rm_rows rows;
    rm_album cameras, images; /* a camera's name is its id */
    bool has_cameras, is_distorted;
    bool points_may_follow;
    double promised; /* the count in the header of the file being read, if there is a promise_line */
    int64_t promise_line;
} colmap_reader;

/* ---- Rows ---- */

/* A name may hold anything, so a row that starts with numbers between blanks, as COLMAP writes it, ends in its name. */
static void keep_image_name_whole(rm_span line, rm_fields *row) {
    rm_span words[IMAGE_NUMBERS];
    for (int i = 0; i < IMAGE_NUMBERS; i++) {
        double value;
        words[i] = rm_take_word(&line);
        if (!rm_read_number(words[i], &value)) return;
    }
    memcpy(row->at, words, sizeof words);
    row->at[IMAGE_NUMBERS] = rm_trimmed(line);
    row->count = IMAGE_NUMBERS + (row->at[IMAGE_NUMBERS].length > 0);
    row->total = (size_t)row->count;
}

int32_t rm_colmap_format_of(const rm_rows *rows) {
    if (rm_span_holds(rows->text, "CAMERA_ID") && rm_span_holds(rows->text, "MODEL")) return ROAM_FORMAT_COLMAP_CAMERAS;
    if (rm_span_holds(rows->text, "IMAGE_ID") && rm_span_holds(rows->text, "QW")) return ROAM_FORMAT_COLMAP;
    if (rows->row.is_comment) return -1;
    rm_fields row = rows->row;
    if (row.count > FIRST_LENS_PLACE && rm_leading_numbers(&row) == 1 && colmap_model_named(row.at[1]))
        return ROAM_FORMAT_COLMAP_CAMERAS;
    if (rm_leading_numbers(&row) == RM_MATRIX_NUMBERS) return -1;
    keep_image_name_whole(rows->text, &row);
    if (row.count != IMAGE_NUMBERS + 1 || rm_leading_numbers(&row) != IMAGE_NUMBERS) return -1;
    return rm_leading_numbers(&rows->row) < rows->row.count ? ROAM_FORMAT_COLMAP : -1;
}

static bool is_whole_cell(rm_span cell) {
    rm_take_prefix(&cell, "-");
    size_t digits = 0;
    while (digits < cell.length && cell.start[digits] >= '0' && cell.start[digits] <= '9') digits++;
    return digits > 0 && digits == cell.length;
}

/* Whether it has triples of X, Y and a point's id. An image with no points has an empty row, but editors add and drop
 * those, so the rows' places do not tell. */
static bool is_row_of_points(const rm_fields *row) {
    for (int32_t i = 2; i < row->count && i < RM_MOST_FIELDS; i += 3)
        if (!is_whole_cell(row->at[i])) return false;
    return row->total % 3 == 0 &&
           (row->count <= IMAGE_NUMBERS || row->count > RM_MOST_FIELDS || rm_leading_numbers(row) == row->count);
}

/* As in "# Number of images: 5, mean observations...". */
static void note_colmap_promise(colmap_reader *reader) {
    rm_span rest = reader->rows.text;
    if (!rm_span_holds(rm_take_until(&rest, ':'), "Number of")) return;
    while (rest.length > 0 && strchr(" \t,;|\"", *rest.start)) rest.start++, rest.length--;
    rm_span count = {rest.start, 0};
    while (count.length < rest.length && rest.start[count.length] >= '0' && rest.start[count.length] <= '9')
        count.length++;
    if (reader->promise_line == 0 && rm_read_number(count, &reader->promised)) reader->promise_line = reader->rows.line;
}

static int32_t read_colmap_camera(colmap_reader *reader) {
    rm_rows *const rows = &reader->rows;
    if (rows->row.count < FIRST_LENS_PLACE) return rm_refuse_width(rows, FIRST_LENS_PLACE, " and a lens's parameters");
    const colmap_model *const model = colmap_model_named(rows->row.at[1]);
    if (!model) return rm_refuse_cell(rows, 1, "MODEL", "is not a camera model that roam knows");
    if (rows->row.count != FIRST_LENS_PLACE + model->parameters)
        return rm_refuse_width(rows, FIRST_LENS_PLACE + model->parameters, " for this model");
    double v[FIRST_LENS_PLACE + 16] = {0};
    const int32_t centre = FIRST_LENS_PLACE + model->focal_lengths;
    for (int32_t i = 2; i < rows->row.count; i++) {
        if (rm_read_cell(rows, i, i == 2 ? "WIDTH" : i == 3 ? "HEIGHT" : "PARAMS", &v[i]) < 0) return ROAM_ERROR_TEXT;
        reader->is_distorted |= i > centre + 1 && v[i] != 0;
    }
    reader->is_distorted |= rm_span_holds(rows->row.at[1], "FISHEYE");
    rm_photo camera = {.name = rows->row.at[0], .line = rows->line};
    const rm_pinhole pinhole = {v[2], v[3], v[FIRST_LENS_PLACE], v[centre - 1], v[centre], v[centre + 1]};
    if (!rm_calibrate_photo(&camera, pinhole, RM_LENS_STRETCHES))
        return rm_fail(rows->problem, ROAM_ERROR_TEXT, rows->line, RM_INVALID_LENS);
    return rm_album_add(&reader->cameras, &camera, rows->problem);
}

static int32_t read_colmap_image(colmap_reader *reader) {
    static const char names[IMAGE_NUMBERS][10] = {"IMAGE_ID", "QW", "QX", "QY", "QZ", "TX", "TY", "TZ", "CAMERA_ID"};
    rm_rows *const rows = &reader->rows;
    if (rows->row.count == IMAGE_NUMBERS) keep_image_name_whole(rows->text, &rows->row); /* it may start with a # */
    const bool is_points = reader->points_may_follow && is_row_of_points(&rows->row);
    reader->points_may_follow = !is_points;
    if (is_points) return 0;
    if (rows->row.count > IMAGE_NUMBERS + 1 && rm_leading_numbers(&rows->row) > IMAGE_NUMBERS + 1)
        return rm_fail(rows->problem, ROAM_ERROR_TEXT, rows->line, "expected an image, or its points in threes%s",
                       rows->ends_file ? "; is the file cut off?" : "");
    keep_image_name_whole(rows->text, &rows->row);
    if (rows->row.count <= IMAGE_NUMBERS)
        return rm_refuse_width(rows, IMAGE_NUMBERS + 1, " (an image's pose and name)");
    double v[IMAGE_NUMBERS];
    for (int32_t i = 0; i < IMAGE_NUMBERS; i++)
        if (rm_read_cell(rows, i, names[i], &v[i]) < 0) return ROAM_ERROR_TEXT;
    const rm_photo *const camera =
        reader->has_cameras ? rm_album_find(&reader->cameras, rows->row.at[CAMERA_ID_PLACE]) : NULL;
    if (reader->has_cameras && !camera)
        return rm_refuse_cell(rows, CAMERA_ID_PLACE, "CAMERA_ID", "is not in cameras.txt");
    rm_photo image = camera ? *camera : (rm_photo){0};
    const roam_quat to_world = roam_inverse((roam_quat){v[2], v[3], v[4], v[1]});
    image.name = rows->row.at[IMAGE_NUMBERS];
    image.line = rows->line;
    image.pose = (roam_pose){roam_rotate(roam_normalised(to_world), roam_vec(0 - v[5], 0 - v[6], 0 - v[7])),
                             rm_from_tum(to_world)};
    return rm_album_add(&reader->images, &image, rows->problem);
}

/* ---- Files ---- */

static int32_t read_colmap_file(colmap_reader *reader, rm_span text, rm_album *album, roam_problem *problem) {
    rm_rows *const rows = &reader->rows;
    const bool is_cameras = album == &reader->cameras;
    *rows = (rm_rows){.rest = text, .problem = problem};
    reader->promise_line = 0;
    int32_t status = 0;
    while (status >= 0 && (status = rm_next_row(rows)) > 0) {
        const bool is_title = album->count == 0 && !is_whole_cell(rows->row.at[0]) && rm_is_title_row(rows);
        if (rows->row.is_comment || is_title)
            note_colmap_promise(reader);
        else
            status = is_cameras ? read_colmap_camera(reader) : read_colmap_image(reader);
    }
    if (status < 0) return status;
    const char *const noun = is_cameras ? "cameras" : "images";
    if (reader->promise_line > 0 && reader->promised != album->count)
        return rm_fail(problem, ROAM_ERROR_TEXT, reader->promise_line,
                       "the header counts %g %s, but there are %d; if the file is not cut off, delete this line",
                       reader->promised, noun, (int)album->count);
    return album->count > 0 ? rm_album_sort(album, problem)
                            : rm_fail(problem, ROAM_ERROR_TEXT, 0, "it has no %s", noun);
}

/* A problem's line is one of images.txt, so a fault here gives its place in its cause. */
static int32_t read_colmap_cameras(colmap_reader *reader, rm_span text, roam_problem *problem) {
    roam_problem fault;
    int32_t status = read_colmap_file(reader, text, &reader->cameras, &fault);
    const rm_photo *const repeat = status == 0 ? rm_album_repeat(&reader->cameras) : NULL;
    if (repeat) status = rm_fail(&fault, ROAM_ERROR_TEXT, repeat->line, "two cameras have the id %w", repeat->name);
    if (status == 0) return 0;
    if (fault.line == 0) return rm_fail(problem, status, 0, "cameras.txt: %s", fault.cause);
    return rm_fail(problem, status, 0, "cameras.txt:%g: %s", (double)fault.line, fault.cause);
}

int32_t rm_read_colmap(roam_path *draft, rm_span images, const rm_span *cameras, roam_problem *problem) {
    colmap_reader reader = {
        .cameras.allocator = &draft->allocator, .images.allocator = &draft->allocator, .has_cameras = cameras != NULL};
    int32_t status = cameras ? read_colmap_cameras(&reader, *cameras, problem) : 0;
    if (status == 0) status = read_colmap_file(&reader, images, &reader.images, problem);
    if (status == 0) status = rm_album_to_draft(&reader.images, reader.images.count, draft, problem);
    if (status == 0 && reader.is_distorted) rm_remark(problem, RM_DISTORTED);
    rm_album_release(&reader.cameras);
    rm_album_release(&reader.images);
    return status;
}

/* ---- Writing. Keys in a row that have the same lens share a camera ---- */

static bool starts_colmap_camera(const roam_path *path, int32_t index) {
    return index == 0 || !rm_is_same_pinhole(rm_pinhole_of_key(path, index), rm_pinhole_of_key(path, index - 1));
}

int32_t rm_write_colmap_cameras(const roam_path *path, const rm_sink *sink) {
    if (!rm_fits_album(path)) return ROAM_ERROR_VALUE;
    int count = 0;
    for (int32_t i = 0; i < path->count; i++) count += starts_colmap_camera(path, i);
    rm_emit(sink, "# CAMERA_ID, MODEL, WIDTH, HEIGHT, PARAMS[]\n# Number of cameras: %d\n", count);
    for (int32_t i = 0, id = 0; i < path->count; i++) {
        const rm_pinhole lens = rm_pinhole_of_key(path, i);
        if (starts_colmap_camera(path, i))
            rm_emit(sink, "%d PINHOLE %g %g %g %g %g %g\n", (int)++id, lens.width, lens.height, lens.fx, lens.fy,
                    lens.cx, lens.cy);
    }
    return 0;
}

int32_t rm_write_colmap_images(const roam_path *path, const rm_sink *sink) {
    if (!rm_fits_album(path)) return ROAM_ERROR_VALUE;
    rm_emit(sink,
            "# IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME\n# POINTS2D[] as (X, Y, POINT3D_ID)\n"
            "# Number of images: %d\n",
            (int)path->count);
    for (int32_t i = 0, camera = 0; i < path->count; i++) {
        const roam_pose pose = path->keys[i].pose;
        const roam_quat q = roam_inverse(rm_to_tum(pose.orientation));
        const roam_vec3 t = roam_rotate(q, roam_scaled(pose.position, -1));
        camera += starts_colmap_camera(path, i);
        rm_emit_numbers(sink, (const double[]){i + 1, q.w, q.x, q.y, q.z, t.x, t.y, t.z, camera}, IMAGE_NUMBERS, " ");
        rm_emit(sink, " ");
        rm_emit_photo_name(sink, i, path->count);
        rm_emit(sink, "\n\n");
    }
    return 0;
}
