// Stands in for the Khronos loader in the command, as Windows has none of its own: every app brings one. It
// chains the implicit layers onto the active runtime, for one instance at a time.
#include <openxr/openxr.h>
#include <openxr/openxr_loader_negotiation.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "platform/discovery.h"
#include "platform/system.h"
#include "platform/windows/api.h"

namespace barehand::platform {
namespace {

constexpr XrNegotiateLoaderInfo kLoaderInfo{XR_LOADER_INTERFACE_STRUCT_LOADER_INFO,
                                            XR_LOADER_INFO_STRUCT_VERSION,
                                            sizeof(XrNegotiateLoaderInfo),
                                            1,
                                            1,
                                            XR_MAKE_VERSION(1, 0, 0),
                                            XR_MAKE_VERSION(1, 0x3ff, 0xfff)};

struct Link {
    std::string name;
    PFN_xrGetInstanceProcAddr get_proc_addr;
    PFN_xrCreateApiLayerInstance create;
};

PFN_xrGetInstanceProcAddr runtime_proc_addr = nullptr;
PFN_xrGetInstanceProcAddr top_proc_addr = nullptr;

/// The part of a manifest under `key`; empty for a file that has none.
nlohmann::json read_entry(const std::filesystem::path& manifest, const char* key) {
    const nlohmann::json file = nlohmann::json::parse(std::ifstream(manifest), nullptr, false, true);
    return file.contains(key) && file[key].is_object() ? file[key] : nlohmann::json::object();
}

/// Null if it cannot be had. The library stays loaded.
template <typename Function>
Function load_function(const std::filesystem::path& manifest, const nlohmann::json& entry,
                       const std::string& name) {
    const std::filesystem::path given = entry.value("library_path", "");
    const std::filesystem::path library =
        given.has_parent_path() ? (manifest.parent_path() / given).lexically_normal() : given;
    HMODULE module =
        LoadLibraryExW(library.c_str(), nullptr, library.is_absolute() ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
    const std::string exported = entry.value("functions", nlohmann::json::object()).value(name, name);
    return module == nullptr ? nullptr
                             : reinterpret_cast<Function>(
                                   reinterpret_cast<void (*)()>(GetProcAddress(module, exported.c_str())));
}

PFN_xrGetInstanceProcAddr load_runtime() {
    const std::filesystem::path manifest = active_runtime_manifest().value_or("");
    const auto negotiate = load_function<PFN_xrNegotiateLoaderRuntimeInterface>(
        manifest, read_entry(manifest, "runtime"), "xrNegotiateLoaderRuntimeInterface");
    XrNegotiateRuntimeRequest request{XR_LOADER_INTERFACE_STRUCT_RUNTIME_REQUEST,
                                      XR_RUNTIME_INFO_STRUCT_VERSION, sizeof request};
    return negotiate != nullptr && XR_SUCCEEDED(negotiate(&kLoaderInfo, &request))
               ? request.getInstanceProcAddr
               : nullptr;
}

std::optional<Link> load_layer(const ListedManifest& listed) {
    const nlohmann::json entry = read_entry(listed.path, "api_layer");
    const std::string enabler = entry.value("enable_environment", "");
    if (listed.switched_off || variable_is_set(entry.value("disable_environment", "").c_str()) ||
        (!enabler.empty() && !variable_is_set(enabler.c_str()))) {
        return std::nullopt;
    }
    const std::string name = entry.value("name", "");
    const auto negotiate = load_function<PFN_xrNegotiateLoaderApiLayerInterface>(
        listed.path, entry, "xrNegotiateLoaderApiLayerInterface");
    XrNegotiateApiLayerRequest request{XR_LOADER_INTERFACE_STRUCT_API_LAYER_REQUEST,
                                       XR_API_LAYER_INFO_STRUCT_VERSION, sizeof request};
    if (negotiate == nullptr || XR_FAILED(negotiate(&kLoaderInfo, name.c_str(), &request))) {
        return std::nullopt;
    }
    return Link{name, request.getInstanceProcAddr, request.createApiLayerInstance};
}

XrResult XRAPI_CALL create_in_runtime(const XrInstanceCreateInfo* info,
                                      const XrApiLayerCreateInfo* /*layers*/, XrInstance* instance) {
    PFN_xrVoidFunction create = nullptr;
    const XrResult result = runtime_proc_addr(XR_NULL_HANDLE, "xrCreateInstance", &create);
    return XR_FAILED(result) ? result : reinterpret_cast<PFN_xrCreateInstance>(create)(info, instance);
}

XrResult XRAPI_CALL create_through_layers(const XrInstanceCreateInfo* info, XrInstance* instance) {
    runtime_proc_addr = load_runtime();
    if (runtime_proc_addr == nullptr) {
        return XR_ERROR_RUNTIME_UNAVAILABLE;
    }
    std::vector<Link> chain;
    for (const ListedManifest& listed : implicit_layer_manifests()) {
        if (const std::optional<Link> link = load_layer(listed)) {
            chain.push_back(*link);
        }
    }
    // Each layer's entry bears its own name, and the functions of what is below it.
    std::vector<XrApiLayerNextInfo> entries(chain.size());
    chain.push_back({"", runtime_proc_addr, create_in_runtime});
    for (std::size_t index = 0; index < entries.size(); ++index) {
        entries[index] = {XR_LOADER_INTERFACE_STRUCT_API_LAYER_NEXT_INFO,
                          XR_API_LAYER_NEXT_INFO_STRUCT_VERSION,
                          sizeof(XrApiLayerNextInfo),
                          {},
                          chain[index + 1].get_proc_addr,
                          chain[index + 1].create,
                          index + 1 < entries.size() ? &entries[index + 1] : nullptr};
        chain[index].name.copy(entries[index].layerName, XR_MAX_API_LAYER_NAME_SIZE - 1);
    }
    XrApiLayerCreateInfo layers{XR_LOADER_INTERFACE_STRUCT_API_LAYER_CREATE_INFO,
                                XR_API_LAYER_CREATE_INFO_STRUCT_VERSION, sizeof layers};
    layers.nextInfo = entries.data();
    top_proc_addr = chain.front().get_proc_addr;
    return chain.front().create(info, &layers, instance);
}

}  // namespace
}  // namespace barehand::platform

XRAPI_ATTR XrResult XRAPI_CALL xrGetInstanceProcAddr(XrInstance instance, const char* name,
                                                     PFN_xrVoidFunction* function) {
    if (instance != XR_NULL_HANDLE) {
        return barehand::platform::top_proc_addr(instance, name, function);
    }
    const bool is_create = std::string_view(name) == "xrCreateInstance";
    *function =
        is_create ? reinterpret_cast<PFN_xrVoidFunction>(barehand::platform::create_through_layers) : nullptr;
    return is_create ? XR_SUCCESS : XR_ERROR_HANDLE_INVALID;
}
