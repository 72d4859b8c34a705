// A stand-in for a third-party layer below Barehand. It crashes if it is called before there is an instance,
// and appends each list of extensions that it receives to the file that LAYER_BELOW_LOG names. If
// LAYER_BELOW_KEEPS names an extension, it does not pass that one to the runtime, like a layer that
// implements it.
#include <cstdlib>
#include <fstream>
#include <span>
#include <string_view>
#include <vector>

#include "layer/loader/negotiation.h"

namespace {

PFN_xrGetInstanceProcAddr runtime_proc_addr = nullptr;

XrResult get_proc_addr(XrInstance instance, const char* name, PFN_xrVoidFunction* function) {
    if (instance == XR_NULL_HANDLE) {
        std::abort();
    }
    return runtime_proc_addr(instance, name, function);
}

XrResult create_instance(const XrInstanceCreateInfo* info, const XrApiLayerCreateInfo* layers,
                         XrInstance* instance) {
    const char* kept = std::getenv("LAYER_BELOW_KEEPS");
    std::ofstream log(std::getenv("LAYER_BELOW_LOG"), std::ios::app);
    std::vector<const char*> names;
    for (const char* name : std::span(info->enabledExtensionNames, info->enabledExtensionCount)) {
        log << name << ' ';
        if (kept == nullptr || std::string_view(name) != kept) {
            names.push_back(name);
        }
    }
    log << '\n';
    XrInstanceCreateInfo passed = *info;
    passed.enabledExtensionNames = names.data();
    passed.enabledExtensionCount = static_cast<uint32_t>(names.size());
    XrApiLayerCreateInfo below = *layers;
    below.nextInfo = layers->nextInfo->next;
    runtime_proc_addr = layers->nextInfo->nextGetInstanceProcAddr;
    return layers->nextInfo->nextCreateApiLayerInstance(&passed, &below, instance);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] XrResult xrNegotiateLoaderApiLayerInterface(
    const XrNegotiateLoaderInfo* loader, const char* /*name*/, XrNegotiateApiLayerRequest* request) {
    return barehand::layer::negotiate(loader, request, get_proc_addr, create_instance);
}
