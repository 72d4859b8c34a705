#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "platform/files.h"
#include "platform/process.h"

namespace barehand::app {

/// Where Barehand's parts are, in an install or in the build tree.
struct Installation {
    std::filesystem::path prefix;

    static Installation of_this_command();

    [[nodiscard]] std::filesystem::path private_dir() const { return prefix / "lib" / "barehand"; }
    [[nodiscard]] std::filesystem::path layer() const { return private_dir() / BAREHAND_LAYER_FILE; }
    /// An XDG data folder that holds only the layer's manifest.
    [[nodiscard]] std::filesystem::path layer_data_dir() const { return private_dir() / "xdg"; }
    [[nodiscard]] std::filesystem::path layer_manifest() const {
        return layer_data_dir() / "openxr/1/api_layers/implicit.d/XR_APILAYER_NOVENDOR_barehand.json";
    }
    [[nodiscard]] std::filesystem::path runtime_manifest() const {
        return private_dir() / "replay_runtime.json";
    }
};

/// While this lives, the loader finds the replay runtime and the layer, which is on, and neither they nor it
/// see the user's files or variables.
class Isolation {
public:
    Isolation(const Installation& installation, const std::vector<std::string>& runtime_quirks);
    Isolation(const Isolation&) = delete;
    Isolation& operator=(const Isolation&) = delete;
    ~Isolation();

    /// The private XDG folders are its "config", "data", "state" and "runtime".
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }

private:
    platform::TemporaryFolder folder_;
    std::map<std::string, std::string> former_variables_;
};

}  // namespace barehand::app
