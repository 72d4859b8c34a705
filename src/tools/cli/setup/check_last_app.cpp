#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/hand/side.h"
#include "platform/log.h"
#include "platform/log_phrases.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/setup/doctor.h"

namespace barehand::cli {
namespace {

namespace phrase = platform::phrase;

std::optional<LastApp> app_starting_at(const std::string& time, const std::string& message) {
    const std::size_t in_app = message.find(phrase::kInApp);
    const std::size_t below = message.rfind(phrase::kLayersBelow);
    const std::size_t as_program = message.rfind(phrase::kAsProgram, below);
    const std::size_t name = in_app + phrase::kInApp.size();
    const std::size_t program = as_program + phrase::kAsProgram.size();
    if (!message.starts_with(phrase::kStart) || std::max({in_app, below, as_program}) == std::string::npos ||
        as_program < name || below < program) {
        return std::nullopt;
    }
    return LastApp{time, message.substr(name, as_program - name), message.substr(program, below - program)};
}

/// Returns whether either bare hand became a controller.
bool check_presented(const LastApp& app, Diagnosis& diagnosis) {
    const std::size_t before = diagnosis.size();
    for (const Side side : kSides) {
        const std::optional<std::string> line = logged(app, phrase::kPresented[side]);
        if (!line) {
            continue;
        }
        const std::size_t end = line->find(phrase::kUnreached);
        diagnosis.push_back(
            {Finding::kOk, "app-profile",
             fmt::format("It got the bare {} hand as {}", name_of(side), line->substr(0, end))});
        if (end != std::string::npos) {
            diagnosis.push_back({Finding::kOk, "app-unreached",
                                 fmt::format("It binds nothing that these press on the {} hand: {}",
                                             name_of(side), line->substr(end + phrase::kUnreached.size()))});
        }
    }
    return diagnosis.size() > before;
}

void check_profiles(const LastApp& app, Diagnosis& diagnosis) {
    const std::optional<std::string> suggested = logged(app, phrase::kSuggested);
    if (!suggested) {
        diagnosis.push_back(
            {Finding::kWarning, "app-no-actions", "It asked for no controller input",
             "Let it reach a scene in VR. An app that reads only joints needs no controllers."});
        return;
    }
    diagnosis.push_back({Finding::kOk, "app-suggested", "It suggested " + *suggested});
    if (check_presented(app, diagnosis)) {
        return;
    }
    if (logged(app, phrase::kNotEmulating)) {
        diagnosis.push_back(
            {Finding::kNote, "app-not-emulating", "Its settings make no controller from either hand",
             fmt::format("If that is not meant, `barehand config show --changed --app {}` shows which "
                         "file sets \"emulate\".",
                         as_argument(app.name))});
    } else if (logged(app, phrase::kNoneChosen)) {
        diagnosis.push_back(
            {Finding::kProblem, "app-no-profile", "None of those can be made from a bare hand",
             "Look in the app's settings for another kind of controller, such as Touch or Index."});
    } else {
        diagnosis.push_back({Finding::kWarning, "app-no-hands", "No bare hand has become a controller in it",
                             "Put the controllers down, and hold your hands in the headset's view."});
    }
}

/// Mistakes in files are left to check_config, which sees them as they are now.
bool check_complaints(const LastApp& app, Diagnosis& diagnosis) {
    const std::size_t before = diagnosis.size();
    for (const LastApp::Line& line : app.lines) {
        const auto has = [&](std::string_view words) {
            return line.message.find(words) != std::string::npos;
        };
        if (line.level == "warning" && has("as if Barehand were absent")) {
            diagnosis.push_back(
                {Finding::kProblem, "app-without-hands", "In that run " + line.message,
                 "Switch on hand tracking in the runtime's own settings, and start the app again."});
        } else if (line.level == "error" && has("passing every call through")) {
            diagnosis.push_back(
                {Finding::kProblem, "app-layer-failed", "The layer gave up: " + line.message,
                 fmt::format("Report this as a bug, with {}.", platform::log_path().string())});
        }
    }
    return diagnosis.size() > before;
}

}  // namespace

std::optional<std::string> logged(const LastApp& app, std::string_view opening) {
    const auto line = std::find_if(app.lines.rbegin(), app.lines.rend(), [&](const LastApp::Line& each) {
        return each.message.starts_with(opening);
    });
    return line == app.lines.rend() ? std::nullopt : std::optional(line->message.substr(opening.size()));
}

std::optional<LastApp> read_last_app() {
    constexpr std::string_view kAfterTime = " barehand: ";
    std::optional<LastApp> app;
    // The log may have been set aside for a new one while the app ran.
    for (const char* suffix : {".old", ""}) {
        std::ifstream log(platform::log_path() += suffix);
        for (std::string line; std::getline(log, line);) {
            const std::size_t time_end = line.find(kAfterTime);
            const std::size_t level = time_end + kAfterTime.size();
            const std::size_t level_end = line.find(": ", level);
            if (time_end == std::string::npos || level_end == std::string::npos) {
                continue;
            }
            const std::string message = line.substr(level_end + 2);
            if (std::optional<LastApp> next = app_starting_at(line.substr(0, time_end), message)) {
                app = std::move(next);
            } else if (app) {
                app->lines.push_back({line.substr(level, level_end - level), message});
            }
        }
    }
    return app;
}

void check_last_app(const std::optional<LastApp>& app, Diagnosis& diagnosis) {
    if (!app) {
        diagnosis.push_back(
            {Finding::kNote, "app-none", "No app is named yet in " + platform::log_path().string(),
             "Start one with `barehand run -- APP`. If this stays so, the app may use OpenVR and not "
             "OpenXR, or run in a container that hides the layer."});
        return;
    }
    diagnosis.push_back({Finding::kOk, "app-name",
                         fmt::format("\"{}\" ({}), started {}", app->name, app->program, app->started)});
    if (logged(*app, phrase::kNotEnabled)) {
        diagnosis.push_back(
            {Finding::kWarning, "app-not-enabled", "It was not enabled, so the layer did nothing",
             fmt::format("Run `barehand enable {}`, and start it again.", as_argument(app->name))});
    } else if (logged(*app, phrase::kSwitchedOff) && !logged(*app, phrase::kTracking) &&
               !logged(*app, phrase::kNotTracking)) {
        diagnosis.push_back(
            {Finding::kWarning, "app-disabled", "It was disabled, so the layer did nothing",
             fmt::format("Run `barehand enable {}`, and start it again.", as_argument(app->name))});
    } else if (check_complaints(*app, diagnosis)) {
        return;
    } else if (logged(*app, phrase::kTracking)) {
        check_profiles(*app, diagnosis);
    } else if (const std::optional<std::string> reason = logged(*app, phrase::kNotTracking)) {
        diagnosis.push_back({Finding::kProblem, "app-without-hands", "In that run " + *reason,
                             "Switch on hand tracking in the headset and in its PC software."});
    } else {
        diagnosis.push_back({Finding::kWarning, "app-no-session", "It never began a VR session",
                             "Check that the app is set to use VR, and that the headset was connected."});
    }
}

}  // namespace barehand::cli
