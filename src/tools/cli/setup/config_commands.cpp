#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "platform/log.h"
#include "settings/declaration.h"
#include "settings/mirror.h"
#include "settings/presets.h"
#include "settings/provenance.h"
#include "settings/schema.h"
#include "tools/cli/common/colour.h"
#include "tools/cli/common/config_choice.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/setup/app_switch.h"
#include "tools/cli/setup/setup.h"

namespace barehand::cli {
namespace {

void print_as_json(const std::vector<settings::Setting>& all, const settings::Loaded& loaded) {
    nlohmann::json list = nlohmann::json::array();
    for (const settings::Setting& setting : all) {
        list.push_back({{"key", setting.key},
                        {"hand", setting.side ? name_of(*setting.side) : "both"},
                        {"value", setting.value},
                        {"from", setting.origin}});
    }
    print_json({{"files", loaded.used},
                {"settings", list},
                {"errors", loaded.findings.errors},
                {"warnings", loaded.findings.warnings},
                {"hints", loaded.findings.hints}});
}

void print_as_text(const std::vector<settings::Setting>& all, const settings::Loaded& loaded) {
    print_line("From these, of which later ones win:");
    for (const std::string& file : loaded.used) {
        print_line("  " + file);
    }
    if (settings::is_left_handed(*loaded.documents)) {
        print_line(
            "Left and right are as in these files. In play they are swapped, as the dominant hand is the "
            "left.");
    }
    print_line("");
    for (const settings::Setting& setting : all) {
        const Colour colour = setting.origin == loaded.used.front() ? Colour::kDim : Colour::kCyan;
        std::cout << fmt::format("{:58}  {}\n", platform::printable(setting.text()),
                                 paint("// " + platform::printable(setting.origin), colour));
    }
}

std::string values_of(const settings::Declaration& setting) {
    const settings::Type& type = setting.type;
    if (type.kind == settings::Type::Kind::kNumber) {
        return fmt::format("{} to {}{}{}", type.range.least, type.range.most,
                           setting.unit().empty() ? "" : " ", setting.unit());
    }
    std::string names;
    for (const settings::Choice& choice : type.choices) {
        names.append(names.empty() ? "" : ", ").append(choice.name);
    }
    return names.empty() ? "true, false" : names;
}

std::string default_of(const settings::Declaration& setting) {
    if (const bool* flag = std::get_if<bool>(&setting.default_value)) {
        return fmt::format("{}", *flag);
    }
    const float* number = std::get_if<float>(&setting.default_value);
    return number != nullptr ? fmt::format("{}", *number)
                             : std::string(std::get<std::string_view>(setting.default_value));
}

}  // namespace

void list_settings() {
    for (const settings::Declaration& setting : settings::list_settings()) {
        print_line(fmt::format("{} = {}  ({})", setting.key, default_of(setting), values_of(setting)));
        print_line(fmt::format("    {}", setting.about.meaning));
    }
}

void print_schema() { std::cout << settings::schema_text(); }

void list_presets(bool as_json) {
    nlohmann::json list = nlohmann::json::array();
    for (const settings::Preset& preset : settings::presets()) {
        const std::vector<std::string_view> lines = preset.description();
        list.push_back({{"name", preset.name}, {"description", fmt::format("{}", fmt::join(lines, "\n"))}});
        for (std::size_t line = 0; line < lines.size() && !as_json; ++line) {
            print_line(fmt::format("{:13}{}", line == 0 ? preset.name : "", lines[line]));
        }
    }
    if (as_json) {
        print_json(list);
    }
}

void check_config_file(const std::string& file_or_preset, bool as_json) {
    const settings::Findings findings = settings::check(file_or_preset);
    settings::keep_if_good(file_or_preset);
    if (as_json) {
        print_json({{"file", file_or_preset},
                    {"ok", findings.errors.empty()},
                    {"errors", findings.errors},
                    {"warnings", findings.warnings},
                    {"hints", findings.hints}});
    }
    report_findings(findings);
    if (!as_json) {
        print_line(findings.warnings.empty() ? file_or_preset + ": ok"
                                             : fmt::format("{}: usable, with {}", file_or_preset,
                                                           counted(findings.warnings.size(), "warning")));
    }
}

void show_config(const ShowOptions& options) {
    if (options.config) {
        choose_config(*options.config);
    }
    const std::string app = options.app.empty() ? "" : app_name_in(options.app);
    settings::Loaded loaded = settings::load_as_at_start(settings::origins_for(app, app, options.engine));
    loaded.findings.errors = loaded.errors_with_remedies();
    std::vector<settings::Setting> all = settings::settings_with_origins(loaded);
    if (options.only_changed) {
        std::erase_if(
            all, [&](const settings::Setting& setting) { return setting.origin == loaded.used.front(); });
    }
    (options.as_json ? print_as_json : print_as_text)(all, loaded);
    report_findings(loaded.findings);
}

}  // namespace barehand::cli
