/* Reading nerfstudio's two files: a data set's transforms.json, and a film's camera_path.json. */
#include "formats/album.h"
#include "formats/json.h"

#define NERF_SIDE 800.0 /* pixels: the size of the first NeRF data sets, whose files state none */
#define NERF_FPS 30.0

/* The numbers that may stand at the top or in a frame, in the order of the names below. */
enum { NERF_W, NERF_H, NERF_FX, NERF_FY, NERF_CX, NERF_CY, NERF_ANGLE_X, NERF_ANGLE_Y };
enum { NERF_FOV = 8, NERF_RENDER_W, NERF_RENDER_H, NERF_SECONDS, NERF_RATE, NERF_DISTORTION, NERF_NUMBERS = 19 };

static const char nerf_names[NERF_NUMBERS][16] = {"w",
                                                  "h",
                                                  "fl_x",
                                                  "fl_y",
                                                  "cx",
                                                  "cy",
                                                  "camera_angle_x",
                                                  "camera_angle_y",
                                                  "fov",
                                                  "render_width",
                                                  "render_height",
                                                  "seconds",
                                                  "fps",
                                                  "k1",
                                                  "k2",
                                                  "k3",
                                                  "k4",
                                                  "p1",
                                                  "p2"};

typedef struct nerf_numbers {
    double of[NERF_NUMBERS];
    bool has[NERF_NUMBERS];
} nerf_numbers;

typedef struct nerf_reader {
    rm_album album;
    nerf_numbers top;
    bool is_film, is_distorted, lacks_size;
} nerf_reader;

static double read_nerf_number(rm_json *json, const char *name) {
    const double value = rm_json_number(json, name);
    if (!rm_is_sane(value)) rm_json_fail(json, "%s is beyond the limit of 1e30", name);
    return value;
}

/* Reads a member that tells of the lens or the clock, and skips any other. */
static void read_nerf_member(nerf_reader *reader, rm_json *json, rm_span name, nerf_numbers *numbers) {
    const char first = rm_json_peek(json);
    if (first == '"' && rm_choice_index("camera_model|camera_type", name) >= 0) {
        const char *const pinholes = "perspective|PINHOLE|SIMPLE_PINHOLE|OPENCV|FULL_OPENCV|RADIAL|SIMPLE_RADIAL";
        reader->is_distorted |= rm_choice_index(pinholes, rm_json_string(json, "the camera's model")) < 0;
        return;
    }
    for (int i = 0; i < NERF_NUMBERS && first != 'n'; i++) {
        if (!rm_span_is(name, nerf_names[i])) continue;
        numbers->of[i] = read_nerf_number(json, nerf_names[i]);
        numbers->has[i] = true;
        reader->is_distorted |= i >= NERF_DISTORTION && numbers->of[i] != 0;
        return;
    }
    rm_json_skip(json);
}

/* Three rows or four, each in a list of its own or all in one. */
static void read_nerf_matrix(rm_json *json, roam_pose *pose) {
    double m[16] = {[15] = 1};
    size_t count = 0;
    rm_json_open(json, '[', "the matrix");
    while (rm_json_item(json)) {
        const bool is_row = rm_json_peek(json) == '[';
        if (is_row) rm_json_open(json, '[', "");
        for (bool has_more = !is_row || rm_json_item(json); has_more; has_more = is_row && rm_json_item(json))
            m[count++ % 16] = read_nerf_number(json, "an element of the matrix");
        if (is_row && count % 4 != 0) rm_json_fail(json, "a row of %s does not have 4 numbers", "the matrix");
    }
    if (count != 16 && count != RM_MATRIX_NUMBERS) rm_json_fail(json, "%s is not 4 x 4", "the matrix");
    if (fabs(m[12]) + fabs(m[13]) + fabs(m[14]) > 1e-4)
        rm_json_fail(json, "the last row of %s is not 0 0 0 1; is it written column by column?", "the matrix");
    const char *const fault = json->status == 0 ? rm_pose_of_rows(m, pose) : NULL;
    if (fault) rm_json_fail(json, "%s", fault);
}

/* ---- Lenses ---- */

static double nerf_number_or(const nerf_numbers *numbers, int index, double otherwise) {
    return numbers->has[index] ? numbers->of[index] : otherwise;
}

/* 0, which no lens may have, unless the angle is between 0 and pi. */
static double focal_length_for(double side, double angle) {
    return angle > 0 && angle < ROAM_PI ? side / (2 * tan(angle / 2)) : 0;
}

static void calibrate_film_frame(rm_json *json, const nerf_numbers *numbers, rm_photo *photo) {
    if (!numbers->has[NERF_FOV]) return;
    const double fov = numbers->of[NERF_FOV], w = numbers->of[NERF_RENDER_W], h = numbers->of[NERF_RENDER_H];
    if (fov <= 0 || fov >= 180) rm_json_fail(json, "%s is not between 0 and 180 degrees", "fov");
    const double f = focal_length_for(h, roam_radians(fov));
    const bool has_size = numbers->has[NERF_RENDER_W] && numbers->has[NERF_RENDER_H];
    if (has_size && !rm_calibrate_photo(photo, (rm_pinhole){w, h, f, f, w / 2, h / 2}, RM_LENS_HOLDS_HEIGHT))
        rm_json_fail(json, "%s", RM_INVALID_LENS);
    photo->fov = fov;
}

