/* Rays aimed at the terrain's shared vertices and edges. They are steeper than any slope, so each miss is a leak. */
#include "common/collider.h"
#include "common/measure.h"

namespace {

constexpr size_t ray_count = 100'000;

struct Aim {
    const char *name;
    bool at_edge, slanted;
};

constexpr Aim aims[] = {{"down at a vertex", false, false},
                        {"down at an edge", true, false},
                        {"slanting at a vertex", false, true},
                        {"slanting at an edge", true, true}};

Probe aimed_probe(const Scene &terrain, const Aim &aim, size_t serial, Random &random) {
    const size_t row = terrain.cells + 1, neighbours[] = {1, row, row + 1};
    const auto across = size_t(random.between(2, terrain.cells - 2)),
               along = size_t(random.between(2, terrain.cells - 2));
    const osg::Vec3f *const vertex = &(*terrain.vertices)[along * row + across];
    osg::Vec3d target = *vertex;
    if (aim.at_edge) target += (osg::Vec3d(vertex[neighbours[serial % 3]]) - target) * random.between(0, 1);

    const double heading = random.between(0, 2 * osg::PI), pitch = random.between(50, 89);
    const double distance = random.spread_between(2, 200);
    const osg::Vec3d back = aim.slanted ? direction_of(heading, pitch) : osg::Y_AXIS;
    const osg::Vec3f from = target + back * distance;
    osg::Vec3d direction = aim.slanted ? target - from : -back;
    direction.normalize();
    return {from, direction, float(2 * distance)};
}

using Leaks = std::array<double, std::size(aims)>;

Leaks count_leaks(const Scene &terrain, const std::function<std::unique_ptr<Collider>()> &make) {
    return in_child<Leaks>([&](Leaks &leaks) {
        const auto collider = make();
        collider->build(terrain);
        for (size_t kind = 0; kind < leaks.size(); kind++) {
            Random random(200 + kind);
            for (size_t i = 0; i < ray_count; i++)
                leaks[kind] += collider->ray(aimed_probe(terrain, aims[kind], i, random)) == missed;
        }
    });
}

bool compare_leaks(const Options &options) {
    bool watertight = true;
    for (const size_t triangles : options.triangles) {
        const Scene terrain = make_terrain(triangles);
        const Leaks ours = count_leaks(terrain, make_roam);
        const Leaks embree = count_leaks(terrain, make_embree), osg = count_leaks(terrain, make_osg);
        print_heading("Terrain, " + std::to_string(terrain.triangle_count()) + " triangles, leaks in " +
                      std::to_string(ray_count) + " rays");
        for (size_t kind = 0; kind < ours.size(); kind++) {
            print_row(aims[kind].name, ours[kind], "Embree", embree[kind], {Target::value_at_most, 0});
            print_row("", ours[kind], "OpenSceneGraph", osg[kind]);
            watertight &= ours[kind] == 0;
        }
    }
    return watertight;
}

} // namespace

int main(int argc, char **argv) {
    return run_suite(argc, argv, compare_leaks);
}
