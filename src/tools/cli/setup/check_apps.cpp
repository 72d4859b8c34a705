#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "platform/log.h"
#include "platform/system.h"
#include "tools/cli/common/app_identity.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/setup/doctor.h"

namespace barehand::cli {
namespace {

/// Returns whether either bare hand became a controller.
bool check_presented(const link::Status& status, Diagnosis& diagnosis) {
    const std::size_t before = diagnosis.size();
    for (const Side side : kSides) {
        const link::PresentedHand& hand = status.hands[side];
        if (!hand.profile.empty()) {
            diagnosis.push_back({Finding::kOk, "app-profile",
                                 fmt::format("It got the bare {} hand as {}", name_of(side), hand.profile)});
        }
        if (!hand.unreached_gestures.empty()) {
            diagnosis.push_back({Finding::kOk, "app-unreached",
                                 fmt::format("It binds nothing that these press on the {} hand: {}",
                                             name_of(side), fmt::join(hand.unreached_gestures, ", "))});
        }
    }
    return diagnosis.size() > before;
}

void check_profiles(const link::Status& status, Diagnosis& diagnosis) {
    if (!status.suggested_profiles) {
        diagnosis.push_back(
            {Finding::kWarning, "app-no-actions", "It asked for no controller input",
             "Let it reach a scene in VR. An app that reads only joints needs no controllers."});
        return;
    }
    diagnosis.push_back(
        {Finding::kOk, "app-suggested", "It suggested " + link::describe(*status.suggested_profiles)});
    if (check_presented(status, diagnosis)) {
        return;
    }
    if (status.emulation == link::Emulation::kOffInSettings) {
        diagnosis.push_back(
            {Finding::kNote, "app-not-emulating", "Its settings make no controller from either hand",
             fmt::format("If that is not meant, `barehand config show --changed --app {}` shows which "
                         "file sets \"emulate\".",
                         as_argument(status.identity.app))});
    } else if (status.emulation == link::Emulation::kNoUsableProfile) {
        diagnosis.push_back(
            {Finding::kProblem, "app-no-profile", "None of those can be made from a bare hand",
             "Look in the app's settings for another kind of controller, such as Touch or Index."});
    } else {
        diagnosis.push_back({Finding::kWarning, "app-no-hands", "No bare hand has become a controller in it",
                             "Put the controllers down, and hold your hands in the headset's view."});
    }
}

/// Mistakes in files are left to check_config, which sees them as they are now.
void check_progress(const link::Status& status, Diagnosis& diagnosis) {
    const std::string enable_it =
        fmt::format("Run `barehand enable {}`, and start it again.", as_argument(status.identity.app));
    if (status.opt_in == link::OptIn::kNotEnabled) {
        diagnosis.push_back({Finding::kWarning, "app-not-enabled",
                             "It was not enabled, so the layer did nothing", enable_it});
    } else if (status.opt_in == link::OptIn::kDisabled) {
        diagnosis.push_back({Finding::kWarning, "app-disabled", "The layer is disabled for it",
                             fmt::format("{} If that does not help, `barehand config show --changed --app "
                                         "{}` shows which file sets \"enabled\".",
                                         enable_it, as_argument(status.identity.app))});
    } else if (!status.internal_failure.empty()) {
        diagnosis.push_back({Finding::kProblem, "app-layer-failed",
                             "The layer gave up: " + status.internal_failure,
                             fmt::format("Report this as a bug, with {}.", platform::log_path().string())});
    } else if (!status.missing_support.empty()) {
        diagnosis.push_back(
            {Finding::kProblem, "app-without-hands", "In that run " + status.missing_support,
             "Switch on hand tracking in the runtime's own settings, and start the app again."});
    } else if (status.has_tracked_hands()) {
        check_profiles(status, diagnosis);
    } else if (status.had_session()) {
        diagnosis.push_back({Finding::kProblem, "app-without-hands",
                             "In that run " + status.tracking_obstacle,
                             "Switch on hand tracking in the headset and in its PC software."});
    } else {
        diagnosis.push_back({Finding::kWarning, "app-no-session", "It never began a VR session",
                             "Check that the app is set to use VR, and that the headset was connected."});
    }
}

void check_app(const link::ListedApp& app, Diagnosis& diagnosis) {
    const link::Identity& identity = app.status.identity;
    diagnosis.push_back(
        {Finding::kOk, "app-name",
         describe(identity) + (app.is_running ? ", running with id " + app.channel.id() : "")});
    const bool is_readable = identity.link_version == link::kLinkVersion;
    // After an upgrade the last app is always of another release, which matters only while it runs.
    if (version_mismatch(identity) && (app.is_running || !is_readable)) {
        diagnosis.push_back(
            {app.is_running ? Finding::kWarning : Finding::kNote, "app-other-version",
             fmt::format(
                 "Its layer is from Barehand {} (link version {}), and this command is {} (link version {})",
                 identity.layer_version, identity.link_version, BAREHAND_VERSION, link::kLinkVersion),
             "Start the app again. If this stays so, run `barehand install` from the copy that you want."});
    }
    if (is_readable) {
        check_progress(app.status, diagnosis);
    }
}

/// Engines make short-lived instances to probe the runtime, before or after the one that they play in.
bool is_probe(const link::Status& status, const std::vector<link::ListedApp>& apps) {
    const bool has_no_findings = status.was_opted_in() && !status.had_session() &&
                                 status.missing_support.empty() && status.internal_failure.empty();
    return has_no_findings && std::ranges::any_of(apps, [&](const link::ListedApp& other) {
               return other.status.had_session() &&
                      other.status.identity.process_key == status.identity.process_key;
           });
}

/// An app that cannot write its status is missing from the list, and an older one is then taken for the last.
void check_state_folder(Diagnosis& diagnosis) {
    const std::filesystem::path folder = link::channels_dir(platform::user_state_dir());
    if (std::error_code ignored; std::filesystem::is_directory(folder, ignored)) {
        const std::filesystem::path probe = folder / fmt::format("doctor-{}", platform::process_id());
        const bool is_writable = !(std::ofstream(probe) << '\n' << std::flush).fail();
        std::filesystem::remove(probe, ignored);
        if (!is_writable) {
            diagnosis.push_back(
                {Finding::kProblem, "app-status-unwritable",
                 folder.string() + " cannot be written, so newer apps are missing here, and `watch` and "
                                   "`record` cannot find them",
                 "Make room on that disk or mend the folder's permissions, and restart the app."});
        }
    }
}

}  // namespace

std::vector<link::ListedApp> apps_to_diagnose(const std::vector<link::ListedApp>& apps) {
    const std::vector<link::ListedApp> newest_first(apps.rbegin(), apps.rend());
    std::vector<link::ListedApp> chosen;
    bool has_opted_in_app = false;
    for (const link::ListedApp& app : newest_first) {
        if (is_probe(app.status, apps)) {
            continue;
        }
        const bool is_last_opted_in = app.status.was_opted_in() && !std::exchange(has_opted_in_app, true);
        const bool has_newer_run = std::ranges::any_of(chosen, [&](const link::ListedApp& newer) {
            return newer.status.identity.app == app.status.identity.app &&
                   newer.status.identity.program == app.status.identity.program;
        });
        if (app.is_running || chosen.empty() || (is_last_opted_in && !has_newer_run)) {
            chosen.push_back(app);
        }
    }
    std::ranges::reverse(chosen);
    return chosen;
}

void check_apps(const std::vector<link::ListedApp>& apps, Diagnosis& diagnosis) {
    check_state_folder(diagnosis);
    if (apps.empty()) {
        diagnosis.push_back(
            {Finding::kNote, "app-none",
             "No app has left its status in " + link::channels_dir(platform::user_state_dir()).string(),
             "Start one with `barehand run -- APP`, or restart one that has run since before an upgrade. If "
             "this "
             "stays so, the app may use OpenVR and not OpenXR, or run in a container that hides the layer."});
    }
    for (const link::ListedApp& app : apps) {
        check_app(app, diagnosis);
    }
}

}  // namespace barehand::cli
