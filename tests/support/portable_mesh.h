/* A second copy of the mesh, in plain C and under other names. */
#ifndef TESTS_PORTABLE_MESH_H
#define TESTS_PORTABLE_MESH_H

#include "support/mesh_trial.h"

extern const mesh_build portable_mesh_build;

#endif
