#include "clients/layer_stack.h"

#include <sstream>

#include "system/monado/headless.h"

namespace barehand::test {
namespace {

constexpr const char* kValidationFile = "validation.txt";

Options options_at(const LayerStack& stack, const std::string& config) {
    return {.config = config,
            .variables =
                stack.runtime == LayerStack::kMonado ? monado_variables() : decltype(Options::variables){}};
}

}  // namespace

bool is_beside_monado() { return platform::variable("BAREHAND_TEST_IN_ROOT").has_value(); }

std::vector<LayerStack> LayerStack::all() {
    if (!is_beside_monado()) {
        return {{kReplay, kNone}};
    }
    return {{kReplay, kAbove}, {kReplay, kBelow}, {kMonado, kAbove}, {kMonado, kBelow}};
}

std::vector<LayerStack> LayerStack::all_on_replay() {
    std::vector<LayerStack> stacks = all();
    std::erase_if(stacks, [](const LayerStack& stack) { return stack.runtime != kReplay; });
    return stacks;
}

std::string LayerStack::name() const {
    constexpr std::array kPlaces{"", "_validated_above", "_validated_below"};
    return std::string(runtime == kReplay ? "replay" : "monado") + kPlaces.at(validation);
}

LayerStackSandbox::LayerStackSandbox(const LayerStack& stack, const std::string& config)
    : Sandbox(options_at(stack, config)) {
    if (stack.validation == LayerStack::kNone) {
        return;
    }
    // The loader chains implicit layers in the order of their folders, and ours is in XDG_DATA_DIRS.
    const std::filesystem::path implicit =
        folder() / (stack.validation == LayerStack::kAbove ? "system-config" : "data") /
        "openxr/1/api_layers/implicit.d";
    std::filesystem::create_directories(implicit);
    std::filesystem::copy("/usr/share/openxr/1/api_layers/explicit.d", implicit);
    platform::set_variable("XR_CORE_VALIDATION_EXPORT_TYPE", "text");
    platform::set_variable("XR_CORE_VALIDATION_FILE_NAME", (folder() / kValidationFile).string());
}

std::string LayerStackSandbox::take_validation_errors() const {
    constexpr std::size_t kEnoughToShow = 2000;
    std::istringstream lines(read_file(folder() / kValidationFile));
    std::string errors;
    for (std::string line; errors.size() < kEnoughToShow && std::getline(lines, line);) {
        // It also notes its own start and end.
        errors += line.find("VUID-CoreValidation-") == std::string::npos ? line + '\n' : "";
    }
    write(kValidationFile, "");
    return errors;
}

}  // namespace barehand::test
