#pragma once

#include <openxr/openxr.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tools/cli/app/installation.h"

namespace barehand::test {

/// A test's surroundings and its app. Name only what differs: `{.config = "social", .quirks = {"no_stage"}}`.
struct Options {
    bool layer = true;
    std::string config;               // JSON text, or a preset's name
    std::vector<std::string> quirks;  // of the runtime; see replay_runtime/quirks.h
    std::vector<std::string> extensions{XR_EXT_HAND_TRACKING_EXTENSION_NAME};  // besides XR_MND_headless
    XrVersion api_version = XR_API_VERSION_1_0;
    std::string app_name = "test";
    std::string engine_name;
    /// By their path in the sandbox. With any, the layer reads the user's, as "config/barehand/config.json".
    std::map<std::string, std::string> files;
    std::map<std::string, std::string> variables;  // set last
    bool start_session = true;
};

/// The tree in whose tests/bin this program lies.
app::Installation build_tree();
std::filesystem::path source_dir();
/// The recorded hands, which may be absent.
std::filesystem::path shared_traces();
std::string read_file(const std::filesystem::path& path);

/// Private folders and variables, for as long as it lives.
class Sandbox : public app::Isolation {
public:
    explicit Sandbox(const Options& options = {});

    /// Makes any folders on the way, and returns the full path.
    std::filesystem::path write(const std::filesystem::path& name, const std::string& text) const;
    /// Where a configuration given as JSON text is.
    [[nodiscard]] std::filesystem::path config_path() const { return folder() / "given.json"; }
    /// All that the layer has logged.
    [[nodiscard]] std::string log() const { return read_file(folder() / "state/barehand/barehand.log"); }
    /// Waits for `text` in the log, from the offset `from` on, since the layer's own threads write by the
    /// wall clock. Throws std::runtime_error if it never comes.
    void await_log(std::string_view text, std::size_t from = 0) const;
};

}  // namespace barehand::test
