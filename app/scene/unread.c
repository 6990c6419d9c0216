#include "scene/unread.h"

#include "scene/words.h"
#include "scene/zip.h"

#include <roam/path.h>
#include <string.h>

#define UNREAD(what, instead) "it is " what ", which roam does not read; " instead
#define AS_MESH "export it as glTF or OBJ"
#define AS_SOLID "export it as STL, 3MF or glTF"
#define AS_BUILDING "export it as IFC"
#define AS_CLOUD "export it as LAS, PLY or PTS"

/* The first that fits counts. Each extension has a space after it. */
static const struct {
    const char *extensions, *magic, *message;
} formats[] = {
    {".blend ", "BLENDER", "it is a Blender file, of which only some old ones can be read; export it as glTF"},
    {".usd .usda .usdz ", "#usda", UNREAD("USD", AS_MESH)},
    {".usdc ", "PXR-USDC", UNREAD("USD", AS_MESH)},
    {".wrl .wrz .vrml .x3dv ", "#VRML", UNREAD("VRML", AS_MESH)},
    {".iv ", "#Inventor", UNREAD("an Open Inventor scene", AS_MESH)},
    {".osg .osgt .osgb .ive ", NULL, UNREAD("an OpenSceneGraph scene", "convert it to OBJ with osgconv")},
    {".abc ", "Ogawa", UNREAD("an Alembic cache", AS_MESH)},
    {".drc ", "DRACO", UNREAD("a bare Draco mesh", "convert it to PLY or OBJ with draco_decoder")},
    {".max ", NULL, UNREAD("a 3ds Max scene", "export it as FBX or glTF")},
    {".ma .mb ", "//Maya", UNREAD("a Maya scene", "export it as FBX or OBJ")},
    {".c4d ", NULL, UNREAD("a Cinema 4D scene", AS_MESH)},
    {".skp ", NULL, UNREAD("a SketchUp model", "export it as Collada or glTF")},
    {".3dm ", "3D Geometry File Format", UNREAD("a Rhino model", AS_MESH)},
    {".vox ", "VOX ", UNREAD("a MagicaVoxel model", "export it as OBJ or PLY")},
    {".m3d .a3d ", "3DMO", UNREAD("a Model 3D file", AS_MESH)},
    {".vtk .vtp .vtu ", "# vtk DataFile", UNREAD("a VTK data set", "export its surface as PLY")},
    {".step .stp ", "ISO-10303-21", UNREAD("a STEP model", AS_SOLID)},
    {".iges .igs ", NULL, UNREAD("an IGES model", AS_SOLID)},
    {".x_t .x_b ", NULL, UNREAD("a Parasolid model", AS_SOLID)},
    {".jt ", NULL, UNREAD("a JT model", AS_SOLID)},
    {".sldprt .sldasm ", NULL, UNREAD("a SolidWorks model", AS_SOLID)},
    {".ipt .iam ", NULL, UNREAD("an Autodesk Inventor model", AS_SOLID)},
    {".f3d .f3z ", NULL, UNREAD("a Fusion model", AS_SOLID)},
    {".fcstd ", NULL, UNREAD("a FreeCAD document", AS_SOLID)},
    {".dwg ", "AC10", UNREAD("a DWG drawing", "export it as DXF, IFC or STL")},
    {".rvt .rfa ", NULL, UNREAD("a Revit model", AS_BUILDING)},
    {".pln ", NULL, UNREAD("an Archicad project", AS_BUILDING)},
    {".nwd .nwc ", NULL, UNREAD("a Navisworks model", "export it as FBX")},
    {".ifcxml ", NULL, UNREAD("IFC in XML", "export it as plain IFC")},
    {".e57 ", "ASTM-E57", UNREAD("an E57 point cloud", AS_CLOUD)},
    {".ptx ", NULL, UNREAD("a PTX scan", AS_CLOUD)},
    {".rcp .rcs ", NULL, UNREAD("a ReCap point cloud", "export it as PTS")},
    {".splat .ksplat .spz .sog ", NULL, UNREAD("a packed file of Gaussian splats", "export it as uncompressed PLY")},
    {".trace ", "roam-trace", "it is a trace, and not a model; give it to 'roam replay', or to 'roam render --trace'"},
    {".zip .gz .7z .rar .tar .xz ", NULL, UNREAD("an archive", "unpack the model from it")}};

static bool is_listed(const char *extension, const char *list) {
    return extension && word_is_listed(extension, strlen(extension), list);
}

const char *unread_message(const source *from) {
    const char *const extension = strrchr(from->path, '.');
    if (is_listed(extension, ".3mf ") && zip_count(from->path, ".model") > 1)
        return UNREAD("a 3MF project that keeps its meshes in part files, as Bambu Studio and OrcaSlicer do",
                      "export it as STL or as generic 3MF");
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (is_listed(extension, formats[i].extensions) ||
            (formats[i].magic && strncmp(from->at, formats[i].magic, strlen(formats[i].magic)) == 0))
            return formats[i].message;
    if (roam_path_detect(NULL, from->at, strnlen(from->at, 4096)) >= 0)
        return "it seems to hold cameras, and not a model; give it to --path, or to 'roam path'";
    if (is_listed(extension, ".txt .csv .asc .tum .path "))
        return "it is not a model in any format that roam reads; give a camera path to --path, and name a table of "
               "points .xyz";
    return NULL;
}
