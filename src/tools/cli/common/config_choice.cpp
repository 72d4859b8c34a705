#include "tools/cli/common/config_choice.h"

#include <filesystem>

#include "platform/system.h"
#include "tools/cli/common/failure.h"

namespace barehand::cli {

void report_findings(const settings::Findings& findings) {
    for (const std::string& hint : findings.hints) {
        print_diagnostic("hint", hint);
    }
    for (const std::string& warning : findings.warnings) {
        print_diagnostic("warning", warning);
    }
    for (std::size_t index = 0; index + 1 < findings.errors.size(); ++index) {
        print_diagnostic("error", findings.errors[index]);
    }
    if (!findings.errors.empty()) {
        throw Failure(kBadInput, findings.errors.back());
    }
}

void choose_config(const std::string& file_or_preset) {
    if (file_or_preset.empty()) {
        throw Failure(kBadUsage, "--config is empty; expected a file or the name of a preset");
    }
    const bool is_preset = settings::is_preset(file_or_preset);
    if (!is_preset && std::filesystem::is_other(file_or_preset)) {
        // Checking a pipe would drain it, and leave nothing for the layer to read.
        throw Failure(kBadInput,
                      file_or_preset + ": expected an ordinary file, which the layer can read again");
    }
    const settings::Findings findings = settings::check(file_or_preset);
    if (!findings.errors.empty()) {
        report_findings(findings);  // Without errors, the layer prints the warnings itself.
    }
    // An app may change its working folder before it starts OpenXR.
    platform::set_variable("BAREHAND_CONFIG",
                           is_preset ? file_or_preset : std::filesystem::absolute(file_or_preset).string());
}

}  // namespace barehand::cli
