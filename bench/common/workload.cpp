#include "common/workload.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <osg/BoundingBox>

#include <algorithm>
#include <cmath>
#include <stdexcept>

/* Knuth's 64-bit congruential generator. */
double Random::between(double low, double high) {
    state = 6364136223846793005U * state + 1442695040888963407U;
    return low + (high - low) * std::ldexp(double(state >> 11), -53);
}

double Random::spread_between(double low, double high) {
    return low * std::pow(high / low, between(0, 1));
}

/* ---- Scenes ---- */

/* No slope reaches 45 degrees. */
double ground_height(double x, double z) {
    const double hills = 25 * std::sin(0.011 * x) * std::cos(0.013 * z);
    const double knolls = 6 * std::sin(0.047 * x + 1) * std::sin(0.041 * z);
    return hills + knolls + 0.8 * std::sin(0.23 * x) * std::cos(0.19 * z);
}

static void add_quad(Scene &scene, uint32_t base, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    for (const uint32_t corner : {a, b, c, a, c, d}) scene.indices->push_back(base + corner);
}

/* Embree reads four floats at the last vertex. */
static Scene padded(Scene scene) {
    scene.vertices->reserve(scene.vertices->size() + 1);
    return scene;
}

Scene make_terrain(size_t triangles) {
    Scene scene;
    scene.cells = uint32_t(std::sqrt(double(triangles) / 2));
    const uint32_t row = scene.cells + 1;
    const double spacing = 1000.0 / scene.cells;
    Random random(1);
    for (uint32_t vertex = 0; vertex < row * row; vertex++) {
        const uint32_t across = vertex % row, along = vertex / row;
        const double x = across * spacing - 500, z = along * spacing - 500;
        scene.vertices->push_back(osg::Vec3d(x, ground_height(x, z) + spacing * random.between(-0.02, 0.02), z));
        if (across < scene.cells && along < scene.cells) add_quad(scene, vertex, 0, row, row + 1, 1);
    }
    return padded(scene);
}

/* Stands it on the ground, sunk enough not to float on a slope. */
static void add_box(Scene &scene, double x, double z, const osg::Vec3d &size, double heading) {
    const auto base = uint32_t(scene.vertices->size());
    const osg::Vec3d length_way(std::cos(heading), 0, std::sin(heading)), width_way(-length_way.z(), 0, length_way.x());
    const double footing = std::min(12.0, 0.3 * std::max(size.x(), size.z()));
    for (const double height : {-footing, size.y()})
        for (const double width : {-size.z() / 2, size.z() / 2})
            for (const double length : {-size.x() / 2, size.x() / 2})
                scene.vertices->push_back(osg::Vec3d(x, ground_height(x, z) + height, z) + length_way * length +
                                          width_way * width);
    add_quad(scene, base, 0, 1, 3, 2);
    add_quad(scene, base, 4, 6, 7, 5);
    add_quad(scene, base, 0, 4, 5, 1);
    add_quad(scene, base, 2, 3, 7, 6);
    add_quad(scene, base, 0, 2, 6, 4);
    add_quad(scene, base, 1, 5, 7, 3);
}

Scene make_town(size_t triangles) {
    constexpr size_t buildings = 300, walls = 40, box_triangles = 12;
    Scene scene = make_terrain(triangles * 7 / 10);
    Random random(2);
    std::vector<Footprint> clusters(200);
    for (Footprint &cluster : clusters) {
        cluster.x = random.between(-440, 440);
        cluster.radius = random.spread_between(10, 60);
        cluster.z = random.between(-440, 440);
    }
    for (size_t box = 0; scene.triangle_count() + box_triangles <= triangles; box++) {
        double x = random.between(-450, 450), z = random.between(-450, 450);
        const double heading = random.between(0, osg::PI);
        osg::Vec3d size;
        if (box < buildings) {
            size = {random.spread_between(6, 40), random.spread_between(4, 80), random.spread_between(6, 40)};
            scene.buildings.push_back({x, z, std::hypot(size.x(), size.z()) / 2});
        } else if (box < buildings + walls) {
            size = {random.spread_between(50, 200), random.between(2, 6), 0.2};
        } else {
            const Footprint &cluster = clusters[box % clusters.size()];
            const double out = cluster.radius * std::sqrt(random.between(0, 1)), round = random.between(0, 2 * osg::PI);
            x = cluster.x + out * std::cos(round);
            z = cluster.z + out * std::sin(round);
            size = {random.spread_between(0.03, 1.5), random.spread_between(0.03, 3), random.spread_between(0.03, 1.5)};
        }
        add_box(scene, x, z, size, heading);
    }
    return padded(scene);
}

static osg::BoundingBox bounds_of(const Scene &scene) {
    osg::BoundingBox bounds;
    for (const uint32_t index : *scene.indices) bounds.expandBy((*scene.vertices)[index]);
    return bounds;
}

