/* roam and its peers, behind one interface. */
#ifndef BENCH_COLLIDER_H
#define BENCH_COLLIDER_H

#include "common/workload.h"

#include <roam/mesh.h>

#include <array>
#include <memory>
#include <optional>

/* The distance of a probe that hits nothing. */
constexpr double missed = -1;

/* What a library needs before it sees a scene is made by its constructor, and so is not timed. */
class Collider {
  public:
    virtual ~Collider() = default;
    virtual void build(const Scene &scene) = 0;
    virtual double ray(const Probe &probe) = 0;
};

class Sweeper : public virtual Collider {
  public:
    virtual double sweep(const Probe &probe) = 0;
};

class Finder : public virtual Collider {
  public:
    /* How far the nearest point is, if that is within the probe's length. */
    virtual double nearest(const Probe &probe) = 0;
};

using Corners = std::array<osg::Vec3d, 3>;

class BulletSweeper : public Sweeper {
  public:
    /* At least all that a sweep can touch. */
    virtual std::vector<Corners> triangles_near(const Probe &probe) = 0;
};

std::unique_ptr<Sweeper> make_roam();
std::unique_ptr<Finder> make_embree();        /* medium quality, robust, one thread */
std::unique_ptr<BulletSweeper> make_bullet(); /* a quantised btBvhTriangleMeshShape in a collision world */
std::unique_ptr<Collider> make_osg();         /* a LineSegmentIntersector on a KdTree */

using MeshPointer = std::unique_ptr<roam_mesh, void (*)(roam_mesh *)>;
MeshPointer make_mesh(const Scene &scene);

/* A sweep's distance by the textbook's formulas. Nothing if it starts out touching. */
std::optional<double> closed_form_sweep(const Probe &probe, const std::vector<Corners> &triangles);

#endif
