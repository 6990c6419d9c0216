/* Four floats at a time: SSE2, NEON, or plain C, which ROAM_PORTABLE forces. All three round alike, so they build the
 * same tree and walk it in the same order. No lane is ever NaN. The plain version, which is the third, says what
 * each function does. */
#ifndef ROAM_WORLD_LANES_H
#define ROAM_WORLD_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* A byte set into the bits of this float adds its value to it, which is quicker than converting it. */
#define RM_BYTE_BIAS 32768.0F
enum { RM_BYTE_BIAS_HIGH_HALF = 0x4700, RM_FLOAT_EXPONENT_SHIFT = 23, RM_TAG_MASK = 7 };

#if !defined(ROAM_PORTABLE) && (defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)))

#include <emmintrin.h>

typedef __m128 rm_lanes;
enum { RM_LANES_AT_ONCE = 4 };

#define rm_lanes_add _mm_add_ps
#define rm_lanes_sub _mm_sub_ps
#define rm_lanes_mul _mm_mul_ps
#define rm_lanes_div _mm_div_ps
#define rm_lanes_min _mm_min_ps
#define rm_lanes_max _mm_max_ps
#define rm_lanes_sqrt _mm_sqrt_ps

static inline rm_lanes rm_lanes_of(float x, float y, float z, float w) {
    return _mm_setr_ps(x, y, z, w);
}

static inline rm_lanes rm_lanes_abs(rm_lanes v) {
    return _mm_and_ps(v, _mm_castsi128_ps(_mm_set1_epi32(INT32_MAX)));
}

static inline rm_lanes rm_lanes_load_xyz(const float from[3]) {
    double xy;
    memcpy(&xy, from, sizeof xy);
    return _mm_movelh_ps(_mm_castpd_ps(_mm_set_sd(xy)), _mm_load_ss(from + 2));
}

static inline rm_lanes rm_lanes_load_pairs(const float first[2], const float second[2]) {
    const __m128i low = _mm_loadl_epi64((const __m128i *)(const void *)first);
    return _mm_loadh_pi(_mm_castsi128_ps(low), (const __m64 *)(const void *)second);
}

static inline void rm_lanes_from_points(rm_lanes to[3], const float *const from[4]) {
    const rm_lanes xy[2] = {rm_lanes_load_pairs(from[0], from[1]), rm_lanes_load_pairs(from[2], from[3])};
    to[0] = _mm_shuffle_ps(xy[0], xy[1], 0x88);
    to[1] = _mm_shuffle_ps(xy[0], xy[1], 0xdd);
    to[2] = _mm_shuffle_ps(rm_lanes_load_pairs(from[0] + 1, from[1] + 1), rm_lanes_load_pairs(from[2] + 1, from[3] + 1),
                           0xdd);
}

static inline void rm_lanes_truncate(int32_t to[4], rm_lanes v) {
    const __m128i whole = _mm_cvttps_epi32(v);
    memcpy(to, &whole, sizeof whole);
}

static inline rm_lanes rm_lanes_spread(rm_lanes v, int axis) {
    const __m128i bits = _mm_castps_si128(v);
    return _mm_castsi128_ps(axis == 0   ? _mm_shuffle_epi32(bits, 0x00)
                            : axis == 1 ? _mm_shuffle_epi32(bits, 0x55)
                                        : _mm_shuffle_epi32(bits, 0xaa));
}

static inline rm_lanes rm_lanes_least(rm_lanes v) {
    const rm_lanes pairs = _mm_min_ps(v, _mm_shuffle_ps(v, v, 0xb1));
    return _mm_min_ps(pairs, _mm_shuffle_ps(pairs, pairs, 0x4e));
}

static inline rm_lanes rm_lanes_where_at_most(rm_lanes a, rm_lanes b, rm_lanes value) {
    return _mm_and_ps(_mm_cmple_ps(a, b), value);
}

static inline rm_lanes rm_lanes_if_below(rm_lanes a, rm_lanes b, rm_lanes value, rm_lanes otherwise) {
    const rm_lanes is_below = _mm_cmplt_ps(a, b);
    return _mm_or_ps(_mm_and_ps(is_below, value), _mm_andnot_ps(is_below, otherwise));
}

static inline unsigned rm_lanes_below(rm_lanes a, rm_lanes b) {
    return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, b));
}

static inline rm_lanes rm_lanes_tagged(rm_lanes v, int first) {
    const __m128i tags = _mm_setr_epi32(first, first + 1, first + 2, first + 3);
    return _mm_or_ps(_mm_and_ps(v, _mm_castsi128_ps(_mm_set1_epi32(~RM_TAG_MASK))), _mm_castsi128_ps(tags));
}

static inline void rm_lanes_from_bytes(rm_lanes to[2], const uint8_t from[8]) {
    const __m128i low = _mm_unpacklo_epi8(_mm_setzero_si128(), _mm_loadl_epi64((const __m128i *)(const void *)from));
    const __m128i high = _mm_set1_epi16(RM_BYTE_BIAS_HIGH_HALF);
    to[0] = _mm_castsi128_ps(_mm_unpacklo_epi16(low, high));
    to[1] = _mm_castsi128_ps(_mm_unpackhi_epi16(low, high));
}

