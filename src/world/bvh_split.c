/* Dividing a group of boxes in two. */
#include "world/bvh_parts.h"

enum { SPLIT_BINS = 32, SPLIT_LEAST_SAMPLE = 128, SPLIT_SAMPLE_SHARE = 6, SPLIT_BATCH = 32 };

/* The items of a big group that stand for it: a share of them, evenly spaced. */
typedef struct split_sample {
    const rm_item *items;
    uint32_t count, stride;
} split_sample;

/* Centres are kept doubled throughout. */
static inline rm_lanes centre_of_extent(rm_extent extent) {
    return rm_lanes_add(extent.low, extent.high);
}

static inline float centre_on_axis(const rm_item *item, int axis) {
    return item->box[axis] + item->box[3 + axis];
}

static rm_extent extent_of_centres(split_sample sample) {
    rm_extent centres = rm_no_extent();
    for (size_t i = 0; i < sample.count; i++) {
        const rm_lanes centre = centre_of_extent(rm_item_extent(&sample.items[i * sample.stride]));
        centres = rm_extent_joined(centres, (rm_extent){centre, centre});
    }
    return centres;
}

/* ---- The surface area heuristic, over bins ---- */

typedef struct split_bins {
    int count;
    float start[4], density[4]; /* on each axis: where the first bin begins, and the bins in a unit */
    rm_extent extents[3][SPLIT_BINS];
    uint32_t sizes[3][SPLIT_BINS];
} split_bins;

static void fill_split_bins(split_bins *bins, split_sample sample) {
    const rm_extent centres = extent_of_centres(sample);
    float span[4];
    rm_lanes_store(span, rm_lanes_sub(centres.high, centres.low));
    rm_lanes_store(bins->start, centres.low);
    bins->count = sample.count < 32 ? SPLIT_BINS / 4 : sample.count < 256 ? SPLIT_BINS / 2 : SPLIT_BINS;
    for (int axis = 0; axis < 3; axis++) {
        /* Just short of the count, so that the last centre falls inside the last bin. */
        bins->density[axis] = span[axis] > 0x1p-100F ? ((float)bins->count - 0x1p-8F) / span[axis] : 0;
        for (int bin = 0; bin < bins->count; bin++) bins->extents[axis][bin] = rm_no_extent();
    }
    memset(bins->sizes, 0, sizeof bins->sizes);

    const rm_lanes density = rm_lanes_load_xyz(bins->density);
    for (size_t i = 0; i < sample.count; i++) {
        const rm_extent extent = rm_item_extent(&sample.items[i * sample.stride]);
        int32_t bin[4];
        rm_lanes_truncate(bin, rm_lanes_mul(rm_lanes_sub(centre_of_extent(extent), centres.low), density));
        for (int axis = 0; axis < 3; axis++) {
            bins->extents[axis][bin[axis]] = rm_extent_joined(bins->extents[axis][bin[axis]], extent);
            bins->sizes[axis][bin[axis]] += sample.stride;
        }
    }
}

typedef struct split_plane {
    int axis, bin; /* it lies just below this bin */
    float cost, areas[2];
} split_plane;

/* A node costs as much half empty as full. */
static inline float cost_of_group(float area, uint32_t count, uint32_t block) {
    return area * (float)((count + block - 1) & ~(block - 1));
}

static void try_planes_on_axis(const split_bins *bins, int axis, uint32_t block, split_plane *best) {
    float areas_above[SPLIT_BINS];
    rm_extent above = rm_no_extent(), below = rm_no_extent();
    uint32_t count_above = 0, count_below = 0;
    for (int bin = bins->count - 1; bin > 0; bin--) {
        above = rm_extent_joined(above, bins->extents[axis][bin]);
        areas_above[bin] = rm_extent_area(above);
        count_above += bins->sizes[axis][bin];
    }
    count_above += bins->sizes[axis][0];
    /* The first and the last bin each hold a centre, so neither side is ever empty. */
    for (int bin = 1; bin < bins->count; bin++) {
        below = rm_extent_joined(below, bins->extents[axis][bin - 1]);
        count_below += bins->sizes[axis][bin - 1];
        count_above -= bins->sizes[axis][bin - 1];
        const float area = rm_extent_area(below);
        const float cost =
            cost_of_group(area, count_below, block) + cost_of_group(areas_above[bin], count_above, block);
        if (cost < best->cost) *best = (split_plane){axis, bin, cost, {area, areas_above[bin]}};
    }
}

