/* Building, memory, rays, sweeps and nearest points, beside Embree, Bullet and OpenSceneGraph. */
#include "common/collider.h"
#include "common/measure.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace {

constexpr Work works[] = {Work::pick, Work::flight, Work::ground, Work::sweep, Work::nearest};
constexpr size_t work_count = std::size(works), sweeps = size_t(Work::sweep), nearest = size_t(Work::nearest);

/* The slow libraries get a tenth of the probes, and those are the ones whose answers are compared. */
constexpr size_t probe_count = 200'000, compared_count = probe_count / 10;

using Probes = std::array<std::vector<Probe>, work_count>;

struct Run {
    double build_ms, kept_bytes, peak_bytes; /* the bytes are for each triangle */
    double microseconds[work_count];
    double answers[work_count][compared_count];
};

/* No probe is asked twice, so the caches hold only what different probes share. */
void measure(Collider &collider, const Scene &scene, const Probes &probes, size_t count, Run &run) {
    const double bytes_before = resident_bytes(), build_start = cpu_seconds();
    collider.build(scene);
    run.build_ms = 1e3 * (cpu_seconds() - build_start);
    run.peak_bytes = (peak_resident_bytes() - bytes_before) / double(scene.triangle_count());
    run.kept_bytes = (resident_bytes() - bytes_before) / double(scene.triangle_count());

    std::vector<double> answers(count);
    const auto time = [&](size_t work, const auto &ask) {
        const double start = cpu_seconds();
        for (size_t i = 0; i < count; i++) answers[i] = ask(probes[work][i]);
        run.microseconds[work] = 1e6 * (cpu_seconds() - start) / double(count);
        std::copy_n(answers.begin(), compared_count, run.answers[work]);
    };
    for (size_t work = 0; work < sweeps; work++) time(work, [&](const Probe &probe) { return collider.ray(probe); });
    if (auto *const sweeper = dynamic_cast<Sweeper *>(&collider))
        time(sweeps, [&](const Probe &probe) { return sweeper->sweep(probe); });
    if (auto *const finder = dynamic_cast<Finder *>(&collider))
        time(nearest, [&](const Probe &probe) { return finder->nearest(probe); });
}

struct Library {
    const char *name;
    std::function<std::unique_ptr<Collider>()> make;
    size_t probes;
    std::vector<Run> runs = {};

    double median_of(const std::function<double(const Run &)> &figure) const {
        std::vector<double> values;
        for (const Run &run : runs) values.push_back(figure(run));
        return median(values);
    }
};

auto time_of(Work work) {
    return [work](const Run &run) { return run.microseconds[size_t(work)]; };
}

/* The peers work in floats, or leak, so a few rays that graze an edge come out differently. */
bool check_rays(const Library &ours, const Library &peer) {
    size_t different = 0;
    for (size_t work = 0; work < sweeps; work++)
        for (size_t i = 0; i < compared_count; i++)
            different += !(std::abs(ours.runs[0].answers[work][i] - peer.runs[0].answers[work][i]) <= 0.01);
    const size_t count = sweeps * compared_count;
    return print_check(different <= count / 1000, "%zu of %zu rays are more than 0.01 from %s's", different, count,
                       peer.name);
}

/* A miss counts as the whole radius, since rounding decides between the two there. */
bool check_nearest(const std::vector<Probe> &probes, const Library &ours, const Library &peer) {
    size_t different = 0, found = 0;
    for (size_t i = 0; i < compared_count; i++) {
        const auto distance = [&](const Library &library) {
            const double answer = library.runs[0].answers[nearest][i];
            return answer == missed ? probes[i].length : answer;
        };
        different += !(std::abs(distance(ours) - distance(peer)) <= 0.001);
        found += ours.runs[0].answers[nearest][i] != missed;
    }
    return print_check(different <= compared_count / 1000 && found > 0,
                       "%zu of %zu nearest points (%zu found) are more than 0.001 from %s's", different, compared_count,
                       found, peer.name);
}

