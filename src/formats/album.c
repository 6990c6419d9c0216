#include "formats/album.h"

#include "base/memory.h"

#include <string.h>

int32_t rm_album_add(rm_album *album, const rm_photo *photo, roam_problem *problem) {
    if (album->count == RM_MOST_PHOTOS)
        return rm_fail(problem, ROAM_ERROR_MEMORY, photo->line, "more than the limit of %d images", RM_MOST_PHOTOS);
    if (album->count == album->capacity) {
        const int32_t capacity = 2 * album->count + 16;
        rm_photo *const grown = rm_allocate(album->allocator, (size_t)capacity, sizeof *grown);
        if (!grown) return rm_fail(problem, ROAM_ERROR_MEMORY, photo->line, "out of memory");
        if (album->count > 0) memcpy(grown, album->photos, (size_t)album->count * sizeof *grown);
        rm_release(album->allocator, album->photos);
        album->photos = grown;
        album->capacity = capacity;
    }
    album->photos[album->count++] = *photo;
    return 0;
}

void rm_album_release(rm_album *album) {
    rm_release(album->allocator, album->photos);
    rm_release(album->allocator, album->order);
}

/* ---- The order of names ---- */

static bool starts_with_digit(rm_span name) {
    return name.length > 0 && *name.start >= '0' && *name.start <= '9';
}

/* Without the zeros in front. */
static rm_span take_digits(rm_span *name) {
    while (name->length > 0 && *name->start == '0') name->start++, name->length--;
    const char *const start = name->start;
    while (starts_with_digit(*name)) name->start++, name->length--;
    return (rm_span){start, (size_t)(name->start - start)};
}

static int compare_photo_names(rm_span a, rm_span b) {
    while (a.length > 0 && b.length > 0) {
        int order = (unsigned char)*a.start - (unsigned char)*b.start;
        if (starts_with_digit(a) && starts_with_digit(b)) {
            const rm_span x = take_digits(&a), y = take_digits(&b);
            order = x.length == y.length ? memcmp(x.start, y.start, x.length) : x.length < y.length ? -1 : 1;
        } else {
            a = (rm_span){a.start + 1, a.length - 1};
            b = (rm_span){b.start + 1, b.length - 1};
        }
        if (order != 0) return order;
    }
    return (a.length > 0) - (b.length > 0);
}

/* Merges the sorted runs of `order` from `first` to `middle`, and from there to `end`. */
static void merge_photos(const rm_album *album, int32_t *spare, int32_t first, int32_t middle, int32_t end) {
    const rm_photo *const photos = album->photos;
    int32_t *const order = album->order;
    if (compare_photo_names(photos[order[middle - 1]].name, photos[order[middle]].name) <= 0) return;
    memcpy(spare + first, order + first, (size_t)(middle - first) * sizeof *order);
    for (int32_t left = first, right = middle, to = first; left < middle; to++) {
        const bool takes_right =
            right < end && compare_photo_names(photos[order[right]].name, photos[spare[left]].name) < 0;
        order[to] = takes_right ? order[right++] : spare[left++];
    }
}

int32_t rm_album_sort(rm_album *album, roam_problem *problem) {
    const int32_t count = album->count;
    album->order = rm_allocate(album->allocator, 2 * (size_t)count + 1, sizeof *album->order);
    if (!album->order) return rm_fail(problem, ROAM_ERROR_MEMORY, 0, "out of memory");
    for (int32_t i = 0; i < count; i++) album->order[i] = i;
    for (int32_t run = 1; run < count; run *= 2)
        for (int32_t first = 0; first + run < count; first += 2 * run)
            merge_photos(album, album->order + count, first, first + run,
                         first + 2 * run < count ? first + 2 * run : count);
    return 0;
}

static const rm_photo *photo_in_order(const rm_album *album, int32_t place) {
    return &album->photos[album->order[place]];
}

const rm_photo *rm_album_find(const rm_album *album, rm_span name) {
    for (int32_t low = 0, high = album->count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        const int order = compare_photo_names(name, photo_in_order(album, middle)->name);
        if (order == 0) return photo_in_order(album, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const rm_photo *rm_album_repeat(const rm_album *album) {
    for (int32_t i = 1; i < album->count; i++)
        if (compare_photo_names(photo_in_order(album, i - 1)->name, photo_in_order(album, i)->name) == 0)
            return photo_in_order(album, i);
    return NULL;
}

int32_t rm_album_to_draft(const rm_album *album, double seconds, roam_path *draft, roam_problem *problem) {
    int32_t status =
        rm_draft_reserve(draft, album->count) < 0 ? rm_fail(problem, ROAM_ERROR_MEMORY, 0, "out of memory") : 0;
    for (int32_t i = 0; i < album->count && status == 0; i++) {
        const rm_photo *const photo = photo_in_order(album, i);
        const rm_key key = {i * seconds / album->count, photo->pose, photo->fov, 0,
                            photo->calibration.lens.width > 0 ? &photo->calibration : NULL};
        status = rm_append_read_key(draft, key, photo->line, problem);
    }
    return status;
}

/* ---- Lenses ---- */

static bool is_whole_side(double pixels) {
    return pixels >= 1 && pixels <= RM_LONGEST_SIDE && pixels == floor(pixels);
}

bool rm_calibrate_photo(rm_photo *photo, rm_pinhole pinhole, rm_lens_fit fit) {
    if (!is_whole_side(pinhole.width) || !is_whole_side(pinhole.height)) return false;
    const roam_intrinsics lens = {(int32_t)pinhole.width, (int32_t)pinhole.height, pinhole.fx, pinhole.fy,
                                  pinhole.cx - 0.5,       pinhole.cy - 0.5};
    if (!rm_is_valid_lens(&lens)) return false;
    photo->calibration = (rm_calibration){lens, fit};
    photo->fov = rm_fov_of_lens(&lens);
    return true;
}

rm_pinhole rm_pinhole_of_key(const roam_path *path, int32_t index) {
    roam_intrinsics lens = roam_path_intrinsics(path, index, 0, 0);
    if (lens.fy == 0) lens = rm_centred_lens(lens.width, lens.height, RM_USUAL_PHOTO_FOV);
    return (rm_pinhole){lens.width, lens.height, lens.fx, lens.fy, lens.cx + 0.5, lens.cy + 0.5};
}

bool rm_is_same_pinhole(rm_pinhole a, rm_pinhole b) {
    return a.width == b.width && a.height == b.height && a.fx == b.fx && a.fy == b.fy && a.cx == b.cx && a.cy == b.cy;
}

bool rm_fits_album(const roam_path *path) {
    bool fits = path->count <= RM_MOST_PHOTOS;
    for (int32_t i = 0; i < path->count && fits; i++)
        fits = rm_calibrate_photo(&(rm_photo){0}, rm_pinhole_of_key(path, i), RM_LENS_STRETCHES);
    return fits;
}

void rm_emit_photo_name(const rm_sink *sink, int32_t index, int32_t count) {
    rm_emit_whole(sink, (uint64_t)index, 5 + (count > 100000) + (count > 1000000));
    rm_emit(sink, ".png");
}
