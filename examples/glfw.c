/* roam in a GLFW program. Drag to turn, and use the wheel or a gamepad. 1 orbits, 2 flies and Esc quits.
 *
 *     cc glfw.c $(pkg-config --cflags --libs roam glfw3 gl)
 */
#include <roam/glfw.h>
#include <stdio.h>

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

/* The program's own callbacks go on working. */
static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) glfwSetWindowShouldClose(window, GLFW_TRUE);
}

int main(void) {
    GLFWwindow *const window = glfwInit() ? glfwCreateWindow(800, 600, "roam with GLFW", NULL, NULL) : NULL;
    roam_camera *const cam = roam_create(NULL);
    if (!cam || !window) {
        fputs("cannot open a window\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetKeyCallback(window, on_key);

    roam_bounds(cam, &(roam_box){{0, 0, 0}, {1, 1, 1}});
    roam_add(cam, roam_orbit(), NULL);
    roam_add(cam, roam_first_person(), NULL);
    roam_glfw hook;
    roam_glfw_attach(&hook, cam, window);

    while (!glfwWindowShouldClose(window)) {
        const roam_shot *const shot = roam_glfw_update(&hook);

        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        draw(cam);
        glfwSwapBuffers(window);
        if (shot->flags & ROAM_SHOT_MOVING)
            glfwPollEvents();
        else
            glfwWaitEventsTimeout(0.1); /* a gamepad has to be asked */
    }
    roam_glfw_detach(&hook);
    roam_destroy(cam);
    glfwTerminate();
    return 0;
}
