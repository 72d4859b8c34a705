#include <fmt/format.h>

#include <iostream>

#include "cli/colour.h"
#include "cli/failure.h"
#include "cli/setup/printing.h"
#include "cli/setup/provenance.h"
#include "cli/setup/setup.h"
#include "platform/log.h"

namespace barehand::cli {
namespace {

/// Ends the command if there is an error.
void report_findings(const settings::Findings& findings) {
    for (const std::string& warning : findings.warnings) {
        complain("warning", warning);
    }
    for (std::size_t index = 0; index + 1 < findings.errors.size(); ++index) {
        complain("error", findings.errors[index]);
    }
    if (!findings.errors.empty()) {
        throw Failure(kBadInput, findings.errors.back());
    }
}

void print_as_json(const std::vector<Setting>& all, const settings::Loaded& loaded) {
    nlohmann::json list = nlohmann::json::array();
    for (const Setting& setting : all) {
        list.push_back({{"key", setting.key},
                        {"hand", setting.side ? name_of(*setting.side) : "both"},
                        {"value", setting.value},
                        {"from", setting.origin}});
    }
    print_json({{"files", loaded.used},
                {"settings", list},
                {"errors", loaded.findings.errors},
                {"warnings", loaded.findings.warnings}});
}

void print_as_text(const std::vector<Setting>& all, const settings::Loaded& loaded) {
    say("From these, of which later ones win:");
    for (const std::string& file : loaded.used) {
        say("  " + file);
    }
    say("");
    for (const Setting& setting : all) {
        const std::string line = fmt::format("{}{}{} = {}", setting.side ? name_of(*setting.side) : "",
                                             setting.side ? "." : "", setting.key, setting.value.dump());
        const Colour colour = setting.origin == loaded.used.front() ? Colour::kDim : Colour::kCyan;
        std::cout << fmt::format("{:58}  {}\n", platform::printable(line),
                                 paint("// " + platform::printable(setting.origin), colour));
    }
}

}  // namespace

void check_config_file(const std::string& file_or_preset, bool as_json) {
    const settings::Findings findings = settings::check(file_or_preset);
    if (as_json) {
        print_json({{"file", file_or_preset},
                    {"ok", findings.errors.empty()},
                    {"errors", findings.errors},
                    {"warnings", findings.warnings}});
    }
    report_findings(findings);
    if (!as_json) {
        say(findings.warnings.empty() ? file_or_preset + ": ok"
                                      : fmt::format("{}: usable, with {}", file_or_preset,
                                                    counted(findings.warnings.size(), "warning")));
    }
}

void show_config(const ShowOptions& options) {
    const settings::Loaded loaded =
        settings::load(settings::origins_for(options.app, options.app, options.engine));
    std::vector<Setting> all = trace_settings(loaded);
    if (options.only_changed) {
        std::erase_if(all, [&](const Setting& setting) { return setting.origin == loaded.used.front(); });
    }
    (options.as_json ? print_as_json : print_as_text)(all, loaded);
    report_findings(loaded.findings);
}

}  // namespace barehand::cli
