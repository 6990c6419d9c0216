/* The presets against poses that OpenSceneGraph 3.6.5 and Ogre 1.12.10 recorded. */
#include "support/check.h"
#include "support/reference.h"

#include <glob.h>

static void check_traces(const char *pattern, size_t count) {
    glob_t traces;
    assert_int_equal(glob(pattern, 0, NULL, &traces), 0);
    assert_int_equal(traces.gl_pathc, count);
    int failures = 0;
    for (size_t i = 0; i < traces.gl_pathc; i++) {
        reference_result result;
        if (reference_check(traces.gl_pathv[i], &result)) continue;
        print_error("%s: %s\n", traces.gl_pathv[i], result.fault);
        failures++;
    }
    globfree(&traces);
    assert_int_equal(failures, 0);
}

static void osg_presets_match_the_original(void **state) {
    (void)state;
    check_traces(TEST_DATA "/reference/osg/*.trace", 52);
}

static void ogre_preset_matches_the_original(void **state) {
    (void)state;
    check_traces(TEST_DATA "/reference/ogre/*.trace", 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(osg_presets_match_the_original),
        cmocka_unit_test(ogre_preset_matches_the_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
