/* The live rig's three main controls in plain words, until the user has tried them all. */
#ifndef APP_WINDOW_HINT_H
#define APP_WINDOW_HINT_H

#include <SDL.h>
#include <roam/roam.h>

enum { HINT_PARTS = 3, HINT_MOST_RIGS = 64 };

/* Starts as {0}. */
struct hint {
    int32_t rig;
    int count;
    char controls[HINT_PARTS][160]; /* all that do the same, as ", a, b," */
    char text[256];
    uint8_t used[HINT_MOST_RIGS]; /* for each rig, a bit for each part */
    double gone_at;               /* the end of the fade */
    bool is_captured;             /* the pointer, when the text was made */
};

/* Call it after each update. Set `rig` to 0 when the bindings may have changed. */
void hint_follow(struct hint *hint, roam_camera *cam, bool is_captured);

/* For an event that reached the camera. */
void hint_note(struct hint *hint, const SDL_Event *event, double now);

/* From 1 to 0. */
double hint_opacity(const struct hint *hint, double now);

#endif
