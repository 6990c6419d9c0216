/* An arena with a planner in it, for one test at a time. Build in `site`, and then open it. */
#ifndef TESTS_SITE_H
#define TESTS_SITE_H

#include "support/arena.h"

#include <roam/route.h>

extern arena site;
extern roam_planner *site_planner;

/* The options are those of a `walk` rig, and may be NULL. */
void open_site(const char *options);

/* A teardown, which leaves the site empty. */
int close_site(void **state);

/* Turns and then scales all that has been built, about the origin. */
void carry_site(roam_quat turn, double scale);

#endif
