#include "world/bvh.h"

bool rm_bvh_build(rm_bvh *bvh, const rm_shapes *shapes, const roam_allocator *allocator) {
    (void)allocator;
    roam_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < (size_t)shapes->count * shapes->corners; i++) {
        const roam_vec3 v = rm_widened(shapes->vertices + 3 * (shapes->indices ? shapes->indices[i] : i));
        box.low = roam_vec(fmin(box.low.x, v.x), fmin(box.low.y, v.y), fmin(box.low.z, v.z));
        box.high = roam_vec(fmax(box.high.x, v.x), fmax(box.high.y, v.y), fmax(box.high.z, v.z));
    }
    *bvh = (rm_bvh){*shapes, box, shapes->count ? fmax(rm_largest_part(box.low), rm_largest_part(box.high)) : 0};
    return true;
}

void rm_bvh_release(rm_bvh *bvh, const roam_allocator *allocator) {
    (void)bvh, (void)allocator;
}
