#include "window/hint.h"

#include <roam/math.h>

#define FADE_TIME 0.8 /* s */

static const char *plain_name(const char *control) {
    static const char *const names[][2] = {{"left-drag", "drag"},
                                           {"wheel", "scroll"},
                                           {"left-button", "hold the left button"},
                                           {"right-button", "hold the right button"}};
    for (size_t i = 0; i < SDL_arraysize(names); i++)
        if (strcmp(control, names[i][0]) == 0) return names[i][1];
    return control;
}

/* The first of the controls, or the run of single keys that they start with: "w a s d". */
static void add_part(struct hint *hint, char *controls, const char *meaning) {
    snprintf(hint->controls[hint->count], sizeof *hint->controls, ", %s,", controls);
    if (hint->count++ > 0) SDL_strlcat(hint->text, "   \xC2\xB7   ", sizeof hint->text);
    char *rest = NULL;
    const bool is_look = hint->is_captured && strstr(hint->controls[hint->count - 1], ", look,");
    const char *control = is_look ? "move the mouse" : strtok_r(controls, ", ", &rest);
    for (bool is_run = control != NULL; is_run;) {
        SDL_strlcat(hint->text, plain_name(control), sizeof hint->text);
        SDL_strlcat(hint->text, " ", sizeof hint->text);
        is_run = !control[1] && (control = strtok_r(NULL, ", ", &rest)) && !control[1];
    }
    SDL_strlcat(hint->text, "to ", sizeof hint->text);
    SDL_strlcat(hint->text, meaning, sizeof hint->text);
}

static bool can_go(const roam_camera *cam) {
    roam_binding binding;
    for (int32_t i = 0; roam_binding_at(cam, ROAM_LIVE, i, &binding); i++)
        if (strcmp(binding.action, "go") == 0 && strcmp(binding.control, "double-click") == 0) return true;
    return false;
}

/* The help lists the main controls first. Going home is not one, nor is one that only works under some option,
 * or the wheel in a rig that travels. */
void hint_follow(struct hint *hint, roam_camera *cam, bool is_captured) {
    if (hint->rig == roam_live_rig(cam) && hint->is_captured == is_captured) return;
    hint->is_captured = is_captured;
    hint->rig = roam_live_rig(cam);
    hint->count = 0;
    hint->text[0] = '\0';
    hint->gone_at = 0;
    char help[4096] = "", *rest = help;
    roam_help(cam, ROAM_LIVE, ROAM_DEVICE_MOUSE | ROAM_DEVICE_KEYBOARD, help, sizeof help);
    const bool goes = can_go(cam);
    for (char *line; hint->count < HINT_PARTS - goes && (line = strsep(&rest, "\n"));) {
        char *const controls = strsep(&line, "\t");
        const bool is_minor = strstr(controls, "home") == controls || (goes && strstr(controls, "wheel") == controls);
        if (line && !is_minor && !strstr(line, ", with ")) add_part(hint, controls, line);
    }
    if (goes) add_part(hint, (char[]){"double-click"}, "go there");
}

/* As the bindings have it, but for its case. */
static const char *control_of(const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        return SDL_GetRelativeMouseMode()               ? "look"
               : event->motion.state & SDL_BUTTON_LMASK ? "left-drag"
               : event->motion.state & SDL_BUTTON_RMASK ? "right-drag"
               : event->motion.state & SDL_BUTTON_MMASK ? "middle-drag"
                                                        : NULL;
    case SDL_MOUSEBUTTONDOWN:
        return event->button.clicks > 1                  ? "double-click"
               : event->button.button == SDL_BUTTON_LEFT ? "left-button"
                                                         : "right-button";
    case SDL_MOUSEWHEEL: return "wheel";
    case SDL_KEYDOWN:
        return event->key.keysym.scancode == SDL_SCANCODE_LSHIFT ? "shift"
                                                                 : SDL_GetScancodeName(event->key.keysym.scancode);
    default: return NULL;
    }
}

static bool is_learnt(const struct hint *hint) {
    return hint->used[hint->rig % HINT_MOST_RIGS] + 1 >= 1 << hint->count;
}

void hint_note(struct hint *hint, const SDL_Event *event, double now) {
    const char *const control = control_of(event);
    if (!control || is_learnt(hint)) return;
    char word[64];
    snprintf(word, sizeof word, ", %s,", control);
    for (int i = 0; i < hint->count; i++)
        if (strcasestr(hint->controls[i], word)) hint->used[hint->rig % HINT_MOST_RIGS] |= (uint8_t)(1 << i);
    if (is_learnt(hint)) hint->gone_at = now + FADE_TIME;
}

double hint_opacity(const struct hint *hint, double now) {
    return is_learnt(hint) ? roam_clamp((hint->gone_at - now) / FADE_TIME, 0, 1) : 1;
}
