/* roam render: pictures and videos, with no display. */
#ifndef APP_RENDER_H
#define APP_RENDER_H

int render_command(int argc, char **argv);

#endif
