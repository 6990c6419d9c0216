#include "common/collider.h"

#include <roam/math.h>

#include <stdexcept>

MeshPointer make_mesh(const Scene &scene) {
    roam_mesh_data data{};
    data.size = sizeof data;
    data.vertices = scene.vertices->front().ptr();
    data.vertex_count = scene.vertices->size();
    data.indices = &scene.indices->front();
    data.triangle_count = scene.triangle_count();
    roam_problem problem;
    MeshPointer mesh(roam_mesh_create(&data, nullptr, &problem), roam_mesh_destroy);
    if (!mesh) throw std::runtime_error(problem.cause);
    return mesh;
}

namespace {

class Roam final : public Sweeper, public Finder {
  public:
    void build(const Scene &scene) override {
        mesh = make_mesh(scene);
    }

    double ray(const Probe &probe) override {
        return cast(probe, 0);
    }

    double sweep(const Probe &probe) override {
        return cast(probe, sweep_radius);
    }

    double nearest(const Probe &probe) override {
        roam_query query{};
        query.origin = roam_vec(probe.from.x(), probe.from.y(), probe.from.z());
        query.radius = probe.length;
        query.mask = ROAM_MASK_ALL;
        roam_hit hit;
        return roam_mesh_nearest(mesh.get(), &query, &hit) ? hit.distance : missed;
    }

  private:
    double cast(const Probe &probe, double radius) {
        roam_query query{};
        query.origin = roam_vec(probe.from.x(), probe.from.y(), probe.from.z());
        query.direction = roam_vec(probe.direction.x(), probe.direction.y(), probe.direction.z());
        /* A float's idea of length 1 is enough for a ray. */
        if (radius > 0) query.direction = roam_unit(query.direction);
        query.length = probe.length;
        query.radius = radius;
        query.mask = ROAM_MASK_ALL;
        roam_hit hit;
        return roam_mesh_cast(mesh.get(), &query, &hit) ? hit.distance : missed;
    }

    MeshPointer mesh{nullptr, roam_mesh_destroy};
};

} // namespace

std::unique_ptr<Sweeper> make_roam() {
    return std::make_unique<Roam>();
}
