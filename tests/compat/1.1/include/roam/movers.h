/* A world that moves: lifts, doors and platforms, and ground that streams in and out.
 *
 *     roam_set_mover(cam, LIFT, lift_mesh);            once
 *     roam_place_mover(cam, now, LIFT, &lift_pose);    whenever it moves, before roam_update
 *
 * What the character stands on carries it, and turns it and its view. What runs into it or the eye pushes them. The
 * shot's body says what it stands on and whether it is crushed: see character.h. Picks, the near plane and vehicles
 * see movers too. A host with a physics engine of its own needs only the second half of this file.
 */
#ifndef ROAM_MOVERS_H
#define ROAM_MOVERS_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Meshes that move. They are added to whatever world the camera has ---- */

/* Makes a mover of a mesh, under any `id` above 0. It is absent until it is placed, also if it had another mesh before.
 * Any number of movers may share a mesh, which is borrowed until the mover is removed, with NULL. This may allocate.
 * A trace cannot hold a mesh, so a host that records adds "mover ID FILE" with roam_record_line. */
ROAM_API int32_t roam_set_mover(roam_camera *cam, int32_t id, const roam_mesh *mesh);

/* A sample of where the mesh's coordinates are in the world, or NULL if the mover is gone. The first sample, and one
 * after NULL, is a jump, which takes nothing along. Between samples it carries on as a target does, so send one more
 * when it has stopped. This takes constant time, allocates nothing, and wakes the camera only if it is close by.
 * It does not start the camera's clock: until something does, it only says where the mover begins. */
ROAM_API int32_t roam_place_mover(roam_camera *cam, double time, int32_t id, const roam_pose *pose);

/* Where the camera sees a mover now. Draw it there after roam_update, and it stays under the character's feet between
 * samples. Returns false, and leaves `pose` alone, if it is absent. */
ROAM_API bool roam_mover_pose(const roam_camera *cam, int32_t id, roam_pose *pose);

/* ---- A host's own physics ---- */

/* A hit, and what was hit. The library owns it, and may add fields at its end. It comes zeroed but for `time`, so for
 * something that never moves only `hit` needs filling in. */
typedef struct roam_contact {
    roam_hit hit;
    int32_t mover;      /* the host's number for a thing that can move; not 0, nor an id given to roam_set_mover */
    roam_vec3 velocity; /* of the surface at the hit's point; world units a second of the host's clock */
    roam_vec3 spin;     /* its angular velocity; radians a second, right-handed about this axis */
    double time;        /* the time asked about. An engine that knows only its latest step puts that step's time here */
    roam_vec3 centre_velocity; /* and, for a thing that spins as it travels, the velocity of its centre here */
} roam_contact;

/* A roam_query_fn about the world at `time`, which is on the host's clock, or 0 before the camera's has started. It is
 * mostly between the last two updates. */
typedef bool roam_contact_fn(void *user, double time, const roam_query *query, roam_contact *contact);

/* Takes the place of roam_world and roam_world_nearest, and asks the same questions. `nearest` may be NULL, and with
 * both NULL there is no world. */
ROAM_API void roam_world_moving(roam_camera *cam, roam_contact_fn *cast, roam_contact_fn *nearest, void *user);

/* A camera at rest asks nothing, so tell it of a box in which something has moved, come or gone; NULL is everywhere.
 * It wakes only if the box is close by. This serves the callbacks of roam.h too. */
ROAM_API int32_t roam_world_changed(roam_camera *cam, double time, const roam_box *where);

#ifdef __cplusplus
}
#endif

#endif
