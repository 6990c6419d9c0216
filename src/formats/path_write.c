#include "base/number.h"
#include "formats/path_columns.h"
#include "formats/path_gltf.h"
#include "path/keys.h"

#include <string.h>

int32_t roam_path_format(const char *file_name) {
    static const struct {
        char extension[6];
        int32_t format;
    } known[] = {{".path", ROAM_FORMAT_OSG},
                 {".tum", ROAM_FORMAT_TUM},
                 {".txt", ROAM_FORMAT_TUM},
                 {".csv", ROAM_FORMAT_TABLE},
                 {".gltf", ROAM_FORMAT_GLTF}};
    const char *const dot = file_name ? strrchr(file_name, '.') : NULL;
    char lower[sizeof known->extension] = "";
    if (!dot || strlen(dot) >= sizeof lower) return ROAM_ERROR_TEXT;
    for (size_t i = 0; dot[i]; i++) lower[i] = (char)(dot[i] >= 'A' && dot[i] <= 'Z' ? dot[i] - 'A' + 'a' : dot[i]);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcmp(lower, known[i].extension) == 0) return known[i].format;
    return ROAM_ERROR_TEXT;
}

static bool path_has_fov(const roam_path *path) {
    for (int32_t i = 0; i < path->count; i++)
        if (path->keys[i].fov > 0) return true;
    return false;
}

/* OpenSceneGraph's reader hangs on anything but numbers, so its format has no header. */
static const char *pose_table_header(int32_t format, bool has_fov) {
    if (format == ROAM_FORMAT_TABLE) return has_fov ? "t,px,py,pz,qx,qy,qz,qw,fov\n" : "t,px,py,pz,qx,qy,qz,qw\n";
    return format == ROAM_FORMAT_TUM ? "# timestamp tx ty tz qx qy qz qw\n" : NULL;
}

static void write_pose_rows(const roam_path *path, int32_t format, roam_write_fn *write, void *user) {
    const bool has_fov = format == ROAM_FORMAT_TABLE && path_has_fov(path);
    const char *const header = pose_table_header(format, has_fov);
    if (header) write(user, header, strlen(header));
    for (int32_t i = 0; i < path->count; i++) {
        const roam_keyframe *const key = &path->keys[i];
        const roam_vec3 p = key->pose.position;
        const roam_quat q = format == ROAM_FORMAT_TUM ? rm_to_tum(key->pose.orientation) : key->pose.orientation;
        const double values[RM_COLUMNS] = {key->time, p.x, p.y, p.z, q.x, q.y, q.z, q.w, key->fov};
        char line[RM_COLUMNS * RM_NUMBER_SIZE];
        size_t length = 0;
        for (int32_t column = 0; column < (has_fov ? RM_COLUMNS : RM_POSE_COLUMNS); column++) {
            length += rm_write_number(values[column], line + length);
            line[length++] = format == ROAM_FORMAT_TABLE ? ',' : ' ';
        }
        line[length - 1] = '\n';
        write(user, line, length);
    }
}

int32_t roam_path_write(const roam_path *path, int32_t format, roam_write_fn *write, void *user) {
    if (format < ROAM_FORMAT_OSG || format > ROAM_FORMAT_GLTF || !write) return ROAM_ERROR_VALUE;
    if (path->count == 0) return ROAM_ERROR_STATE;
    if (format == ROAM_FORMAT_GLTF)
        rm_write_gltf(path, write, user);
    else
        write_pose_rows(path, format, write, user);
    return 0;
}