Scene load_level(const std::string &path) {
    Assimp::Importer importer;
    const aiScene *const model = importer.ReadFile(path, aiProcess_Triangulate | aiProcess_PreTransformVertices |
                                                             aiProcess_JoinIdenticalVertices);
    if (!model) throw std::runtime_error(path + ": " + importer.GetErrorString());
    Scene scene;
    for (unsigned m = 0; m < model->mNumMeshes; m++) {
        const aiMesh &mesh = *model->mMeshes[m];
        const auto base = uint32_t(scene.vertices->size());
        for (const aiVector3D *v = mesh.mVertices; v < mesh.mVertices + mesh.mNumVertices; v++)
            scene.vertices->push_back({v->x, v->y, v->z});
        for (const aiFace *face = mesh.mFaces; face < mesh.mFaces + mesh.mNumFaces; face++)
            for (unsigned corner = 0; corner < 3 && face->mNumIndices == 3; corner++)
                scene.indices->push_back(base + face->mIndices[corner]);
    }
    const osg::BoundingBox bounds = bounds_of(scene);
    if (!bounds.valid() || bounds.radius() == 0) throw std::runtime_error(path + ": it has no triangles");
    for (osg::Vec3f &vertex : *scene.vertices) vertex = (vertex - bounds.center()) * (50 / bounds.radius());
    return padded(scene);
}

/* ---- Queries ---- */

osg::Vec3f direction_of(double heading, double pitch) {
    const double level = std::cos(osg::DegreesToRadians(pitch));
    return osg::Vec3d(level * std::cos(heading), std::sin(osg::DegreesToRadians(pitch)), level * std::sin(heading));
}

static Probe aimed(const osg::Vec3f &from, double heading, Work work, Random &random) {
    if (work == Work::nearest) return {from, {}, 2};
    if (work == Work::ground) return {from, {0, -1, 0}, 100};
    if (work == Work::sweep) return {from, direction_of(heading, random.between(-15, 15)), 8};
    return {from, direction_of(heading, random.between(-45, 5)), 2000};
}

static double eye_height(Work work, Random &random) {
    if (work == Work::pick) return random.spread_between(2, 60);
    if (work == Work::ground) return random.between(2, 20);
    return work == Work::flight ? 12 : random.between(0.8, 2);
}

/* Wanders a quarter of a unit at a time, and turns back near the edge. */
struct Flyer {
    osg::Vec2d place;
    double course = 0;

    void step(Random &random) {
        const bool leaving = place.length() > 400 && place * osg::Vec2d(std::cos(course), std::sin(course)) > 0;
        course += leaving ? 0.02 : random.between(-0.03, 0.03);
        place += osg::Vec2d(std::cos(course), std::sin(course)) * 0.25;
    }
};

static std::vector<Probe> probes_in_town(const Scene &scene, Work work, size_t count, Random &random) {
    std::vector<Probe> probes;
    Flyer flyer;
    while (probes.size() < count) {
        osg::Vec2d place{random.between(-450, 450), random.between(-450, 450)};
        double heading = random.between(0, 2 * osg::PI);
        if (work == Work::flight) {
            flyer.step(random);
            place = flyer.place;
        }
        if (std::any_of(scene.buildings.begin(), scene.buildings.end(), [&](const Footprint &building) {
                return (place - osg::Vec2d(building.x, building.z)).length() < building.radius + 1;
            }))
            continue;
        if (work == Work::flight) heading = flyer.course + random.between(-0.8, 0.8);
        const double height = ground_height(place.x(), place.y()) + eye_height(work, random);
        probes.push_back(aimed(osg::Vec3d(place.x(), height, place.y()), heading, work, random));
    }
    return probes;
}

/* From anywhere in the level's box. A flight goes straight to each such place in turn. */
static std::vector<Probe> probes_in_level(const Scene &scene, Work work, size_t count, Random &random) {
    const osg::BoundingBox bounds = bounds_of(scene);
    std::vector<Probe> probes;
    osg::Vec3f eye, goal;
    while (probes.size() < count) {
        if ((goal - eye).length() < 1)
            for (int axis = 0; axis < 3; axis++)
                goal[axis] = float(random.between(bounds._min[axis], bounds._max[axis]));
        const osg::Vec3f way = goal - eye;
        eye = work == Work::flight ? eye + way * (0.25F / way.length()) : goal;
        const double heading = work == Work::flight ? std::atan2(way.z(), way.x()) + random.between(-0.8, 0.8)
                                                    : random.between(0, 2 * osg::PI);
        probes.push_back(aimed(eye, heading, work, random));
    }
    return probes;
}

std::vector<Probe> make_probes(const Scene &scene, Work work, size_t count) {
    Random random(100 + uint64_t(work));
    return scene.cells > 0 ? probes_in_town(scene, work, count, random) : probes_in_level(scene, work, count, random);
}
