/* A moving sphere meets a triangle when its centre meets a ball at a corner, a cylinder round an edge, or a copy of the
 * face that is a radius away. */
#include "common/collider.h"

#include <algorithm>
#include <cmath>

namespace {

using osg::Vec3d;

constexpr double radius = sweep_radius;

/* The smaller root of |start + t * velocity| = radius; NaN if there is none. */
double first_root(const Vec3d &start, const Vec3d &velocity) {
    const long double a = velocity.length2(), b = 2 * (start * velocity), c = start.length2() - radius * radius;
    return double((-b - std::sqrt(b * b - 4 * a * c)) / (2 * a));
}

struct Sweep {
    Vec3d from, direction;
    double first = INFINITY;
    bool touching = false;

    void consider(double time) {
        if (time >= 0) first = std::min(first, time);
    }

    void meet_edge(const Vec3d &a, const Vec3d &b) {
        touching |= (from - a).length() <= radius;
        consider(first_root(from - a, direction));
        Vec3d along = b - a;
        const double length = along.normalize();
        const auto is_beside = [&](const Vec3d &point) { return std::abs((point - (a + b) / 2) * along) < length / 2; };
        touching |= is_beside(from) && ((from - a) ^ along).length() <= radius;
        const double time = first_root((from - a) ^ along, direction ^ along);
        if (is_beside(from + direction * time)) consider(time);
    }

    void meet_face(const Corners &corners) {
        const auto &[a, b, c] = corners;
        Vec3d normal = (b - a) ^ (c - a);
        if (normal.normalize() == 0) return;
        const auto is_over = [&](const Vec3d &point) {
            const Vec3d p = corners[0] - point, q = corners[1] - point, r = corners[2] - point;
            return (p ^ q) * normal >= 0 && (q ^ r) * normal >= 0 && (r ^ p) * normal >= 0;
        };
        const double height = (from - a) * normal;
        touching |= std::abs(height) <= radius && is_over(from);
        for (const double side : {-radius, radius}) {
            const double time = (side - height) / (direction * normal);
            if (is_over(from + direction * time)) consider(time);
        }
    }
};

} // namespace

std::optional<double> closed_form_sweep(const Probe &probe, const std::vector<Corners> &triangles) {
    Sweep sweep{probe.from, probe.direction};
    sweep.direction.normalize();
    for (const Corners &corners : triangles) {
        sweep.meet_face(corners);
        for (size_t i = 0; i < 3; i++) sweep.meet_edge(corners[i], corners[(i + 1) % 3]);
    }
    if (sweep.touching) return std::nullopt;
    return sweep.first <= probe.length ? sweep.first : missed;
}
