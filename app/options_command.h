#ifndef APP_OPTIONS_COMMAND_H
#define APP_OPTIONS_COMMAND_H

/* roam options [RIG] */
int options_command(int argc, char **argv);

#endif
