/* From the start of the program to its first picture, beside F3D. Neither antialiases, and both write a PNG. */
#include "common/measure.h"
#include "common/workload.h"

#include <fcntl.h>
#include <osg/BoundingBox>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace {

using std::filesystem::path;

template <class Value> void put(std::ostream &out, const Value &value) {
    out.write(reinterpret_cast<const char *>(&value), sizeof value);
}

void put_vertices(std::ostream &out, const Scene &scene) {
    for (const osg::Vec3f &vertex : *scene.vertices) put(out, vertex);
}

void write_obj(std::ostream &out, const Scene &scene) {
    out.precision(7);
    for (const osg::Vec3f &v : *scene.vertices) out << "v " << v.x() << ' ' << v.y() << ' ' << v.z() << '\n';
    const auto &indices = *scene.indices;
    for (size_t i = 0; i < indices.size(); i += 3)
        out << "f " << indices[i] + 1 << ' ' << indices[i + 1] + 1 << ' ' << indices[i + 2] + 1 << '\n';
}

void write_stl(std::ostream &out, const Scene &scene) {
    out << std::string(80, ' ');
    put(out, uint32_t(scene.triangle_count()));
    for (size_t i = 0; i < scene.indices->size(); i += 3) {
        put(out, osg::Vec3f());
        for (size_t corner = i; corner < i + 3; corner++) put(out, (*scene.vertices)[(*scene.indices)[corner]]);
        put(out, uint16_t(0));
    }
}

void write_ply(std::ostream &out, const Scene &scene) {
    out << "ply\nformat binary_little_endian 1.0\nelement vertex " << scene.vertices->size()
        << "\nproperty float x\nproperty float y\nproperty float z\nelement face " << scene.triangle_count()
        << "\nproperty list uchar int vertex_indices\nend_header\n";
    put_vertices(out, scene);
    for (size_t i = 0; i < scene.indices->size(); i++) {
        if (i % 3 == 0) put(out, uint8_t(3));
        put(out, (*scene.indices)[i]);
    }
}

void write_glb(std::ostream &out, const Scene &scene) {
    const size_t vertex_bytes = 12 * scene.vertices->size(), index_bytes = 4 * scene.indices->size();
    osg::BoundingBoxf box;
    for (const osg::Vec3f &vertex : *scene.vertices) box.expandBy(vertex);
    std::ostringstream text;
    text << R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],)"
         << R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],)"
         << R"("accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":)" << scene.vertices->size()
         << R"(,"min":[)" << box.xMin() << ',' << box.yMin() << ',' << box.zMin() << R"(],"max":[)" << box.xMax() << ','
         << box.yMax() << ',' << box.zMax() << R"(]},{"bufferView":1,"componentType":5125,"type":"SCALAR","count":)"
         << scene.indices->size() << R"(}],"bufferViews":[{"buffer":0,"byteLength":)" << vertex_bytes
         << R"(},{"buffer":0,"byteOffset":)" << vertex_bytes << R"(,"byteLength":)" << index_bytes
         << R"(}],"buffers":[{"byteLength":)" << vertex_bytes + index_bytes << "}]}";
    const std::string json = text.str() + std::string(3 - (text.str().size() + 3) % 4, ' ');
    out << "glTF";
    for (const size_t word : {size_t(2), 28 + json.size() + vertex_bytes + index_bytes, json.size()})
        put(out, uint32_t(word));
    out << "JSON" << json;
    put(out, uint32_t(vertex_bytes + index_bytes));
    out.write("BIN", 4);
    put_vertices(out, scene);
    for (const uint32_t index : *scene.indices) put(out, index);
}

struct Opening {
    std::vector<double> seconds, megabytes;
    bool drew = true;

    /* The memory is that of the largest process, where there are several. */
    void run(std::vector<std::string> words, const path &picture) {
        std::vector<char *> arguments;
        arguments.reserve(words.size() + 1);
        for (std::string &word : words) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        std::filesystem::remove(picture);
        const auto start = std::chrono::steady_clock::now();
        const pid_t child = fork();
        if (child == 0) {
            dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
            execvp(arguments[0], arguments.data());
            _exit(127);
        }
        int status = -1;
        rusage usage{};
        wait4(child, &status, 0, &usage);
        seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        megabytes.push_back(double(usage.ru_maxrss) / 1024);
        drew &= status == 0 && std::filesystem::exists(picture);
    }
};

bool compare_opening(const Options &options) {
    const path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path(), picture = folder / "first.png";
    const std::pair<std::string, void (*)(std::ostream &, const Scene &)> formats[] = {
        {"obj", write_obj}, {"stl", write_stl}, {"ply", write_ply}, {"glb", write_glb}};
    const int repeats = options.repeats_for(1'000'000);
    print_heading("To the first picture of the town, 1M triangles, 1000 x 600, median of " + std::to_string(repeats));
    bool drew = true;
    for (const auto &format : formats) {
        const path model = folder / ("town." + format.first);

        /* In a child, as the programs would otherwise be charged with the scene's memory when they are forked. */
        in_child<bool>([&](bool &) {
            std::ofstream out(model, std::ios::binary);
            format.second(out, make_town(1'000'000));
        });
        Opening roam, f3d;
        for (int repeat = 0; repeat < repeats; repeat++) {
            roam.run({folder / "../roam", "render", model, "--up", "y", "--samples", "0", "--size", "1000x600", "-o",
                      picture},
                     picture);
            f3d.run({"f3d", "--dry-run", "--resolution=1000,600", "--output=" + picture.string(), model}, picture);
        }
        print_row(format.first + ", s", median(roam.seconds), "F3D", median(f3d.seconds), {Target::ratio_at_most, 0.4});
        print_row(format.first + ", MB", median(roam.megabytes), "F3D", median(f3d.megabytes),
                  {Target::ratio_at_most, 0.7});
        drew &= roam.drew && f3d.drew;
        std::filesystem::remove(model);
    }
    return print_check(drew, "both programs %s every picture", drew ? "wrote" : "should have written");
}

} // namespace

int main(int argc, char **argv) {
    return run_suite(argc, argv, compare_opening);
}
