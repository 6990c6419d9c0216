#include "common/collider.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cmath>
#include <stdexcept>

namespace {

/* By the region that the point is in: a corner's, an edge's or the face's. It takes no root, and one division at most.
 */
osg::Vec3f way_to_triangle(const osg::Vec3f &point, const osg::Vec3f &a, const osg::Vec3f &b, const osg::Vec3f &c) {
    const osg::Vec3f ab = b - a, ac = c - a, from_a = point - a, from_b = point - b, from_c = point - c;
    const float ab_a = ab * from_a, ac_a = ac * from_a;
    if (ab_a <= 0 && ac_a <= 0) return -from_a;
    const float ab_b = ab * from_b, ac_b = ac * from_b;
    if (ab_b >= 0 && ac_b <= ab_b) return -from_b;
    const float ab_c = ab * from_c, ac_c = ac * from_c;
    if (ac_c >= 0 && ab_c <= ac_c) return -from_c;
    const float weight_c = ab_a * ac_b - ab_b * ac_a;
    if (weight_c <= 0 && ab_a >= 0 && ab_b <= 0) return ab * (ab_a / (ab_a - ab_b)) - from_a;
    const float weight_b = ab_c * ac_a - ab_a * ac_c;
    if (weight_b <= 0 && ac_a >= 0 && ac_c <= 0) return ac * (ac_a / (ac_a - ac_c)) - from_a;
    const float weight_a = ab_b * ac_c - ab_c * ac_b, past_b = ac_b - ab_b, short_of_c = ab_c - ac_c;
    if (weight_a <= 0 && past_b >= 0 && short_of_c >= 0) return (c - b) * (past_b / (past_b + short_of_c)) - from_b;
    return (ab * weight_b + ac * weight_c) * (1 / (weight_a + weight_b + weight_c)) - from_a;
}

struct Triangles {
    const osg::Vec3f *vertices;
    const uint32_t *indices;
};

/* Embree finds only the boxes. Shrinking the radius lets it pass over those that are farther off. */
bool shrink_to_triangle(RTCPointQueryFunctionArguments *arguments) {
    const auto [vertices, indices] = *static_cast<const Triangles *>(arguments->userPtr);
    const uint32_t *const at = indices + 3 * size_t(arguments->primID);
    RTCPointQuery &query = *arguments->query;
    const float squared =
        way_to_triangle({query.x, query.y, query.z}, vertices[at[0]], vertices[at[1]], vertices[at[2]]).length2();
    if (!(squared < query.radius * query.radius)) return false;
    query.radius = std::sqrt(squared);
    return true;
}

class Embree final : public Finder {
  public:
    ~Embree() override {
        rtcReleaseScene(world);
        rtcReleaseDevice(device);
    }

    void build(const Scene &scene) override {
        triangles = {&scene.vertices->front(), &scene.indices->front()};
        rtcSetSceneFlags(world, RTC_SCENE_FLAG_ROBUST);
        rtcSetSceneBuildQuality(world, RTC_BUILD_QUALITY_MEDIUM);
        RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, &scene.vertices->front(), 0,
                                   3 * sizeof(float), scene.vertices->size());
        rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, &scene.indices->front(), 0,
                                   3 * sizeof(uint32_t), scene.triangle_count());
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(world, mesh);
        rtcReleaseGeometry(mesh);
        rtcCommitScene(world);
        if (rtcGetDeviceError(device) != RTC_ERROR_NONE) throw std::runtime_error("Embree could not build its tree");
    }

    double ray(const Probe &probe) override {
        RTCRayHit query;
        query.ray = {};
        query.ray.org_x = probe.from.x();
        query.ray.org_y = probe.from.y();
        query.ray.org_z = probe.from.z();
        query.ray.dir_x = probe.direction.x();
        query.ray.dir_y = probe.direction.y();
        query.ray.dir_z = probe.direction.z();
        query.ray.tfar = probe.length;
        query.ray.mask = ~0U;
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
        rtcIntersect1(world, &query);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(world, &context, &query);
#endif
        return query.hit.geomID != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar : missed;
    }

    double nearest(const Probe &probe) override {
        RTCPointQuery query = {probe.from.x(), probe.from.y(), probe.from.z(), 0, probe.length};
        RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        return rtcPointQuery(world, &query, &context, shrink_to_triangle, &triangles) ? query.radius : missed;
    }

  private:
    Triangles triangles = {};
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene world = rtcNewScene(device);
};

} // namespace

std::unique_ptr<Finder> make_embree() {
    return std::make_unique<Embree>();
}
