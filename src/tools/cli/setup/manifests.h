#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/discovery.h"

namespace barehand::cli {

/// An implicit layer, as the loader would find it.
struct FoundLayer {
    std::filesystem::path manifest;
    std::string name;               // Empty if the manifest is invalid.
    std::filesystem::path library;  // For Barehand, the layer itself and not its shim.
    bool lacks_library = false;
    bool switched_off = false;
    std::string enable_variable;
    std::string disable_variable;
    bool supplies_joints = false;

    [[nodiscard]] bool is_barehand() const { return name == "XR_APILAYER_NOVENDOR_barehand"; }
    /// Whether its library belongs to the same installation as this command.
    [[nodiscard]] bool is_this_copy() const;
    /// Whether an app with this process's environment variables would load it.
    [[nodiscard]] bool would_load() const;
};

/// The implicit layers, starting with the one nearest to the app. Barehand's manifests for `run` and for
/// 32-bit apps are left out.
std::vector<FoundLayer> find_layers();

/// A manifest that this command writes for its own installation. It never replaces or removes one that it did
/// not write. On Windows there is a second file for 32-bit apps. Throws Failure.
class OwnManifest {
public:
    /// The manifest that loads the layer where BAREHAND_ENABLE is set.
    static OwnManifest opt_in(platform::InstallScope scope);
    /// The manifest that loads the layer in every app, so that the layer can look for the app's switch.
    static OwnManifest for_enabled_apps(platform::InstallScope scope);

    void write() const;
    /// Returns false if there was nothing to remove.
    [[nodiscard]] bool remove() const;
    /// Whether the command wrote it for this installation, and write() would now write something different.
    [[nodiscard]] bool is_outdated() const;
    [[nodiscard]] std::filesystem::path path(platform::AppKind apps = platform::AppKind::kNative) const;

private:
    OwnManifest(platform::InstallScope scope, const char* stem, bool always_loads);
    [[nodiscard]] std::string text(const std::filesystem::path& library) const;
    void write(platform::AppKind apps, const std::string& text) const;
    [[nodiscard]] bool remove(platform::AppKind apps) const;

    platform::InstallScope scope_;
    std::filesystem::path folder_;
    std::string stem_;
    bool always_loads_;
};

/// Throws Failure for a file that cannot be changed. In the system scope, the message says how to get the
/// rights.
[[noreturn]] void refuse_change(platform::InstallScope scope, const std::string& cause);

}  // namespace barehand::cli
