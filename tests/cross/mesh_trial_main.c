/* The mesh's trial against brute force as a program of its own, for scripts/check-arm-mesh. */
#include "support/mesh_trial.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    const trial_result result = run_mesh_trial(&linked_mesh_build, 40);
    printf("%d wrong, %d sweeps hit, digest %016" PRIx64 "\n", result.wrong, result.hits[TRIAL_SWEEP], result.digest);
    return result.wrong > 0;
}
