#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/discovery.h"

namespace barehand::cli {

/// An implicit layer, as the loader would find it.
struct FoundLayer {
    std::filesystem::path manifest;
    std::string name;               // empty if the manifest is bad
    std::filesystem::path library;  // for Barehand, the layer itself and not its shim
    bool lacks_library = false;
    bool switched_off = false;
    std::string enable_variable;
    std::string disable_variable;
    bool supplies_joints = false;

    [[nodiscard]] bool is_barehand() const { return name == "XR_APILAYER_NOVENDOR_barehand"; }
    /// Whether its library is that of this command.
    [[nodiscard]] bool is_this_copy() const;
    /// Whether an app with this process's variables would get it.
    [[nodiscard]] bool would_load() const;
};

/// The nearest to the app first. Barehand's manifests for `run` and for 32-bit apps are left out.
std::vector<FoundLayer> find_layers();

/// A manifest of this copy of the layer that a command writes, and alone removes. On Windows it has a twin
/// for 32-bit apps. Throws Failure.
class OwnManifest {
public:
    /// Loads the layer where BAREHAND_ENABLE is set.
    static OwnManifest opt_in(platform::InstallScope scope);
    /// Loads it in every app, so that it can look for the app's switch.
    static OwnManifest for_enabled_apps(platform::InstallScope scope);

    void write() const;
    /// False if there was none.
    [[nodiscard]] bool remove() const;
    /// Whether a command wrote it for this copy, and write() would now write something else.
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

/// Fails for a file of this scope's that cannot be changed, and says how to get the rights.
[[noreturn]] void refuse_change(platform::InstallScope scope, const std::string& cause);

}  // namespace barehand::cli
