/* The seeded scenes and queries that every library is given. Y is up. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <osg/Array>
#include <osg/PrimitiveSet>

#include <cstdint>
#include <string>
#include <vector>

class Random {
  public:
    explicit Random(uint64_t seed) : state(seed) {}
    double between(double low, double high);
    double spread_between(double low, double high); /* uniform in its logarithm */

  private:
    uint64_t state;
};

struct Footprint {
    double x, z, radius;
};

/* OpenSceneGraph reads only arrays of its own, and the others can borrow those. */
struct Scene {
    osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    osg::ref_ptr<osg::DrawElementsUInt> indices = new osg::DrawElementsUInt(GL_TRIANGLES);
    uint32_t cells = 0; /* along a side of the terrain, whose vertices come first; 0 for a level */
    std::vector<Footprint> buildings;

    size_t triangle_count() const {
        return indices->size() / 3;
    }
};

double ground_height(double x, double z);

/* Both are 1000 units square however many triangles they have. The town is 70% terrain, and the rest is 300 buildings,
 * 40 long thin walls, and small boxes in 200 clusters. */
Scene make_terrain(size_t triangles);
Scene make_town(size_t triangles);

/* A model file, scaled to be 100 units from corner to corner. */
Scene load_level(const std::string &path);

/* In floats, which every library can take as they are. */
struct Probe {
    osg::Vec3f from, direction;
    float length;
};

constexpr float sweep_radius = 0.3F;

enum class Work {
    pick,   /* each from a new eye */
    flight, /* picks from an eye that flies on steadily */
    ground, /* straight down */
    sweep,  /* 8 units long, near the ground */
    nearest /* within 2 units, from near the ground */
};

/* The unit vector at a heading in radians, and a pitch in degrees. */
osg::Vec3f direction_of(double heading, double pitch);

std::vector<Probe> make_probes(const Scene &scene, Work work, size_t count);

#endif
