#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

// Where the OpenXR loader looks for runtimes and implicit layers.
namespace barehand::platform {

enum class InstallScope { kUser, kSystem };
/// Which apps a manifest is for: those that are built as this command is, or Windows's 32-bit ones.
enum class AppKind { kNative, k32Bit };

/// The words that follow a command which needs administrator rights.
#ifdef _WIN32
inline constexpr const char* kWithSystemRights = "as an administrator";
#else
inline constexpr const char* kWithSystemRights = "with sudo";
#endif

struct ListedManifest {
    std::filesystem::path path;
    bool switched_off = false;  // in the list itself, on systems whose list can say so
};

/// In the loader's order, the nearest to the app first. A file is listed as often as the loader finds it.
std::vector<ListedManifest> implicit_layer_manifests();
/// The file need not exist.
std::optional<std::filesystem::path> active_runtime_manifest();

/// An existing file's path, spelt so that the loader can open it. Throws std::runtime_error if there is none.
std::filesystem::path path_for_loader(const std::filesystem::path& file);

/// Where to write a layer's manifest; empty for a user without a home.
std::filesystem::path layer_manifest_dir(InstallScope scope);
/// Registers a manifest in that folder with the loader, or unregisters it. Both may be repeated, and throw
/// std::system_error. Where the list has an order, each manifest that `belongs_below` is moved after this
/// one.
void register_layer(InstallScope scope, AppKind apps, const std::filesystem::path& manifest,
                    const std::function<bool(const std::filesystem::path&)>& belongs_below);
void unregister_layer(InstallScope scope, AppKind apps, const std::filesystem::path& manifest);

struct LayerFiles {
    std::filesystem::path manifest;
    std::filesystem::path data_dir;  // an XDG data folder that holds only the manifest
};

/// Lets the loader find the layer in any program that this one starts. Throws std::runtime_error if it
/// cannot.
void offer_layer_to_children(const LayerFiles& layer);
/// Makes this the only layer in this process, and puts the user's files in `folder`: the configuration in its
/// "config", and the log in its "state".
void confine_to(const std::filesystem::path& folder, const LayerFiles& layer);
/// Undoes that, except for the variables that it set, which the caller restores.
void end_confinement();

}  // namespace barehand::platform
