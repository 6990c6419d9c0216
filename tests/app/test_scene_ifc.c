/* IFC through Assimp, through a script that stands in for IfcConvert, and through the real one if it is on PATH. */
#include "archives.h"

#include "scene/ifc/step.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define FOOT (1 / 0.3048)
#define DOOR_ID "3Door00000000000000000"
#define SLAB_ID "3Slab00000000000000000"

/* In feet: a slab of 8 x 6 x 1, and on it a red door that is 7 high, and a space that is higher. */
static const char house[] =
    "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
    "FILE_SCHEMA(('%s'));\nENDSEC;\nDATA;\n"
    "#1=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);\n#2=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);\n"
    "#3=IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(0.3048),#2);\n#4=IFCCONVERSIONBASEDUNIT(#1,.LENGTHUNIT.,'FOOT',#3);\n"
    "#5=IFCCARTESIANPOINT((0.,0.,0.));\n#6=IFCAXIS2PLACEMENT3D(#5,$,$);\n"
    "#7=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#6,$);\n#8=IFCSIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.);\n"
    "#9=IFCUNITASSIGNMENT((#8,#4));\n#10=IFCPROJECT('3Project00000000000000',#53,'House',$,$,$,$,(#7),#9);\n"
    "#11=IFCLOCALPLACEMENT($,#6);\n#12=IFCSITE('3Site00000000000000000',#53,'Site',$,$,#11,$,$,.ELEMENT.,$,$,$,$,$);\n"
    "#13=IFCBUILDINGSTOREY('3Storey000000000000000',#53,'Level 2',$,$,#11,$,$,.ELEMENT.,$);\n"
    "#14=IFCRELAGGREGATES('3Rel100000000000000000',#53,$,$,#10,(#12));\n"
    "#15=IFCRELAGGREGATES('3Rel200000000000000000',#53,$,$,#12,(#13));\n"
    "#16=IFCDIRECTION((0.,0.,1.));\n#17=IFCCARTESIANPOINT((4.,3.));\n#18=IFCAXIS2PLACEMENT2D(#17,$);\n"
    "#20=IFCRECTANGLEPROFILEDEF(.AREA.,$,#18,8.,6.);\n#21=IFCEXTRUDEDAREASOLID(#20,#6,#16,1.);\n"
    "#22=IFCSHAPEREPRESENTATION(#7,'Body','SweptSolid',(#21));\n#23=IFCPRODUCTDEFINITIONSHAPE($,$,(#22));\n"
    "#24=IFCSLAB('" SLAB_ID "',#53,'Floor',$,$,#11,#23,$,$);\n"
    "#30=IFCRECTANGLEPROFILEDEF(.AREA.,$,#18,3.,0.2);\n#31=IFCEXTRUDEDAREASOLID(#30,#6,#16,7.);\n"
    "#32=IFCSHAPEREPRESENTATION(#7,'Body','SweptSolid',(#31));\n#33=IFCPRODUCTDEFINITIONSHAPE($,$,(#32));\n"
    "#34= IFCDOOR('" DOOR_ID "',#53,'Entry',$,$,#11,#33,$,$,$);\n"
    "#35=IFCCOLOURRGB($,0.5,0.,0.);\n#36=IFCSURFACESTYLERENDERING(#35,0.,$,$,$,$,$,$,.NOTDEFINED.);\n"
    "#37=IFCSURFACESTYLE('Red',.BOTH.,(#36));\n#38=IFCPRESENTATIONSTYLEASSIGNMENT((#37));\n"
    "#39=IFCSTYLEDITEM(#31,(#38),$);\n"
    "#41=IFCEXTRUDEDAREASOLID(#20,#6,#16,9.);\n#42=IFCSHAPEREPRESENTATION(#7,'Body','SweptSolid',(#41));\n"
    "#43=IFCPRODUCTDEFINITIONSHAPE($,$,(#42));\n"
    "#44=IFCSPACE('3Space0000000000000000',#53,'Hall',$,$,#11,#43,$,.ELEMENT.,.INTERNAL.,$);\n"
    "#45=IFCRELAGGREGATES('3Rel300000000000000000',#53,$,$,#13,(#44));\n"
    "#46=IFCRELCONTAINEDINSPATIALSTRUCTURE('3Rel400000000000000000',#53,$,$,(#24,#34),#13);\n"
    "#50=IFCORGANIZATION($,'',$,$,$);\n#51=IFCPERSONANDORGANIZATION(#54,#50,$);\n#52=IFCAPPLICATION(#50,'','','');\n"
    "#53=IFCOWNERHISTORY(#51,#52,$,.ADDED.,$,$,$,0);\n#54=IFCPERSON($,'',$,$,$,$,$,$);\n"
    "ENDSEC;\nEND-ISO-10303-21;\n";

