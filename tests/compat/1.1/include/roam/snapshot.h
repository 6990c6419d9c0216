/* The whole camera as bytes, for rollback and saved games.
 *
 *     roam_snapshot(cam, ring[tick % 16], size);
 *     ...
 *     roam_rewind(cam, ring[late_tick % 16], size);      then give the input again, from that tick on
 *
 * A snapshot holds all that the camera has been told and has made of it, but for what stays the host's: the viewport,
 * the bindings, the world's callbacks and meshes, and lent data. It suits only this build of roam, and a camera with
 * the same rigs and parts; docs/snapshots.md says what to store beside it in a save that must outlive an upgrade. None
 * of these calls allocates.
 */
#ifndef ROAM_SNAPSHOT_H
#define ROAM_SNAPSHOT_H

#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the size of a snapshot, and writes it if that fits in `capacity`. The size changes only with the number of
 * rigs, parts, zones and movers. */
ROAM_API size_t roam_snapshot(roam_camera *cam, void *bytes, size_t capacity);

/* Goes back to the snapshot, clock and held keys included. The same input then gives the same poses, bit for bit.
 * Bytes that are cut off, damaged or not for this camera are refused. A forgery is not damage: take none from a peer.
 */
ROAM_API int32_t roam_rewind(roam_camera *cam, const void *bytes, size_t size);

/* For a saved game: the same, but it carries on from `time` on the host's clock, with a cut and with no keys held. */
ROAM_API int32_t roam_resume(roam_camera *cam, double time, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
