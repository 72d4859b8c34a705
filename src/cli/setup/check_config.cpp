#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "cli/setup/doctor.h"
#include "cli/setup/printing.h"
#include "platform/log_phrases.h"
#include "platform/system.h"
#include "settings/load.h"
#include "settings/spelling.h"

namespace barehand::cli {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> files_in(const fs::path& folder) {
    std::error_code absent;
    return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

bool is_json(const fs::path& file) { return settings::lower_case(file.extension().string()) == ".json"; }

/// The name that a file was most likely meant to have, where an editor added an ending or dropped one.
/// Empty for an editor's backup.
std::string meant_name_of(const fs::path& file) {
    std::string name = file.filename().string();
    if (name.starts_with('.') || name.ends_with('~') || name.ends_with(".bak") || name.ends_with(".old")) {
        return "";
    }
    for (const std::string_view ending : {".txt", ".rtf", ".jsonc", ".json5", ".json", ".json"}) {
        if (settings::lower_case(name).ends_with(ending)) {
            name.resize(name.size() - ending.size());
        }
    }
    return name + ".json";
}

void note_misnamed(const fs::path& file, const std::string& meant, Diagnosis& diagnosis) {
    diagnosis.push_back({Finding::kWarning, "config-name",
                         file.string() + " is not read, because of its name",
                         fmt::format("Name it {}, or copy its settings there.", as_argument(meant))});
}

void check_names(Diagnosis& diagnosis) {
    const fs::path folder = platform::user_config_dir();
    for (const fs::path& place :
         {folder, settings::apps_dir(), settings::switches_dir(platform::InstallScope::kUser)}) {
        if (std::error_code absent; fs::is_symlink(place, absent) && !fs::exists(place, absent)) {
            diagnosis.push_back({Finding::kProblem, "config-error",
                                 fmt::format("{}: is a link to {}, which does not exist", place.string(),
                                             fs::read_symlink(place, absent).string()),
                                 "Mend the link; until then no file in it is read."});
        }
    }
    for (const fs::path& file : files_in(folder)) {
        if (std::error_code absent; settings::lower_case(meant_name_of(file)) == "config.json" &&
                                    file.filename() != "config.json" &&
                                    !fs::equivalent(file, folder / "config.json", absent)) {
            note_misnamed(file, "config.json", diagnosis);
        }
    }
    for (const fs::path& file : files_in(settings::apps_dir())) {
        const std::string meant = meant_name_of(file);
        if (std::error_code absent;
            !meant.empty() && !fs::is_directory(file, absent) &&
            settings::lower_case(meant) != settings::lower_case(file.filename().string())) {
            note_misnamed(file, meant, diagnosis);
        }
    }
}

/// An app that a damaged file keeps off may never get to be the last app, so all apps' files are tried.
std::set<std::string> errors_of_each_app() {
    std::set<std::string> apps;
    for (const fs::path& folder :
         {settings::switches_dir(platform::InstallScope::kSystem),
          settings::switches_dir(platform::InstallScope::kUser), settings::apps_dir()}) {
        for (const fs::path& file : files_in(folder)) {
            if (is_json(file)) {
                apps.insert(file.stem().string());
            }
        }
    }
    std::set<std::string> errors;
    for (const std::string& app : apps) {
        const auto found = settings::load_as_at_start(settings::origins_for(app, app)).errors_with_remedies();
        errors.insert(found.begin(), found.end());
    }
    return errors;
}

settings::Loaded load_for(const std::optional<LastApp>& app) {
    const LastApp last = app.value_or(LastApp{});
    const std::string engine = logged(last, platform::phrase::kEngine).value_or("");
    return settings::load_as_at_start(settings::origins_for(last.name, last.program, engine));
}

}  // namespace

std::vector<std::string> last_apps_config_errors() {
    return load_for(read_last_app()).errors_with_remedies();
}

void check_config(const std::optional<LastApp>& app, Diagnosis& diagnosis) {
    const settings::Loaded loaded = load_for(app);
    diagnosis.push_back(
        {Finding::kOk, "config-files",
         fmt::format("In use{}: {}", app ? " for the last app" : "", fmt::join(loaded.used, ", "))});
    if (platform::variable_is_on("BAREHAND_CONFIG_ONLY")) {
        diagnosis.push_back({Finding::kWarning, "config-only",
                             "BAREHAND_CONFIG_ONLY is set, so your files are not read", "Unset it."});
    }
    std::set<std::string> errors = errors_of_each_app();
    for (std::string& error : loaded.errors_with_remedies()) {
        errors.insert(std::move(error));
    }
    for (const std::string& error : errors) {
        diagnosis.push_back({Finding::kProblem, "config-error", error,
                             "Mend that. `barehand config check FILE` tries it again."});
    }
    for (const std::string& warning : loaded.findings.warnings) {
        diagnosis.push_back({Finding::kWarning, "config-warning", warning, "Correct or remove that key."});
    }
    for (const std::string& hint : loaded.findings.hints) {
        diagnosis.push_back({Finding::kNote, "config-hint", hint, "Nothing, if you meant that."});
    }
    if (!platform::user_config_dir().empty()) {
        check_names(diagnosis);
    }
}

}  // namespace barehand::cli