static const char *house_in(const char *schema) {
    static char text[sizeof house + 32];
    snprintf(text, sizeof text, house, schema);
    return text;
}

/* ---- Which IfcConvert ---- */

static char *usual_path;

/* NULL is none at all. The script is given the output's name as $5, and has only the shell's own commands. */
static void use_stand_in(const char *script) {
    remove("IfcConvert");
    if (script) assert_int_equal(chmod(write_text("IfcConvert", script), 0700), 0);
    char *const here = getcwd(NULL, 0), *temporary = NULL;
    assert_true(asprintf(&temporary, "%s/temporary", here) > 0);
    mkdir(temporary, 0700);
    setenv("PATH", here, 1);
    setenv("TMPDIR", temporary, 1);
    free(here);
    free(temporary);
}

static void assert_nothing_left(void) {
    assert_int_equal(rmdir("temporary"), 0);
    assert_int_equal(mkdir("temporary", 0700), 0);
}

/* One triangle of 0.3048 m, as the slab, as the door and as something that is not in the file. */
#define WORKING_SCRIPT                                                                                                 \
    "#!/bin/sh\nprintf ..................................................\necho '[Error] no matter' >&2\n"             \
    "echo '{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1,2]}],\"nodes\":["                              \
    "{\"name\":\"" SLAB_ID "\",\"mesh\":0},{\"name\":\"" DOOR_ID "\",\"mesh\":0,\"translation\":[0,0,3.048]},"         \
    "{\"name\":\"stranger\",\"mesh\":0}],\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.5,0,0,1]}}]" \
    ",\"meshes\":[{\"name\":\"53-door\",\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"          \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"                         \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":"                      \
    "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAvw6cPgAAAAAAAAAAAAAAAL8OnD4AAAAA\"}]}' >\"$5\"\n"
#define FAILING_SCRIPT "#!/bin/sh\necho half >\"$5.other\"\necho '[Error] No schema' >&2\nexit 1\n"

/* ---- The tests ---- */

static void assert_roles_and_names(const scene *model) {
    int doors = 0;
    for (const scene_part *part = model->parts; part < model->parts + model->part_count; part++) {
        const bool is_door = scene_part_matches(model, part, "IfcDoor_Entry_" DOOR_ID);
        doors += is_door;
        assert_int_equal(part->flags, is_door ? SCENE_PART_DOOR : 0);
        if (!is_door) continue;
        assert_true(scene_part_matches(model, part, "IfcBuildingStorey_Level 2"));
        assert_true(scene_part_matches(model, part, "*_level2_*"));
        assert_true(scene_part_matches(model, part, "IfcSite_Site"));
        assert_false(scene_part_matches(model, part, "House"));
        assert_false(scene_part_matches(model, part, "Floor"));
        assert_near(model->materials[part->material].colour[0], 0.214, 1e-3);
    }
    assert_int_equal(doors, 1);
    assert_near(model->unit, FOOT, 1e-12);
}

static void assert_the_house(const char *path) {
    scene *model = load(path);
    assert_int_equal(model->triangle_count, 24);
    assert_int_equal(model->store->warning_count, 0);
    assert_vec_near(model->bounds.low, roam_vec(0, 0, -6), 1e-5);
    assert_vec_near(model->bounds.high, roam_vec(8, 7, 0), 1e-5);
    assert_roles_and_names(model);
    scene_free(model);
}

static void assimp_reads_ifc2x3(void **state) {
    (void)state;
    use_stand_in(NULL);
    assert_the_house(write_text("a.ifc", house_in("IFC2X3")));
    assert_refused(write_text("a.ifc", "ISO-10303-21;FILE_SCHEMA(('IFC4X3_ADD2'));END-ISO-10303-21;"),
                   "it is IFC4X3_ADD2, which Assimp cannot read; put IfcConvert on PATH");
    assert_refused(write_text("a.ifc", "ISO-10303-21;FILE_SCHEMA(('IFC2X3'));END-ISO-10303-21;"),
                   "to read more of IFC2X3, put IfcConvert on PATH");
    assert_nothing_left();
}

static void the_real_converter_agrees_with_assimp(void **state) {
    (void)state;
    use_stand_in(NULL);
    setenv("PATH", usual_path, 1);
    if (system("command -v IfcConvert >/dev/null") != 0) skip();
    char marked[sizeof house + 32];
    snprintf(marked, sizeof marked, "\xef\xbb\xbf%s", house_in("IFC2X3"));
    assert_the_house(write_text("--help.stp", marked));
    assert_the_house(write_archive("a.ifcZIP", (const char *[]){"a.txt", "", "a.ifc", house_in("IFC2X3"), NULL}));
    assert_nothing_left();
}

