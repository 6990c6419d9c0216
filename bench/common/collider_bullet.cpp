#include "common/collider.h"

#include <btBulletCollisionCommon.h>

#include <algorithm>

namespace {

btVector3 to_bullet(const osg::Vec3f &v) {
    return {v.x(), v.y(), v.z()};
}

btVector3 end_of(const Probe &probe) {
    return to_bullet(probe.from + probe.direction * probe.length);
}

struct Gatherer final : btTriangleCallback {
    std::vector<Corners> triangles;

    void processTriangle(btVector3 *corners, int, int) override {
        Corners &triangle = triangles.emplace_back();
        for (size_t i = 0; i < 3; i++) triangle[i].set(corners[i].x(), corners[i].y(), corners[i].z());
    }
};

class Bullet final : public BulletSweeper {
  public:
    void build(const Scene &scene) override {
        /* A quantised leaf has only so many bits for a triangle's index within its part. */
        constexpr size_t part_size = size_t{1} << (31 - MAX_NUM_PARTS_IN_BITS);
        for (size_t done = 0; done < scene.triangle_count(); done += part_size) {
            btIndexedMesh part;
            part.m_vertexBase = reinterpret_cast<const unsigned char *>(&scene.vertices->front());
            part.m_vertexStride = 3 * sizeof(float);
            part.m_numVertices = int(scene.vertices->size());
            part.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(&scene.indices->front() + 3 * done);
            part.m_triangleIndexStride = 3 * sizeof(uint32_t);
            part.m_numTriangles = int(std::min(scene.triangle_count() - done, part_size));
            parts.addIndexedMesh(part);
        }
        shape.emplace(&parts, true);
        body.setCollisionShape(&*shape);
        world.addCollisionObject(&body);
    }

    double ray(const Probe &probe) override {
        btCollisionWorld::ClosestRayResultCallback result(to_bullet(probe.from), end_of(probe));
        world.rayTest(result.m_rayFromWorld, result.m_rayToWorld, result);
        return result.hasHit() ? probe.length * result.m_closestHitFraction : missed;
    }

    double sweep(const Probe &probe) override {
        btCollisionWorld::ClosestConvexResultCallback result(to_bullet(probe.from), end_of(probe));
        world.convexSweepTest(&ball, btTransform(btMatrix3x3::getIdentity(), result.m_convexFromWorld),
                              btTransform(btMatrix3x3::getIdentity(), result.m_convexToWorld), result);
        return result.hasHit() ? probe.length * result.m_closestHitFraction : missed;
    }

    std::vector<Corners> triangles_near(const Probe &probe) override {
        const btVector3 middle = (to_bullet(probe.from) + end_of(probe)) / 2;
        const btVector3 reach = (end_of(probe) - middle).absolute() + btVector3(2, 2, 2) * sweep_radius;
        Gatherer gatherer;
        shape->processAllTriangles(&gatherer, middle - reach, middle + reach);
        return gatherer.triangles;
    }

  private:
    btTriangleIndexVertexArray parts;
    std::optional<btBvhTriangleMeshShape> shape;
    btCollisionObject body;
    btSphereShape ball{sweep_radius};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

} // namespace

std::unique_ptr<BulletSweeper> make_bullet() {
    return std::make_unique<Bullet>();
}
