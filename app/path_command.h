/* roam path: describes, converts and reworks a camera path. */
#ifndef APP_PATH_COMMAND_H
#define APP_PATH_COMMAND_H

/* argv[0] is "path". Returns the exit status. */
int path_command(int argc, char **argv);

#endif
