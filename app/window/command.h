/* roam [MODEL]: the viewer. */
#ifndef APP_WINDOW_COMMAND_H
#define APP_WINDOW_COMMAND_H

int viewer_command(int argc, char **argv);

#endif
