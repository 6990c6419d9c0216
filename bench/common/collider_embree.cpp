#include "common/collider.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <stdexcept>

namespace {

class Embree final : public Collider {
  public:
    ~Embree() override {
        rtcReleaseScene(world);
        rtcReleaseDevice(device);
    }

    void build(const Scene &scene) override {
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

  private:
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene world = rtcNewScene(device);
};

} // namespace

std::unique_ptr<Collider> make_embree() {
    return std::make_unique<Embree>();
}