bool check_sweeps(const Scene &scene, const std::vector<Probe> &probes, const Library &ours, const Library &bullet) {
    struct Errors {
        size_t count, hits, bullet_wrong;
        double worst;
    };
    const auto errors = in_child<Errors>([&](Errors &found) {
        const auto finder = make_bullet();
        finder->build(scene);
        for (size_t i = 0; i < compared_count; i++) {
            const std::optional<double> exact = closed_form_sweep(probes[i], finder->triangles_near(probes[i]));
            if (!exact) continue;
            const double error = std::abs(ours.runs[0].answers[sweeps][i] - *exact);
            if (!(error <= found.worst)) found.worst = error;
            found.count++;
            found.hits += *exact != missed;
            found.bullet_wrong += std::abs(bullet.runs[0].answers[sweeps][i] - *exact) > 0.01;
        }
    });
    return print_check(errors.worst <= 1e-4 && errors.hits > 0,
                       "%zu sweeps (%zu hit) are within %.1e of the closed form; %zu of Bullet's are over 0.01 out",
                       errors.count, errors.hits, errors.worst, errors.bullet_wrong);
}

bool compare_on(const std::string &title, const Scene &scene, int repeats) {
    Probes probes;
    for (const Work work : works) probes[size_t(work)] = make_probes(scene, work, probe_count);
    Library roam{"roam", make_roam, probe_count}, embree{"Embree", make_embree, probe_count};
    Library bullet{"Bullet", make_bullet, compared_count}, osg{"OpenSceneGraph", make_osg, compared_count};
    /* In turn, so that they share the machine's moods. */
    for (int repeat = 0; repeat < repeats; repeat++)
        for (Library *const library : {&embree, &roam, &bullet, &osg})
            library->runs.push_back(
                in_child<Run>([&](Run &run) { measure(*library->make(), scene, probes, library->probes, run); }));

    print_heading(title + ", " + std::to_string(scene.triangle_count()) + " triangles, median of " +
                  std::to_string(repeats));
    const auto row = [&](const char *work, const Library &peer, const auto &figure, Target target = {}) {
        print_row(work, roam.median_of(figure), peer.name, peer.median_of(figure), target);
    };
    /* The town of a million triangles has the hardest targets. */
    const bool is_town = scene.cells > 0,
               is_million = is_town && std::lround(double(scene.triangle_count()) / 1e5) == 10;
    row("build, ms", embree, &Run::build_ms, {Target::ratio_at_most, 0.35, is_town});
    row("bytes a triangle", embree, &Run::kept_bytes, {Target::value_at_most, 16, is_town});
    row("bytes a triangle at the peak", embree, &Run::peak_bytes, {Target::value_at_most, 40, is_town});
    row("pick ray, us", embree, time_of(Work::pick), {Target::ratio_at_most, is_million ? 1.1 : 1.4});
    row("pick ray, us", osg, time_of(Work::pick));
    row("pick ray in flight, us", embree, time_of(Work::flight));
    row("ray to the ground, us", embree, time_of(Work::ground));
    row("sphere sweep, us", bullet, time_of(Work::sweep), {Target::faster_by, is_million ? 18.0 : 12.0});
    row("nearest point, us", embree, time_of(Work::nearest), {Target::ratio_at_most, 1});

    bool agreed = check_sweeps(scene, probes[sweeps], roam, bullet);
    agreed &= check_nearest(probes[nearest], roam, embree);
    for (const Library *const peer : {&embree, &bullet, &osg}) agreed &= check_rays(roam, *peer);
    return agreed;
}

bool compare_queries(const Options &options) {
    bool agreed = true;
    for (const size_t triangles : options.triangles)
        agreed &= compare_on("Town", make_town(triangles), options.repeats_for(triangles));
    for (const std::string &path : options.levels) {
        const Scene level = load_level(path);
        agreed &=
            compare_on(std::filesystem::path(path).filename(), level, options.repeats_for(level.triangle_count()));
    }
    return agreed;
}

} // namespace

int main(int argc, char **argv) {
    return run_suite(argc, argv, compare_queries);
}