static inline rm_lanes rm_lanes_halved(rm_lanes v, const uint8_t times[4]) {
    int32_t packed;
    memcpy(&packed, times, sizeof packed);
    const __m128i zero = _mm_setzero_si128();
    const __m128i whole = _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(packed), zero), zero);
    return _mm_castsi128_ps(_mm_sub_epi32(_mm_castps_si128(v), _mm_slli_epi32(whole, RM_FLOAT_EXPONENT_SHIFT)));
}

#elif !defined(ROAM_PORTABLE) && (defined(__AARCH64EL__) || defined(_M_ARM64))

#include <arm_neon.h>

typedef float32x4_t rm_lanes;
enum { RM_LANES_AT_ONCE = 4 };

#define rm_lanes_add vaddq_f32
#define rm_lanes_sub vsubq_f32
#define rm_lanes_mul vmulq_f32
#define rm_lanes_div vdivq_f32
#define rm_lanes_min vminq_f32
#define rm_lanes_max vmaxq_f32
#define rm_lanes_sqrt vsqrtq_f32
#define rm_lanes_abs vabsq_f32

static inline rm_lanes rm_lanes_of(float x, float y, float z, float w) {
    const float all[4] = {x, y, z, w};
    return vld1q_f32(all);
}

static inline rm_lanes rm_lanes_load_xyz(const float from[3]) {
    return vcombine_f32(vld1_f32(from), vld1_lane_f32(from + 2, vdup_n_f32(0), 0));
}

static inline void rm_lanes_from_points(rm_lanes to[3], const float *const from[4]) {
    float32x4x3_t xyz = vld3q_dup_f32(from[0]);
    xyz = vld3q_lane_f32(from[1], xyz, 1);
    xyz = vld3q_lane_f32(from[2], xyz, 2);
    xyz = vld3q_lane_f32(from[3], xyz, 3);
    for (int axis = 0; axis < 3; axis++) to[axis] = xyz.val[axis];
}

static inline void rm_lanes_truncate(int32_t to[4], rm_lanes v) {
    vst1q_s32(to, vcvtq_s32_f32(v));
}

static inline rm_lanes rm_lanes_spread(rm_lanes v, int axis) {
    return axis == 0 ? vdupq_laneq_f32(v, 0) : axis == 1 ? vdupq_laneq_f32(v, 1) : vdupq_laneq_f32(v, 2);
}

static inline rm_lanes rm_lanes_least(rm_lanes v) {
    return vdupq_n_f32(vminvq_f32(v));
}

static inline rm_lanes rm_lanes_where_at_most(rm_lanes a, rm_lanes b, rm_lanes value) {
    return vreinterpretq_f32_u32(vandq_u32(vcleq_f32(a, b), vreinterpretq_u32_f32(value)));
}

static inline rm_lanes rm_lanes_if_below(rm_lanes a, rm_lanes b, rm_lanes value, rm_lanes otherwise) {
    return vbslq_f32(vcltq_f32(a, b), value, otherwise);
}

static inline unsigned rm_lanes_below(rm_lanes a, rm_lanes b) {
    const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcltq_f32(a, b), vld1q_u32(bits)));
}

static inline rm_lanes rm_lanes_tagged(rm_lanes v, int first) {
    const int32_t tags[4] = {first, first + 1, first + 2, first + 3};
    return vbslq_f32(vdupq_n_u32(RM_TAG_MASK), vreinterpretq_f32_s32(vld1q_s32(tags)), v);
}

static inline void rm_lanes_from_bytes(rm_lanes to[2], const uint8_t from[8]) {
    const uint16x8_t low = vshll_n_u8(vld1_u8(from), 8), high = vdupq_n_u16(RM_BYTE_BIAS_HIGH_HALF);
    to[0] = vreinterpretq_f32_u16(vzip1q_u16(low, high));
    to[1] = vreinterpretq_f32_u16(vzip2q_u16(low, high));
}

static inline rm_lanes rm_lanes_halved(rm_lanes v, const uint8_t times[4]) {
    uint32_t packed;
    memcpy(&packed, times, sizeof packed);
    const uint32x4_t whole = vmovl_u16(vget_low_u16(vmovl_u8(vreinterpret_u8_u32(vdup_n_u32(packed)))));
    return vreinterpretq_f32_u32(vsubq_u32(vreinterpretq_u32_f32(v), vshlq_n_u32(whole, RM_FLOAT_EXPONENT_SHIFT)));
}

#else

typedef struct rm_lanes {
    float at[4];
} rm_lanes;
enum { RM_LANES_AT_ONCE = 1 };

static inline rm_lanes rm_lanes_of(float x, float y, float z, float w) {
    return (rm_lanes){{x, y, z, w}};
}

/* Reads no further than z. */
static inline rm_lanes rm_lanes_load_xyz(const float from[3]) {
    return rm_lanes_of(from[0], from[1], from[2], 0);
}

