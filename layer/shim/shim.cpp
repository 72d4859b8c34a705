// What the manifest names on Linux. The loader fails xrCreateInstance if it cannot open a layer's library, so
// this one opens anywhere. It hands the loader the real layer or, failing that, a layer that does nothing.
#include <openxr/openxr.h>
#include <openxr/openxr_loader_negotiation.h>

#include "layer/shim/c_library.h"
#include "layer/shim/pass_through.h"

namespace barehand::shim {
namespace {

void* layer_library = nullptr;

/// This library is in shim/PLATFORM/ below the layer's folder. A container may reach it through a link.
void* open_layer() {
    char path[kLongestPath + sizeof BAREHAND_LAYER_FILE];
    DlInfo self{};
    if (dladdr(&layer_library, &self) == 0 || realpath(self.file_name, path) == nullptr) {
        return nullptr;
    }
    for (int level = 0; level < 3; ++level) {
        char* slash = strrchr(path, '/');
        if (slash == nullptr) {
            return nullptr;
        }
        *slash = '\0';
    }
    memcpy(strchr(path, '\0'), "/" BAREHAND_LAYER_FILE, 1 + sizeof BAREHAND_LAYER_FILE);
    return dlopen(path, kBindNow);
}

[[gnu::destructor]] void close_layer() {
    if (layer_library != nullptr) {
        dlclose(layer_library);
    }
}

/// The layer keeps the log, so this goes to the terminal, and only in an app that asked for the layer.
void warn_once(const char* reason) {
    static bool has_said = false;  // each manifest that lists the layer brings the loader here
    const char* enable_variable = getenv("BAREHAND_ENABLE");
    if (!has_said && enable_variable != nullptr && *enable_variable != '\0' &&
        strcmp(enable_variable, "0") != 0) {
        has_said = true;
        dprintf(kStandardError,
                "barehand: warning: this app cannot load the layer, and runs without Barehand: %s\n",
                reason != nullptr ? reason : "its file was not found");
    }
}

/// Null if this process cannot have it.
PFN_xrNegotiateLoaderApiLayerInterface layers_negotiation() {
    if (dlopen == nullptr) {
        return nullptr;
    }
    if (layer_library == nullptr) {
        layer_library = open_layer();
    }
    void* found =
        layer_library != nullptr ? dlsym(layer_library, "xrNegotiateLoaderApiLayerInterface") : nullptr;
    if (found == nullptr) {
        warn_once(dlerror());
    }
    return reinterpret_cast<PFN_xrNegotiateLoaderApiLayerInterface>(found);
}

}  // namespace
}  // namespace barehand::shim

extern "C" [[gnu::visibility("default")]] XRAPI_ATTR XrResult XRAPI_CALL xrNegotiateLoaderApiLayerInterface(
    const XrNegotiateLoaderInfo* loader, const char* layer_name, XrNegotiateApiLayerRequest* request) {
    const auto negotiate = barehand::shim::layers_negotiation();
    return negotiate != nullptr ? negotiate(loader, layer_name, request)
                                : barehand::shim::negotiate_pass_through(loader, request);
}
