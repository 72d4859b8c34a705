#include "platform/discovery.h"

#include <algorithm>
#include <memory>

#include "platform/system.h"
#include "platform/windows/api.h"

namespace barehand::platform {
namespace {

constexpr const wchar_t* kOpenXrKey = L"SOFTWARE\\Khronos\\OpenXR\\1";
constexpr const wchar_t* kImplicitLayersKey = L"SOFTWARE\\Khronos\\OpenXR\\1\\ApiLayers\\Implicit";

/// While the process is confined, its own loader takes this in place of the registry's list of layers.
std::optional<std::filesystem::path> only_layer_manifest;

HKEY hive_of(InstallScope scope) {
    return scope == InstallScope::kUser ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE;
}

bool is_ascii(const std::filesystem::path& path) {
    return std::ranges::all_of(path.native(), [](wchar_t letter) { return letter < 0x80; });
}

void check_registry(LSTATUS status) {
    if (status != ERROR_SUCCESS && status != ERROR_FILE_NOT_FOUND) {
        throw std::system_error(as_error(status), "cannot change the registry's list of OpenXR layers");
    }
}

using Key = std::unique_ptr<std::remove_pointer_t<HKEY>, decltype(&RegCloseKey)>;

/// The system has a list for each kind of app. A user has one for both, and this flag does nothing there.
REGSAM view_for(AppKind apps) { return apps == AppKind::k32Bit ? KEY_WOW64_32KEY : 0; }

void add_listed(std::vector<ListedManifest>& manifests, InstallScope scope, AppKind apps = AppKind::kNative) {
    HKEY opened = nullptr;
    if (RegOpenKeyExW(hive_of(scope), kImplicitLayersKey, 0, KEY_QUERY_VALUE | view_for(apps), &opened) !=
        ERROR_SUCCESS) {
        return;
    }
    const Key key(opened, RegCloseKey);
    std::wstring name(kLongestText, L'\0');
    for (DWORD index = 0, length = kLongestText; RegEnumValueW(opened, index, name.data(), &length, nullptr,
                                                               nullptr, nullptr, nullptr) == ERROR_SUCCESS;
         ++index, length = kLongestText) {
        DWORD value = 1;
        DWORD size = sizeof value;
        RegGetValueW(opened, nullptr, name.c_str(), RRF_RT_REG_DWORD, nullptr, &value, &size);
        manifests.push_back({name.substr(0, length), value != 0});
    }
}

Key list_to_change(InstallScope scope, AppKind apps) {
    HKEY key = nullptr;
    check_registry(RegCreateKeyExW(hive_of(scope), kImplicitLayersKey, 0, nullptr, 0,
                                   KEY_SET_VALUE | view_for(apps), nullptr, &key, nullptr));
    return {key, RegCloseKey};
}

void put_in_list(const Key& list, const ListedManifest& listed) {
    const DWORD value = listed.switched_off ? 1 : 0;
    check_registry(RegSetValueExW(list.get(), listed.path.c_str(), 0, REG_DWORD,
                                  reinterpret_cast<const BYTE*>(&value), sizeof value));
}

}  // namespace

std::vector<ListedManifest> implicit_layer_manifests() {
    if (only_layer_manifest) {
        return {{*only_layer_manifest}};
    }
    std::vector<ListedManifest> manifests;
    add_listed(manifests, InstallScope::kSystem);
    add_listed(manifests, InstallScope::kUser);
    return manifests;
}

std::optional<std::filesystem::path> active_runtime_manifest() {
    if (const auto chosen = variable("XR_RUNTIME_JSON")) {
        return *chosen;
    }
    std::vector<wchar_t> path(kLongestText);
    DWORD size = kLongestText * sizeof(wchar_t);
    if (RegGetValueW(HKEY_LOCAL_MACHINE, kOpenXrKey, L"ActiveRuntime", RRF_RT_REG_SZ, nullptr, path.data(),
                     &size) != ERROR_SUCCESS) {
        return std::nullopt;
    }
    return path.data();
}

// The loader reads UTF-8 but opens files by the app's code page, so only ASCII paths work. Short (8.3)
// names are ASCII.
std::filesystem::path path_for_loader(const std::filesystem::path& file) {
    std::filesystem::path path = file.lexically_normal();
    if (!is_ascii(path)) {
        std::wstring folder(kLongestText, L'\0');
        folder.resize(GetShortPathNameW(path.parent_path().c_str(), folder.data(), kLongestText));
        if (folder.empty() || !is_ascii(folder)) {
            throw std::runtime_error("apps cannot open " + path.string() +
                                     ", as it has letters beyond ASCII and no short name; keep Barehand in a "
                                     "plainly named folder, and use `barehand install --system`");
        }
        path = folder / path.filename();
    }
    return path;
}

std::filesystem::path layer_manifest_dir(InstallScope scope) {
    // Unlike ProgramData, Program Files is closed to ordinary users and open to sandboxed apps.
    const auto folder = variable(scope == InstallScope::kUser ? "LOCALAPPDATA" : "ProgramFiles");
    return folder ? std::filesystem::path(*folder) / "barehand" : std::filesystem::path();
}

void register_layer(InstallScope scope, AppKind apps, const std::filesystem::path& manifest,
                    const std::function<bool(const std::filesystem::path&)>& belongs_below) {
    const std::filesystem::path name = path_for_loader(manifest);
    const Key list = list_to_change(scope, apps);
    put_in_list(list, {name});
    // Windows gives a key's values in the order that they were made.
    std::vector<ListedManifest> manifests;
    add_listed(manifests, scope, apps);
    for (auto above = manifests.begin(); above != manifests.end() && above->path != name; ++above) {
        if (belongs_below(above->path)) {
            check_registry(RegDeleteValueW(list.get(), above->path.c_str()));
            put_in_list(list, *above);
        }
    }
}

void unregister_layer(InstallScope scope, AppKind apps, const std::filesystem::path& manifest) {
    check_registry(RegDeleteValueW(list_to_change(scope, apps).get(), path_for_loader(manifest).c_str()));
}

void offer_layer_to_children(const LayerFiles& /*layer*/) {
    if (std::ranges::none_of(implicit_layer_manifests(), [](const ListedManifest& listed) {
            return !listed.switched_off &&
                   listed.path.filename().string().find("barehand") != std::string::npos;
        })) {
        throw std::runtime_error("Windows apps find layers in the registry; run `barehand install` first");
    }
}

void confine_to(const std::filesystem::path& folder, const LayerFiles& layer) {
    set_variable("APPDATA", (folder / "config").string());
    set_variable("LOCALAPPDATA", (folder / "state").string());
    only_layer_manifest = layer.manifest;
}

void end_confinement() { only_layer_manifest.reset(); }

}  // namespace barehand::platform
