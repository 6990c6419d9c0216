#include <roam/math.h>

/* The solution of x' = rate (goal - x) for a goal that is linear in time. */
roam_vec3 roam_damped(roam_vec3 follower, roam_vec3 goal_before, roam_vec3 goal, double half_life, double dt) {
    if (!(half_life > 0)) return goal;
    const double exponent = dt * log(2) / half_life;
    if (!(exponent > 0)) return follower;
    const double lost = expm1(-exponent);
    const roam_vec3 gap = roam_scaled(roam_minus(follower, goal_before), 1 + lost);
    return roam_plus(goal, roam_along(gap, roam_minus(goal, goal_before), lost / exponent));
}
