#include "draw/headless.h"

#include <dlfcn.h>
#include <stdlib.h>

#include <epoxy/egl.h>

#define ADVICE "(on Debian and Ubuntu, install libegl1 and libgl1-mesa-dri)"

enum { MOST_DEVICES = 16 };

struct headless {
    EGLDisplay display;
    EGLContext context;
};

/* libepoxy aborts when it is called with no EGL library behind it. This leaves the library loaded for it. */
static bool egl_is_installed(void) {
    return dlopen("libEGL.so.1", RTLD_LAZY) != NULL;
}

static bool start_on(headless *gl, EGLenum platform, void *device) {
    /* clang-format off */
    static const EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    /* clang-format on */
    gl->display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (gl->display == EGL_NO_DISPLAY || !eglInitialize(gl->display, NULL, NULL)) return false;
    eglBindAPI(EGL_OPENGL_API);
    gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (gl->context != EGL_NO_CONTEXT && eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
        return true;
    eglTerminate(gl->display);
    return false;
}

static bool start_on_mesa(headless *gl) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
           start_on(gl, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

/* Drivers other than Mesa's offer their devices instead. */
static bool start_on_a_device(headless *gl) {
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) return false;
    if (!eglQueryDevicesEXT(MOST_DEVICES, devices, &count)) return false;
    for (EGLint i = 0; i < count; i++)
        if (start_on(gl, EGL_PLATFORM_DEVICE_EXT, devices[i])) return true;
    return false;
}

headless *headless_open(failure *why) {
    headless *const gl = calloc(1, sizeof *gl);
    if (!gl) {
        fail_with(why, "out of memory");
    } else if (!egl_is_installed()) {
        fail_with(why, "cannot draw without a display: libEGL is missing " ADVICE);
    } else if (!start_on_mesa(gl) && !start_on_a_device(gl)) {
        fail_with(why, "cannot draw without a display: no EGL driver offers OpenGL 3.3 " ADVICE);
    } else {
        return gl;
    }
    free(gl);
    return NULL;
}

void headless_close(headless *gl) {
    if (!gl) return;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    /* The display belongs to the process and stays open: unloading Mesa takes time, and leaks its globals. */
    eglDestroyContext(gl->display, gl->context);
    free(gl);
}
