#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/discovery.h"

namespace barehand::cli {

/// An implicit layer, as the loader would find it.
struct FoundLayer {
    std::filesystem::path manifest;
    std::string name;  // empty if the manifest is bad
    std::filesystem::path library;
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

/// The nearest to the app first. The manifest by which `run` shows the layer is left out.
std::vector<FoundLayer> find_layers();

/// A manifest of this copy of the layer that a command writes, and alone removes. Throws Failure.
class OwnManifest {
public:
    /// Loads the layer where BAREHAND_ENABLE is set.
    static OwnManifest opt_in(platform::InstallScope scope);
    /// Loads it in every app of the user's, so that it can look for the app's switch.
    static OwnManifest for_enabled_apps();

    void write() const;
    /// False if there was none.
    [[nodiscard]] bool remove() const;
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    OwnManifest(platform::InstallScope scope, const char* file_name, bool always_loads);
    [[nodiscard]] bool is_as_written() const;
    [[nodiscard]] std::string text() const;
    [[noreturn]] void refuse(const std::string& cause) const;

    platform::InstallScope scope_;
    std::filesystem::path path_;
    bool always_loads_;
};

}  // namespace barehand::cli
