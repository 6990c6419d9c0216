#include "common/measure.h"

#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <stdexcept>

int Options::repeats_for(size_t triangle_count) const {
    return repeats > 0 ? repeats : triangle_count > 3'000'000 ? 3 : 7;
}

static bool read_options(int argc, char **argv, Options &options) {
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 == argc) return false;
        const std::string name = argv[i];
        char *end = nullptr;
        const long number = std::strtol(argv[i + 1], &end, 10);
        if (name == "--level")
            options.levels.emplace_back(argv[i + 1]);
        else if (name == "--triangles" && !*end && number >= 20'000 && number <= 100'000'000)
            options.triangles.push_back(size_t(number));
        else if (name == "--repeats" && !*end && number >= 1 && number <= 1000)
            options.repeats = int(number);
        else
            return false;
    }
    if (options.triangles.empty() && options.levels.empty()) {
        options.triangles = {100'000, 1'000'000, 10'000'000};
        options.levels = {"/usr/share/assimp/models/IFC/AC14-FZK-Haus.ifc"};
    }
    return true;
}

int run_suite(int argc, char **argv, bool (*suite)(const Options &)) {
    Options options;
    if (!read_options(argc, argv, options)) {
        std::fputs("usage: bench/run [SUITE]... [--triangles 20000..100000000]... [--repeats N] [--level MODEL]...\n",
                   stderr);
        return 2;
    }
    try {
        return suite(options) ? 0 : 1;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}

double cpu_seconds() {
    return double(std::clock()) / CLOCKS_PER_SEC;
}

static double status_bytes(const std::string &field) {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == field && status >> kibibytes) return 1024 * kibibytes;
    throw std::runtime_error("/proc/self/status has no " + field);
}

double resident_bytes() {
    malloc_trim(0);
    return status_bytes("RssAnon:");
}

double peak_resident_bytes() {
    return status_bytes("VmHWM:") - status_bytes("RssFile:") - status_bytes("RssShmem:");
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    const size_t count = values.size();
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* Left alone, children take the cores in turn, and one library could get the busier core every time. */
static void keep_to_core(int core) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    if (sched_setaffinity(0, sizeof cores, &cores) != 0) throw std::runtime_error("cannot keep to one core");
}

void run_in_child(void *result, size_t size, const std::function<void(void *)> &work) {
    static const int core = sched_getcpu();
    void *const shared = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) throw std::runtime_error("no memory to share with a child process");
    std::fflush(stdout);
    malloc_trim(0); /* or what is free here would count toward the child's peak */
    const pid_t child = fork();
    if (child == 0) {
        try {
            keep_to_core(core);
            work(shared);
            _exit(0);
        } catch (const std::exception &error) {
            std::fprintf(stderr, "bench: %s\n", error.what());
            _exit(1);
        }
    }
    int status = 1;
    if (child > 0) waitpid(child, &status, 0);
    std::memcpy(result, shared, size);
    munmap(shared, size);
    if (status != 0) throw std::runtime_error("a measuring process failed");
}

void print_heading(const std::string &title) {
    std::printf("\n%s\n  %-34s %9s  %-15s %9s  %-14s %s\n", title.c_str(), "", "roam", "peer", "", "ratio", "target");
}

void print_row(const std::string &work, double ours, const std::string &peer, double theirs, Target target) {
    char ratio[32] = "";
    if (target.kind == Target::faster_by)
        std::snprintf(ratio, sizeof ratio, "%.1f x faster", theirs / ours);
    else if (theirs > 0)
        std::snprintf(ratio, sizeof ratio, "%.2f x", ours / theirs);
    std::printf("  %-34s %9.5g  %-15s %9.5g  %-14s", work.c_str(), ours, peer.c_str(), theirs, ratio);

    const auto verdict = [](bool holds) { return holds ? "holds" : "MISSED"; };
    const double limit = target.limit;
    switch (target.applies ? target.kind : Target::none) {
    case Target::none: break;
    case Target::ratio_at_most: std::printf(" at most %g x: %s", limit, verdict(ours <= limit * theirs)); break;
    case Target::faster_by: std::printf(" at least %g x: %s", limit, verdict(ours * limit <= theirs)); break;
    case Target::value_at_most: std::printf(" at most %g: %s", limit, verdict(ours <= limit)); break;
    }
    std::putchar('\n');
}

bool print_check(bool agreed, const char *format, ...) {
    std::printf("  %s: ", agreed ? "agreed" : "DISAGREED");
    va_list arguments;
    va_start(arguments, format);
    std::vprintf(format, arguments);
    va_end(arguments);
    std::putchar('\n');
    return agreed;
}
