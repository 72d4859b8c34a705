#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "platform/system.h"
#include "settings/load.h"
#include "settings/spelling.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/setup/doctor.h"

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
std::vector<settings::Loaded> load_for_each_app() {
    std::set<std::string> apps{"any other app"};
    for (const fs::path& folder : {settings::switches_dir(platform::InstallScope::kSystem),
                                   settings::switches_dir(platform::InstallScope::kUser),
                                   settings::apps_dir(), settings::menu_dir()}) {
        for (const fs::path& file : files_in(folder)) {
            if (is_json(file)) {
                apps.insert(file.stem().string());
            }
        }
    }
    std::vector<settings::Loaded> all;
    all.reserve(apps.size());
    for (const std::string& app : apps) {
        all.push_back(settings::load_as_at_start(settings::origins_for(app, app)));
    }
    return all;
}

void note_unread(const std::vector<settings::Loaded>& all, Diagnosis& diagnosis) {
    const auto is_read = [&](const fs::path& file) {
        return std::ranges::any_of(all, [&](const settings::Loaded& loaded) {
            return std::ranges::any_of(loaded.watched, [&](const settings::FileState& read) {
                std::error_code absent;
                return read.path == file || fs::equivalent(read.path, file, absent);
            });
        });
    };
    std::set<fs::path> files = files_in(platform::user_config_dir());
    for (const fs::path& folder : files_in(platform::user_config_dir())) {
        files.merge(files_in(folder));
    }
    for (const fs::path& file : files) {
        const bool is_no_setting = file.filename() == "schema.json" || file.stem().extension() == ".previous";
        if (is_json(file) && !is_no_setting && !is_read(file)) {
            diagnosis.push_back(
                {Finding::kNote, "config-unread", file.string() + " is read by no app by itself",
                 "Nothing, if you give it as --config. Otherwise name it config.json, or apps/NAME.json."});
        }
    }
}

/// The newest app that the user opted in, or else the newest of all. Its names are empty if there is none.
link::Identity last_app_of(const std::vector<link::ListedApp>& apps) {
    const auto opted_in = std::find_if(apps.rbegin(), apps.rend(),
                                       [](const link::ListedApp& app) { return app.status.was_opted_in(); });
    return apps.empty() ? link::Identity{}
                        : (opted_in != apps.rend() ? *opted_in : apps.back()).status.identity;
}

settings::Loaded load_for(const link::Identity& app) {
    return settings::load_as_at_start(settings::origins_for(app.app, app.program, app.engine));
}

}  // namespace

std::vector<std::string> last_apps_config_errors(const std::vector<link::ListedApp>& apps) {
    // An error may be what has kept the newest app from being opted in, so here that app counts too.
    return load_for(apps.empty() ? link::Identity{} : apps.back().status.identity).errors_with_remedies();
}

void check_config(const std::vector<link::ListedApp>& apps, Diagnosis& diagnosis) {
    const link::Identity last_app = last_app_of(apps);
    const settings::Loaded loaded = load_for(last_app);
    const std::string whose =
        apps.size() > 1 ? fmt::format(" for \"{}\"", last_app.app) : " for the last app";
    diagnosis.push_back(
        {Finding::kOk, "config-files",
         fmt::format("In use{}: {}", apps.empty() ? "" : whose, fmt::join(loaded.used, ", "))});
    if (platform::variable_is_on("BAREHAND_CONFIG_ONLY")) {
        diagnosis.push_back({Finding::kWarning, "config-only",
                             "BAREHAND_CONFIG_ONLY is set, so your files are not read", "Unset it."});
    }
    std::vector<settings::Loaded> all = load_for_each_app();
    all.push_back(loaded);
    std::set<std::string> errors;
    for (const settings::Loaded& each : all) {
        std::ranges::move(each.errors_with_remedies(), std::inserter(errors, errors.end()));
    }
    // A running app may also read a file that only its own environment names, as with `run --config`.
    for (const link::ListedApp& app : apps) {
        if (app.is_running) {
            errors.insert(app.status.settings_errors.begin(), app.status.settings_errors.end());
        }
    }
    for (const std::string& error : errors) {
        diagnosis.push_back({Finding::kProblem, "config-error", error,
                             "Mend that. `barehand config check FILE` tries it again."});
    }
    for (const std::string& warning : loaded.findings.warnings) {
        diagnosis.push_back(
            {Finding::kWarning, "config-warning", warning, "Correct, move or remove that key."});
    }
    for (const std::string& hint : loaded.findings.hints) {
        diagnosis.push_back({Finding::kNote, "config-hint", hint, "Nothing, if you meant that."});
    }
    if (!platform::user_config_dir().empty() && !platform::variable_is_on("BAREHAND_CONFIG_ONLY")) {
        check_names(diagnosis);
        note_unread(all, diagnosis);
    }
}

}  // namespace barehand::cli
