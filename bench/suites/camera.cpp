/* A frame of the camera: a character's beside one Bullet sweep, a drag beside OpenSceneGraph's, and one at rest. */
#include "common/collider.h"
#include "common/measure.h"

#include <osgGA/OrbitManipulator>
#include <roam/character.h>
#include <roam/rig.h>
#include <roam/snapshot.h>

#include <cmath>
#include <cstdlib>

namespace {

using CameraPointer = std::unique_ptr<roam_camera, void (*)(roam_camera *)>;

/* What a camera asks for, counted. */
struct Ledger {
    roam_mesh *mesh;
    size_t allocations = 0, queries = 0, casts = 0, contacts = 0, steps = 0;
};

template <roam_query_fn *ask> bool counted(void *user, const roam_query *query, roam_hit *hit) {
    Ledger &ledger = *static_cast<Ledger *>(user);
    const bool found = ask(ledger.mesh, query, hit);
    ledger.queries++;
    ledger.casts += query->length > 0;
    ledger.contacts += found && std::abs(hit->normal.y) < 0.5; /* a wall, not the ground */
    return found;
}

/* A camera that is given the mesh itself keeps the part of it that is nearby. It cannot with a host's callbacks. */
enum class Asking { mesh, callbacks };

CameraPointer make_chase(Ledger &ledger, roam_rig_type &type, Asking asking) {
    const auto allocate = [](void *user, size_t bytes) {
        static_cast<Ledger *>(user)->allocations++;
        return std::malloc(bytes);
    };
    const roam_allocator allocator = {sizeof allocator, &ledger, allocate,
                                      [](void *, void *memory) { std::free(memory); }};
    type.size = sizeof type;
    type.name = "counted";
    type.user = &ledger;
    type.base = roam_chase;
    type.advance = [](void *state, roam_step *step) {
        static_cast<Ledger *>(roam_state_user(state))->steps++;
        return roam_base_advance(state, step);
    };
    CameraPointer cam(roam_create(&allocator), roam_destroy);
    roam_add(cam.get(), &type, nullptr);
    roam_world_mesh(cam.get(), ledger.mesh);
    if (asking == Asking::mesh) return cam;
    roam_world(cam.get(), counted<roam_mesh_cast>, &ledger);
    roam_world_nearest(cam.get(), counted<roam_mesh_nearest>, &ledger);
    return cam;
}

struct ChaseRun {
    double microseconds, queries, wall_share, speed;
    size_t allocations, work_at_rest;
    roam_vec3 sum_of_eyes;
};

/* From each of the sweeps' starting points it runs for ten seconds, with the mouse steering in every frame. */
void run_chase(const Scene &scene, const std::vector<Probe> &starts, Asking asking, ChaseRun &run) {
    constexpr size_t spells = 40, frames = 600;
    const MeshPointer mesh = make_mesh(scene);
    Ledger ledger{mesh.get()};
    roam_rig_type type{};
    const CameraPointer owner = make_chase(ledger, type, asking);
    roam_camera *const cam = owner.get();
    ledger.allocations = 0;
    double now = 0, seconds = 0, travelled = 0;
    size_t queries = 0, wall_frames = 0;
    roam_vec3 sum_of_eyes = {0, 0, 0};
    roam_hold(cam, now, "forward", 1);
    roam_hold(cam, now, "fast", 1);
    for (size_t spell = 0; spell < spells; spell++) {
        const osg::Vec3f from = starts[spell].from;
        const roam_vec3 feet = {from.x(), ground_height(from.x(), from.z()), from.z()};
        roam_stand(cam, &feet, 37.0 * double(spell));
        roam_home(cam, now, 0);
        const double start = cpu_seconds(), queries_before = double(ledger.queries);
        for (size_t frame = 0; frame < frames; frame++) {
            const size_t contacts = ledger.contacts;
            now += 1.0 / 60;
            roam_look(cam, now - 0.002, frame / 120 % 2 ? 2 : -1, 0);
            const roam_shot *shot = roam_update(cam, now);
            travelled += roam_length(shot->body->velocity) / 60;
            sum_of_eyes = roam_plus(sum_of_eyes, shot->view.pose.position);
            wall_frames += ledger.contacts > contacts;
        }
        seconds += cpu_seconds() - start;
        queries += ledger.queries - size_t(queries_before);
    }
    constexpr double count = spells * frames;
    run = {1e6 * seconds / count,
           double(queries) / count,
           double(wall_frames) / count,
           travelled / now,
           ledger.allocations,
           0,
           sum_of_eyes};

    roam_blur(cam, now);
    for (int frame = 0; frame < 300; frame++) roam_update(cam, now += 1.0 / 60);
    const size_t work = ledger.steps + ledger.queries;
    for (int frame = 0; frame < 1000; frame++) roam_update(cam, now += 1.0 / 60);
    run.work_at_rest = ledger.steps + ledger.queries - work;
}

bool compare_chase(size_t triangles, int repeats) {
    const Scene scene = make_town(triangles);
    const std::vector<Probe> probes = make_probes(scene, Work::sweep, 20'000);
    std::vector<double> ours, called_back, theirs;
    ChaseRun direct{}, run{};
    for (int repeat = 0; repeat < repeats; repeat++) {
        direct = in_child<ChaseRun>([&](ChaseRun &result) { run_chase(scene, probes, Asking::mesh, result); });
        run = in_child<ChaseRun>([&](ChaseRun &result) { run_chase(scene, probes, Asking::callbacks, result); });
        ours.push_back(direct.microseconds);
        called_back.push_back(run.microseconds);
        theirs.push_back(in_child<double>([&](double &microseconds) {
            const auto bullet = make_bullet();
            bullet->build(scene);
            const double start = cpu_seconds();
            for (const Probe &probe : probes) bullet->sweep(probe);
            microseconds = 1e6 * (cpu_seconds() - start) / double(probes.size());
        }));
    }
    print_heading("Chase in the town, " + std::to_string(scene.triangle_count()) + " triangles, median of " +
                  std::to_string(repeats));
    print_row("a 60 Hz frame, us", median(ours), "a Bullet sweep", median(theirs),
              {Target::ratio_at_most, 0.7, triangles == 1'000'000});
    print_row("the same through callbacks, us", median(called_back), "a Bullet sweep", median(theirs));
    bool agreed = print_check(run.speed > 2 && run.wall_share > 0,
                              "it ran at %.1f m/s, met a wall in %.0f%% of the frames, and made %.1f queries a frame",
                              run.speed, 100 * run.wall_share, run.queries);
    const double apart = roam_distance(direct.sum_of_eyes, run.sum_of_eyes);
    agreed &= print_check(apart == 0, "the sums of the two paths' eyes are %g apart", apart);
    const size_t allocations = direct.allocations + run.allocations, work = direct.work_at_rest + run.work_at_rest;
    return print_check(allocations == 0 && work == 0, "%zu allocations; %zu steps and queries in 1000 frames at rest",
                       allocations, work) &&
           agreed;
}

/* ---- Following ---- */

/* A character runs as it does above, and `follow` gets its feet in every frame. No frame or look falls on a tick, which
 * would save a step. */
bool check_follow(size_t triangles) {
    constexpr size_t spells = 40, frames = 600;
    constexpr double most_casts = 8;
    const Scene scene = make_town(triangles);
    const std::vector<Probe> starts = make_probes(scene, Work::sweep, spells);
    const MeshPointer mesh = make_mesh(scene);
    Ledger ledger{mesh.get()};
    size_t short_frames = 0;
    for (size_t spell = 0; spell < spells; spell++) {
        const CameraPointer runner(roam_create(nullptr), roam_destroy), follower(roam_create(nullptr), roam_destroy);
        const osg::Vec3f from = starts[spell].from;
        const roam_vec3 feet = {from.x(), ground_height(from.x(), from.z()), from.z()};
        roam_add(runner.get(), roam_chase(), nullptr);
        roam_world_mesh(runner.get(), mesh.get());
        roam_stand(runner.get(), &feet, 37.0 * double(spell));
        roam_hold(runner.get(), 0, "forward", 1);
        roam_hold(runner.get(), 0, "fast", 1);
        roam_add(follower.get(), roam_follow(), nullptr);
        roam_world(follower.get(), counted<roam_mesh_cast>, &ledger);
        roam_world_nearest(follower.get(), counted<roam_mesh_nearest>, &ledger);
        roam_warp(follower.get(), 0, ROAM_LIVE, &roam_update(runner.get(), 0)->body->pose);
        for (size_t frame = 1; frame <= frames; frame++) {
            const double now = double(frame) / 60 + 0.003, look = frame / 120 % 2 ? 2 : -1;
            roam_look(runner.get(), now - 0.002, look, 0);
            roam_look(follower.get(), now - 0.002, look, 0);
            roam_target(follower.get(), now, ROAM_LIVE, &roam_update(runner.get(), now)->body->pose, nullptr);
            short_frames += roam_update(follower.get(), now)->target_distance < 3.5;
        }
    }
    constexpr double count = spells * frames;
    print_heading("Follow in the town, " + std::to_string(scene.triangle_count()) + " triangles");
    return print_check(
        double(ledger.casts) <= most_casts * count && short_frames > 0,
        "%.1f casts (at most %.0f) and %.1f nearest points in a 60 Hz frame; walls shortened it in %.0f%%",
        double(ledger.casts) / count, most_casts, double(ledger.queries - ledger.casts) / count,
        100 * double(short_frames) / count);
}

/* ---- A drag ---- */

/* OpenSceneGraph never normalises its quaternion, whose rounding error grows until it shows: it is compared early. */
constexpr size_t drag_count = 100'000, compared_event = 200;

struct DragRun {
    double nanoseconds, matrix[16];
};

osg::Vec2f drag_pixel(size_t index) {
    const double angle = double(index) / 160;
    return {float(400 + 200 * std::sin(angle)), float(300 + 100 * std::sin(2 * angle))};
}

void drag_roam(DragRun &run) {
    const CameraPointer owner(roam_create(nullptr), roam_destroy);
    roam_camera *const cam = owner.get();
    const roam_home_view home = {{0, -10, 0}, {0, 0, 0}, {0, 0, 1}};
    roam_add(cam, roam_orbit(), "preset=osg up=z");
    roam_viewport(cam, 800, 600);
    roam_set_home(cam, &home);
    roam_button(cam, 0, ROAM_BUTTON_LEFT, true, 400, 300);
    std::vector<osg::Vec2f> pixels;
    for (size_t i = 0; i < drag_count; i++) pixels.push_back(drag_pixel(i));
    double matrix[16];
    const double start = cpu_seconds();
    for (size_t i = 0; i < drag_count; i++) {
        roam_pointer(cam, 1e-3 * double(i), pixels[i].x(), pixels[i].y());
        roam_update(cam, 1e-3 * double(i));
        roam_view_matrix(cam, i == compared_event ? run.matrix : matrix);
    }
    run.nanoseconds = 1e9 * (cpu_seconds() - start) / drag_count;
}

struct NoWindow : osgGA::GUIActionAdapter {
    void requestRedraw() override {}
    void requestContinuousUpdate(bool) override {}
    void requestWarpPointer(float, float) override {}
};

void drag_osg(DragRun &run) {
    const osg::ref_ptr<osgGA::OrbitManipulator> orbit = new osgGA::OrbitManipulator;
    orbit->setHomePosition({0, -10, 0}, {0, 0, 0}, {0, 0, 1});
    orbit->home(0);
    std::vector<osg::ref_ptr<osgGA::GUIEventAdapter>> events;
    for (size_t i = 0; i < drag_count; i++) {
        osgGA::GUIEventAdapter &event = *events.emplace_back(new osgGA::GUIEventAdapter);
        event.setEventType(osgGA::GUIEventAdapter::DRAG);
        event.setInputRange(0, 0, 799, 599);
        event.setButtonMask(osgGA::GUIEventAdapter::LEFT_MOUSE_BUTTON);
        event.setTime(1e-3 * double(i));
        event.setX(drag_pixel(i).x());
        event.setY(drag_pixel(i).y());
    }
    NoWindow window;
    const double start = cpu_seconds();
    for (size_t i = 0; i < drag_count; i++) {
        orbit->handle(*events[i], window);
        const osg::Matrixd matrix = orbit->getInverseMatrix();
        if (i == compared_event) std::copy_n(matrix.ptr(), 16, run.matrix);
    }
    run.nanoseconds = 1e9 * (cpu_seconds() - start) / drag_count;
}

bool compare_drag(int repeats) {
    std::vector<double> ours, theirs;
    double difference = 0;
    for (int repeat = 0; repeat < repeats; repeat++) {
        const DragRun roam = in_child<DragRun>(drag_roam), osg = in_child<DragRun>(drag_osg);
        ours.push_back(roam.nanoseconds);
        theirs.push_back(osg.nanoseconds);
        for (size_t i = 0; i < 16; i++) difference += std::abs(roam.matrix[i] - osg.matrix[i]) / repeats;
    }
    print_heading("An orbit with preset=osg, median of " + std::to_string(repeats));
    print_row("a drag and the view matrix, ns", median(ours), "OpenSceneGraph", median(theirs),
              {Target::ratio_at_most, 1});
    return print_check(difference < 1e-5, "after %zu events the matrices are %.1e apart", compared_event, difference);
}

/* ---- A snapshot ---- */

bool time_snapshots() {
    constexpr size_t count = 20'000;
    const CameraPointer cam(roam_create(nullptr), roam_destroy);
    roam_add(cam.get(), roam_chase(), nullptr);
    roam_hold(cam.get(), 0, "forward", 1);
    roam_update(cam.get(), 1);
    std::vector<unsigned char> bytes(roam_snapshot(cam.get(), nullptr, 0));
    bool were_accepted = true;
    const double start = cpu_seconds();
    for (size_t i = 0; i < count; i++) roam_snapshot(cam.get(), bytes.data(), bytes.size());
    const double taken = cpu_seconds();
    for (size_t i = 0; i < count; i++) were_accepted &= roam_rewind(cam.get(), bytes.data(), bytes.size()) == 0;
    const double rewound = cpu_seconds();
    print_heading("A camera with chase");
    print_row("a snapshot, us", 1e6 * (taken - start) / count, "", 0, {Target::value_at_most, 10});
    print_row("a rewind, us", 1e6 * (rewound - taken) / count, "", 0, {Target::value_at_most, 10});
    return print_check(were_accepted, "it has %zu bytes", bytes.size());
}

bool compare_cameras(const Options &options) {
    bool agreed = compare_drag(options.repeats > 0 ? options.repeats : 21);
    agreed &= time_snapshots();
    for (const size_t triangles : options.triangles) agreed &= compare_chase(triangles, options.repeats_for(triangles));
    for (const size_t triangles : options.triangles) agreed &= check_follow(triangles);
    return agreed;
}

} // namespace

int main(int argc, char **argv) {
    return run_suite(argc, argv, compare_cameras);
}
