#include "model.h"

/* An OBJ file, and after a form feed the MTL file that it may name. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = memchr(data, '\f', size);
    const size_t obj_size = feed ? (size_t)(feed - data) : size;
    char library[64];
    if (feed) write_input(library, "a.mtl", feed + 1, size - obj_size - 1);
    load_input("model.obj", data, obj_size);
    if (feed) unlink(library);
    return 0;
}
