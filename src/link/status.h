#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/hand/side.h"

namespace barehand::link {

/// Raise this when the status, a channel's files or the launch request change incompatibly.
inline constexpr int kLinkVersion = 1;

/// Which app a channel belongs to. Every version of the link keeps these fields, so that any command can name
/// any app and its version.
struct Identity {
    int link_version = kLinkVersion;
    std::string layer_version = BAREHAND_VERSION;
    std::string app;  // the OpenXR application name
    std::string program;
    std::string engine;
    std::int64_t process_id = 0;  // as the app sees it; only for finding its lines in the log
    std::string process_key;      // the same for all instances of one process
    std::int64_t started_unix_ns = 0;
    std::string launch_id;  // from the LaunchRequest, if a command started the app
};

/// What the app gets from one bare hand.
struct PresentedHand {
    std::string profile;  // empty while the hand is not emulated
    std::vector<std::string> unreached_gestures;
};

struct SuggestedProfile {
    std::string path;
    bool can_be_emulated = false;
};

enum class OptIn { kEnabled, kNotEnabled, kDisabled };
enum class Emulation { kPossible, kOffInSettings, kNoUsableProfile };

/// What has happened in one OpenXR instance so far.
struct Status {
    Identity identity;
    std::vector<std::string> layers_below;
    OptIn opt_in = OptIn::kEnabled;
    std::string missing_support;    // what the runtime lacks, if the layer is off for that reason
    std::string internal_failure;   // why the layer has stopped itself, if it has
    std::string runtime;            // its name, once hands are tracked
    std::string tracking_obstacle;  // why hands are not tracked yet
    std::optional<std::vector<SuggestedProfile>> suggested_profiles;  // once the app has attached actions
    Emulation emulation = Emulation::kPossible;
    PerHand<PresentedHand> hands;  // the last controller that each hand was
    std::vector<std::string> settings_errors;
    bool is_recorded_from_start = false;  // such an app ignores requests to record
    bool has_focus = false;

    [[nodiscard]] bool has_tracked_hands() const { return !runtime.empty(); }
    [[nodiscard]] bool had_session() const { return has_tracked_hands() || !tracking_obstacle.empty(); }
    /// Whether the user has turned the layer on in this app, at any time in its run.
    [[nodiscard]] bool was_opted_in() const { return opt_in == OptIn::kEnabled || had_session(); }
};

/// The identity of an instance that this process is creating now.
Identity identify_this_process(std::string app, std::string engine);

/// The paths with spaces between them, or "nothing".
std::string describe(const std::vector<SuggestedProfile>& profiles);

std::string to_json_text(const Status& status);
/// None for text that is not a status. From another version of the link, only the identity is read.
std::optional<Status> parse_status(std::string_view text);

}  // namespace barehand::link