/* ---- Dividing ---- */

/* Moves the items below the plane to the front, and counts them. It lists the strays of a batch from each end and then
 * swaps them in pairs, so that no branch depends on an item. */
static uint32_t partition_items(rm_item *items, uint32_t count, int axis, float plane) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) below += centre_on_axis(&items[i], axis) < plane;
    uint32_t fronts[SPLIT_BATCH] = {0}, backs[SPLIT_BATCH] = {0};
    for (uint32_t front = 0, back = below; front < below;) {
        uint32_t strays = 0;
        for (; front < below && strays < SPLIT_BATCH; front++) {
            fronts[strays] = front;
            strays += !(centre_on_axis(&items[front], axis) < plane);
        }
        for (uint32_t found = 0; found < strays; back++) {
            backs[found] = back;
            found += centre_on_axis(&items[back], axis) < plane;
        }
        for (uint32_t i = 0; i < strays; i++) {
            const rm_item stray = items[fronts[i]];
            items[fronts[i]] = items[backs[i]];
            items[backs[i]] = stray;
        }
    }
    return below;
}

void rm_halve_group(rm_group group, rm_group halves[2]) {
    const uint32_t half = group.count / 2;
    halves[0] = (rm_group){group.first, half, group.area / 2};
    halves[1] = (rm_group){group.first + half, group.count - half, group.area / 2};
}

void rm_split_group(rm_item *items, rm_group group, uint32_t block, rm_group halves[2]) {
    /* An odd stride does not fall into step with the rows of a grid or the faces of boxes as readily. */
    const uint32_t wanted = SPLIT_LEAST_SAMPLE + group.count / SPLIT_SAMPLE_SHARE, stride = group.count / wanted | 1;
    split_bins bins;
    fill_split_bins(&bins, (split_sample){items + group.first + stride / 2, group.count / stride, stride});
    split_plane best = {.cost = FLT_MAX};
    for (int axis = 0; axis < 3; axis++)
        if (bins.density[axis] > 0) try_planes_on_axis(&bins, axis, block, &best);

    uint32_t below = 0;
    if (best.bin > 0) {
        const float plane = bins.start[best.axis] + (float)best.bin / bins.density[best.axis];
        below = partition_items(items + group.first, group.count, best.axis, plane);
    }
    halves[0] = (rm_group){group.first, below, best.areas[0]};
    halves[1] = (rm_group){group.first + below, group.count - below, best.areas[1]};
    if (below == 0 || below == group.count) rm_halve_group(group, halves);
}

static void sort_along_longest_axis(rm_item *items, uint32_t count) {
    const rm_extent centres = extent_of_centres((split_sample){items, count, 1});
    float span[4];
    rm_lanes_store(span, rm_lanes_sub(centres.high, centres.low));
    const int longer = span[1] > span[0], axis = span[2] > span[longer] ? 2 : longer;
    for (uint32_t i = 1; i < count; i++) {
        const rm_item item = items[i];
        uint32_t to = i;
        for (; to > 0 && centre_on_axis(&items[to - 1], axis) > centre_on_axis(&item, axis); to--)
            items[to] = items[to - 1];
        items[to] = item;
    }
}

void rm_gather_runs(rm_item *items, uint32_t count, uint32_t run) {
    uint32_t width = run;
    while (width < count) width *= 2;
    for (; width > run; width /= 2)
        for (uint32_t first = 0; first + width / 2 < count; first += width)
            sort_along_longest_axis(items + first, count - first < width ? count - first : width);
}