static void calibrate_nerf_frame(nerf_reader *reader, rm_json *json, const nerf_numbers *numbers, rm_photo *photo) {
    const bool *const has = numbers->has;
    const bool has_size = has[NERF_W] && has[NERF_H];
    if (!has[NERF_FX] && !has[NERF_ANGLE_X]) {
        if (has[NERF_FY] || has[NERF_ANGLE_Y]) rm_json_fail(json, "a frame's lens has no %s", "fl_x");
        return;
    }

    /* Without a size, a centre in pixels is the best sign of it. */
    const double w = has_size ? numbers->of[NERF_W] : round(2 * nerf_number_or(numbers, NERF_CX, NERF_SIDE / 2));
    const double h = has_size ? numbers->of[NERF_H] : round(2 * nerf_number_or(numbers, NERF_CY, NERF_SIDE / 2));
    const double fx = nerf_number_or(numbers, NERF_FX, focal_length_for(w, numbers->of[NERF_ANGLE_X]));
    const double fy = has_size && has[NERF_ANGLE_Y] ? focal_length_for(h, numbers->of[NERF_ANGLE_Y]) : fx;
    const rm_pinhole pinhole = {w,
                                h,
                                fx,
                                nerf_number_or(numbers, NERF_FY, fy),
                                nerf_number_or(numbers, NERF_CX, w / 2),
                                nerf_number_or(numbers, NERF_CY, h / 2)};
    reader->lacks_size |= !has_size;
    if (!rm_calibrate_photo(photo, pinhole, has_size || has[NERF_FX] ? RM_LENS_STRETCHES : RM_LENS_HOLDS_WIDTH))
        rm_json_fail(json, "%s", RM_INVALID_LENS);
}

/* ---- The file ---- */

static void read_nerf_frame(nerf_reader *reader, rm_json *json) {
    const char *const matrix_name = reader->is_film ? "camera_to_world" : "transform_matrix";
    rm_json_open(json, '{', "a frame");
    rm_photo photo = {.line = json->line};
    nerf_numbers numbers = reader->top;
    bool has_pose = false;
    for (rm_span name; rm_json_member(json, &name);) {
        has_pose |= rm_span_is(name, matrix_name);
        if (rm_span_is(name, matrix_name))
            read_nerf_matrix(json, &photo.pose);
        else if (!reader->is_film && rm_span_is(name, "file_path"))
            photo.name = rm_json_string(json, "file_path");
        else
            read_nerf_member(reader, json, name, &numbers);
    }
    if (!has_pose) rm_json_fail(json, "a frame has no %s", matrix_name);
    if (reader->is_film)
        calibrate_film_frame(json, &numbers, &photo);
    else
        calibrate_nerf_frame(reader, json, &numbers, &photo);
    if (json->status == 0) json->status = rm_album_add(&reader->album, &photo, json->problem);
}

/* The lens may come after the frames, so this reads all else, and leaves `json` where they start. */
static void find_nerf_frames(nerf_reader *reader, rm_json *json) {
    rm_json frames = {0};
    rm_json_open(json, '{', "the file");
    for (rm_span name; rm_json_member(json, &name);) {
        if (rm_choice_index("frames|camera_path", name) >= 0 && rm_json_peek(json) == '[') {
            frames = *json;
            reader->is_film = rm_span_is(name, "camera_path");
        }
        read_nerf_member(reader, json, name, &reader->top);
    }
    rm_json_end(json);
    if (json->status == 0 && frames.line > 0)
        *json = frames;
    else if (json->status == 0)
        json->status = rm_fail(json->problem, ROAM_ERROR_TEXT, 0,
                               "it is JSON, but has neither nerfstudio's 'frames' nor its 'camera_path'");
}

static int32_t nerf_album_to_draft(nerf_reader *reader, roam_path *draft, roam_problem *problem) {
    const double count = reader->album.count;
    const double by_rate = count / fmax(nerf_number_or(&reader->top, NERF_RATE, NERF_FPS), 0);
    const double seconds = reader->is_film ? nerf_number_or(&reader->top, NERF_SECONDS, by_rate) : count;
    if (count == 0) return rm_fail(problem, ROAM_ERROR_TEXT, 0, "its list of frames is empty");
    if (seconds < 1e-30 || !rm_is_sane(seconds))
        return rm_fail(problem, ROAM_ERROR_TEXT, 0, "its 'seconds', or its 'fps', is not above 0");
    const int32_t status = rm_album_sort(&reader->album, problem);
    return status < 0 ? status : rm_album_to_draft(&reader->album, seconds, draft, problem);
}

int32_t rm_read_nerfstudio(roam_path *draft, rm_span text, roam_problem *problem) {
    nerf_reader reader = {.album.allocator = &draft->allocator};
    rm_take_prefix(&text, "\xef\xbb\xbf");
    rm_json json = {.rest = text.length > 0 ? text : rm_span_of(""), .problem = problem, .line = 1};
    find_nerf_frames(&reader, &json);
    rm_json_open(&json, '[', "the frames");
    while (rm_json_item(&json)) read_nerf_frame(&reader, &json);
    const int32_t status = json.status < 0 ? json.status : nerf_album_to_draft(&reader, draft, problem);
    rm_album_release(&reader.album);
    if (status < 0) return status;
    if (reader.is_distorted) rm_remark(problem, RM_DISTORTED);
    if (!reader.lacks_size) return 0;
    char remark[80];
    const rm_pinhole first = rm_pinhole_of_key(draft, 0);
    rm_text words = rm_text_in(remark, sizeof remark);
    rm_print(&words, "it has no 'w' and 'h', so its pictures are taken to be %gx%g", first.width, first.height);
    rm_remark(problem, remark);
    return 0;
}
