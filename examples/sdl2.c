/* roam in an SDL2 program. Drag to turn, and use the wheel, a touch screen or a gamepad. 1 orbits and 2 flies.
 *
 *     cc sdl2.c $(pkg-config --cflags --libs roam sdl2 gl)
 */
#include <SDL_opengl.h>
#include <roam/sdl2.h>

/* A cube, in the plainest OpenGL there is. */
static void draw(const roam_camera *cam) {
    double matrix[16];
    roam_projection_matrix(cam, ROAM_CLIP_OPENGL, matrix);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixd(matrix);
    roam_view_matrix(cam, matrix);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixd(matrix);

    glEnable(GL_DEPTH_TEST);
    glClearColor(0.1F, 0.12F, 0.16F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBegin(GL_TRIANGLE_STRIP);
    static const int corners[] = {6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3}; /* the bits are x, y and z */
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++) {
        const int x = corners[i] & 1, y = corners[i] >> 1 & 1, z = corners[i] >> 2;
        glColor3d(x, y, z);
        glVertex3i(x, y, z);
    }
    glEnd();
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    SDL_Window *const window =
        SDL_CreateWindow("roam with SDL2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800, 600,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    roam_camera *const cam = roam_create(NULL);
    if (!cam || !window || !SDL_GL_CreateContext(window)) {
        SDL_Log("cannot start: %s", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    roam_bounds(cam, &(roam_box){{0, 0, 0}, {1, 1, 1}});
    roam_add(cam, roam_orbit(), NULL);
    roam_add(cam, roam_first_person(), NULL);

    for (bool running = true; running;) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) {
            roam_sdl2_event(cam, &event);
            if (event.type == SDL_QUIT) running = false;
        }
        const roam_shot *const shot = roam_update(cam, roam_sdl2_now());

        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        glViewport(0, 0, width, height);
        draw(cam);
        SDL_GL_SwapWindow(window);
        if (running && !(shot->flags & ROAM_SHOT_MOVING)) SDL_WaitEvent(NULL);
    }
    roam_destroy(cam);
    SDL_Quit();
    return 0;
}
