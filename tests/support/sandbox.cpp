#include "support/sandbox.h"

#include <fstream>
#include <sstream>
#include <thread>

#include "platform/system.h"

namespace barehand::test {
namespace {

// Read before any sandbox clears it.
const auto kTracesChoice = platform::variable("BAREHAND_TRACES");

}  // namespace

app::Installation build_tree() {
    return {platform::executable_path().parent_path().parent_path().parent_path()};
}

std::filesystem::path source_dir() { return BAREHAND_SOURCE_DIR; }

std::filesystem::path shared_traces() { return source_dir() / kTracesChoice.value_or("../shared/traces"); }

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

Sandbox::Sandbox(const Options& options) : Isolation(build_tree(), options.quirks) {
    if (!options.layer) {
        platform::unset_variable("BAREHAND_ENABLE");
    }
    if (!options.config.empty()) {
        const bool is_text = options.config.find_first_of("{[\"") != std::string::npos;
        platform::set_variable("BAREHAND_CONFIG",
                               is_text ? write(config_path(), options.config).string() : options.config);
    }
    for (const auto& [name, text] : options.files) {
        write(name, text);
        platform::unset_variable("BAREHAND_CONFIG_ONLY");
    }
    for (const auto& [name, value] : options.variables) {
        platform::set_variable(name.c_str(), value);
    }
}

std::filesystem::path Sandbox::write(const std::filesystem::path& name, const std::string& text) const {
    std::filesystem::path path = folder() / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
    return path;
}

void Sandbox::await_log(std::string_view text, std::size_t from) const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (log().find(text, from) == std::string::npos) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error("the layer did not log '" + std::string(text) + "':\n" + log());
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

}  // namespace barehand::test