/* The x of each point, then y and z. */
static inline void rm_lanes_from_points(rm_lanes to[3], const float *const from[4]) {
    for (int axis = 0; axis < 3; axis++)
        to[axis] = rm_lanes_of(from[0][axis], from[1][axis], from[2][axis], from[3][axis]);
}

static inline void rm_lanes_truncate(int32_t to[4], rm_lanes v) {
    for (int i = 0; i < 4; i++) to[i] = (int32_t)v.at[i];
}

static inline rm_lanes rm_lanes_add(rm_lanes a, rm_lanes b) {
    for (int i = 0; i < 4; i++) a.at[i] += b.at[i];
    return a;
}

static inline rm_lanes rm_lanes_sub(rm_lanes a, rm_lanes b) {
    for (int i = 0; i < 4; i++) a.at[i] -= b.at[i];
    return a;
}

static inline rm_lanes rm_lanes_mul(rm_lanes a, rm_lanes b) {
    for (int i = 0; i < 4; i++) a.at[i] *= b.at[i];
    return a;
}

static inline rm_lanes rm_lanes_div(rm_lanes a, rm_lanes b) {
    for (int i = 0; i < 4; i++) a.at[i] /= b.at[i];
    return a;
}

static inline rm_lanes rm_lanes_min(rm_lanes a, rm_lanes b) {
    for (int i = 0; i < 4; i++) a.at[i] = a.at[i] < b.at[i] ? a.at[i] : b.at[i];
    return a;
}

static inline rm_lanes rm_lanes_max(rm_lanes a, rm_lanes b) {
    for (int i = 0; i < 4; i++) a.at[i] = a.at[i] > b.at[i] ? a.at[i] : b.at[i];
    return a;
}

static inline rm_lanes rm_lanes_sqrt(rm_lanes v) {
    for (int i = 0; i < 4; i++) v.at[i] = sqrtf(v.at[i]);
    return v;
}

static inline rm_lanes rm_lanes_abs(rm_lanes v) {
    for (int i = 0; i < 4; i++) v.at[i] = fabsf(v.at[i]);
    return v;
}

/* One of the first three lanes, in all four. */
static inline rm_lanes rm_lanes_spread(rm_lanes v, int axis) {
    return rm_lanes_of(v.at[axis], v.at[axis], v.at[axis], v.at[axis]);
}

/* The least lane, in all four. */
static inline rm_lanes rm_lanes_least(rm_lanes v) {
    for (int i = 1; i < 4; i++) v.at[0] = v.at[i] < v.at[0] ? v.at[i] : v.at[0];
    return rm_lanes_spread(v, 0);
}

static inline rm_lanes rm_lanes_where_at_most(rm_lanes a, rm_lanes b, rm_lanes value) {
    for (int i = 0; i < 4; i++) value.at[i] = a.at[i] <= b.at[i] ? value.at[i] : 0;
    return value;
}

static inline rm_lanes rm_lanes_if_below(rm_lanes a, rm_lanes b, rm_lanes value, rm_lanes otherwise) {
    for (int i = 0; i < 4; i++) value.at[i] = a.at[i] < b.at[i] ? value.at[i] : otherwise.at[i];
    return value;
}

/* A bit for each lane. */
static inline unsigned rm_lanes_below(rm_lanes a, rm_lanes b) {
    unsigned bits = 0;
    for (int i = 0; i < 4; i++) bits |= (unsigned)(a.at[i] < b.at[i]) << i;
    return bits;
}

/* Numbers the lanes from `first`, in their lowest three bits. */
static inline rm_lanes rm_lanes_tagged(rm_lanes v, int first) {
    int32_t bits[4];
    memcpy(bits, v.at, sizeof bits);
    for (int i = 0; i < 4; i++) bits[i] = (bits[i] & ~RM_TAG_MASK) | (first + i);
    memcpy(v.at, bits, sizeof bits);
    return v;
}

static inline void rm_lanes_from_bytes(rm_lanes to[2], const uint8_t from[8]) {
    for (int half = 0; half < 2; half++)
        for (int i = 0; i < 4; i++) to[half].at[i] = RM_BYTE_BIAS + (float)from[4 * half + i];
}

/* Halves each lane so many times, by its exponent. The results must be normal numbers. */
static inline rm_lanes rm_lanes_halved(rm_lanes v, const uint8_t times[4]) {
    uint32_t bits[4];
    memcpy(bits, v.at, sizeof bits);
    for (int i = 0; i < 4; i++) bits[i] -= (uint32_t)times[i] << RM_FLOAT_EXPONENT_SHIFT;
    memcpy(v.at, bits, sizeof bits);
    return v;
}

#endif

static inline rm_lanes rm_lanes_load(const void *from) {
    rm_lanes v;
    memcpy(&v, from, sizeof v);
    return v;
}

static inline void rm_lanes_store(float to[4], rm_lanes v) {
    memcpy(to, &v, sizeof v);
}

/* Of the first lane. */
static inline unsigned rm_lanes_tag(rm_lanes v) {
    uint32_t bits;
    memcpy(&bits, &v, sizeof bits);
    return bits & RM_TAG_MASK;
}

static inline rm_lanes rm_lanes_all(float value) {
    return rm_lanes_of(value, value, value, value);
}

#endif
