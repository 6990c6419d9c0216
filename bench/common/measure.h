/* What every suite needs: its options, clocks, fresh processes, and rows of the table. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <cstddef>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

struct Options {
    std::vector<size_t> triangles;
    std::vector<std::string> levels;
    int repeats = 0; /* 0 leaves it to repeats_for */

    int repeats_for(size_t triangle_count) const;
};

/* Reads the options and runs the suite, which returns whether all answers agreed. Returns the exit status. */
int run_suite(int argc, char **argv, bool (*suite)(const Options &));

/* This process's own, so that a busy machine matters less. */
double cpu_seconds();

/* Bytes of memory that no file backs: now, and at most since the process began. */
double resident_bytes();
double peak_resident_bytes();

double median(std::vector<double> values);

/* Runs `work` in a child process, so that no run inherits another's heap, and copies back what it wrote. Every child
 * runs on the same core. */
void run_in_child(void *result, size_t size, const std::function<void(void *)> &work);

template <class Result> Result in_child(const std::function<void(Result &)> &work) {
    static_assert(std::is_trivially_copyable_v<Result>);
    Result result;
    run_in_child(&result, sizeof result, [&](void *shared) { work(*static_cast<Result *>(shared)); });
    return result;
}

struct Target {
    enum Kind { none, ratio_at_most, faster_by, value_at_most } kind = none;
    double limit = 0;
    bool applies = true;
};

void print_heading(const std::string &title);
void print_row(const std::string &work, double ours, const std::string &peer, double theirs, Target target = {});

/* Returns `agreed`. */
bool print_check(bool agreed, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
