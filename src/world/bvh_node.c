/* Packing boxes into a node's bytes. */
#include "world/bvh_parts.h"

/* How often 1 can be halved and stay above `length`. */
static uint8_t halvings_above(float length) {
    uint32_t bits;
    memcpy(&bits, &length, sizeof bits);
    return (uint8_t)(FLT_MAX_EXP - 2 - (bits >> RM_FLOAT_EXPONENT_SHIFT));
}

/* Lays a grid over a node's box, with a step or two to spare all round. Returns its density, and its low corner in
 * steps from zero, which is a whole number small enough for floats to be exact. */
static rm_lanes lay_grid(rm_bvh_node *node, rm_extent box, rm_lanes *corner) {
    const rm_lanes fitting = rm_lanes_mul(rm_lanes_sub(box.high, box.low), rm_lanes_all(1.0F / (UINT8_MAX - 4)));
    const rm_lanes magnitude = rm_lanes_max(box.high, rm_lanes_sub(rm_lanes_all(0), box.low));
    const rm_lanes finest = rm_lanes_max(rm_lanes_mul(magnitude, rm_lanes_all(0x1p-23F)), rm_lanes_all(0x1p-60F));
    float lengths[4];
    rm_lanes_store(lengths, rm_lanes_max(fitting, finest));
    const uint8_t halvings[4] = {halvings_above(lengths[0]), halvings_above(lengths[1]), halvings_above(lengths[2])};
    const rm_lanes step = rm_lanes_halved(rm_lanes_all(1), halvings), density = rm_lanes_div(rm_lanes_all(1), step);
    int32_t steps[4];
    rm_lanes_truncate(steps, rm_lanes_mul(box.low, density));
    *corner = rm_lanes_of((float)(steps[0] - 2), (float)(steps[1] - 2), (float)(steps[2] - 2), 0);

    float base[4];
    rm_lanes_store(base, rm_lanes_mul(rm_lanes_sub(*corner, rm_lanes_all(RM_BYTE_BIAS)), step));
    memcpy(node->base, base, sizeof node->base);
    memcpy(node->halvings, halvings, sizeof node->halvings);
    return density;
}

rm_extent rm_close_node(rm_bvh_node *node, const rm_extent *extents, const uint32_t *children, uint32_t count) {
    rm_extent whole = rm_no_extent();
    for (uint32_t i = 0; i < count; i++) whole = rm_extent_joined(whole, extents[i]);
    *node = (rm_bvh_node){.count = (uint8_t)count};
    rm_lanes corner;
    const rm_lanes density = lay_grid(node, whole, &corner), margin = rm_lanes_all(0.125F);
    for (uint32_t i = 0; i < count; i++) {
        int32_t low[4], high[4];
        rm_lanes_truncate(low, rm_lanes_sub(rm_lanes_sub(rm_lanes_mul(extents[i].low, density), corner), margin));
        rm_lanes_truncate(high, rm_lanes_add(rm_lanes_sub(rm_lanes_mul(extents[i].high, density), corner), margin));
        for (int axis = 0; axis < 3; axis++) {
            node->planes[axis][i] = (uint8_t)low[axis];
            node->planes[3 + axis][i] = (uint8_t)(high[axis] + 1);
        }
        node->children[i] = children[i];
    }
    return whole;
}