static void note_share(void *half_seen, double share) {
    *(bool *)half_seen |= share > 0.4 && share < 0.6;
}

static void what_is_converted_gets_its_unit_and_names(void **state) {
    (void)state;
    use_stand_in(WORKING_SCRIPT);
    bool half_seen = false;
    failure why = {""};
    scene *model = scene_load(write_text("a.ifc", house_in("IFC4")), &(scene_options){0, note_share, &half_seen}, &why);
    assert_string_equal(why.text, "");
    assert_true(model && scene_is_valid(model) && half_seen);
    if (!model) return;
    assert_int_equal(model->triangle_count, 3);
    assert_vec_near(model->bounds.high, roam_vec(1, 1, 10), 1e-5);
    assert_roles_and_names(model);
    scene_free(model);
    assert_nothing_left();
}

static void a_failure_names_its_cause(void **state) {
    (void)state;
    use_stand_in(FAILING_SCRIPT);
    assert_refused(write_text("a.ifc", house_in("IFC4")), "it is IFC4, and IfcConvert failed: [Error] No schema");
    scene *model = load(write_text("a.ifc", house_in("IFC2X3")));
    assert_warned_once(model, "Assimp has read it, as IfcConvert failed");
    scene_free(model);
    use_stand_in("#!/bin/sh\necho '{\"nodes\":1}' >\"$5\"\n");
    assert_refused(write_text("a.ifc", house_in("IFC4")), "a.ifc, as converted: 'nodes' is not an array");
    use_stand_in("#!/bin/sh\n");
    assert_refused(write_text("a.ifc", house_in("IFC4")), "it made no model");
    use_stand_in("#!/bin/sh\nkill $$\n");
    assert_refused(write_text("a.ifc", house_in("IFC2X3")), "IfcConvert was stopped");
    assert_refused(write_text("a.ifczip", "PK"), "no ZIP archive with an .ifc file");
    assert_nothing_left();
}

/* IfcConvert itself would convert what there is. */
static void every_cut_is_refused(void **state) {
    (void)state;
    use_stand_in(WORKING_SCRIPT);
    const char *const text = house_in("IFC4");
    for (size_t cut = strlen(text) - strlen("1;\n"); cut > 20; cut -= 7)
        assert_refused(write_bytes("a.ifc", text, cut), "it is cut off");
}

static void a_signal_leaves_nothing_behind(void **state) {
    (void)state;
    use_stand_in("#!/bin/sh\necho half >\"$5.tmp\"\nwhile kill -TERM $PPID; do :; done\n");
    write_text("a.ifc", house_in("IFC4"));
    const pid_t child = fork();
    if (child == 0) _exit(scene_load("a.ifc", NULL, &(failure){""}) != NULL);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_nothing_left();
}

static void strings_and_comments_hide_marks(void **state) {
    (void)state;
    static const char text[] = "/* it's; */ ISO-10303-21;\r#7 =\r\n IfcWall /* ( */ ('" DOOR_ID "', ((1,2),(')')),"
                               "'Bob''s; \\X\\E9\\S\\i \\X2\\4E2D6587\\X0\\ a\\\\b',#7);END-ISO-10303-21;";
    step_file file = {0};
    assert_true(step_index(&(source){.why = &(failure){""}}, text, &file));
    assert_int_equal(file.count, 1);
    assert_true(step_is(file.entities, "IFCWALL"));
    char name[64];
    step_string(step_argument(file.entities, 2), name, sizeof name);
    assert_string_equal(name, "Bob's; \xc3\xa9\xc3\xa9 \xe4\xb8\xad\xe6\x96\x87 a\\b");
    assert_ptr_equal(step_follow(&file, step_argument(file.entities, 3)), file.entities);
    assert_string_equal(step_argument(file.entities, 4), "");
    free(file.entities);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(assimp_reads_ifc2x3),
                                       cmocka_unit_test(the_real_converter_agrees_with_assimp),
                                       cmocka_unit_test(what_is_converted_gets_its_unit_and_names),
                                       cmocka_unit_test(a_failure_names_its_cause),
                                       cmocka_unit_test(every_cut_is_refused),
                                       cmocka_unit_test(a_signal_leaves_nothing_behind),
                                       cmocka_unit_test(strings_and_comments_hide_marks)};
    const char *const path = getenv("PATH");
    usual_path = strdup(path ? path : "");
    const int failures = cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
    free(usual_path);
    return failures;
}
