#include "tools/cli/replay/replay_rig.h"

#include <fmt/format.h>

#include <algorithm>

#include "link/app_list.h"
#include "link/launch_request.h"
#include "platform/system.h"
#include "settings/check.h"
#include "tools/cli/common/config_choice.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/replay/read_ahead.h"
#include "tools/replay_runtime/quirks.h"

namespace barehand::cli {
namespace {

/// Hand tracking, unless the trace plays a runtime that lacks it.
std::vector<std::string> extensions_for(const std::string& trace_name, const trace::Header& header) {
    replay::Quirks quirks;
    try {
        for (const std::string& name : header.runtime_quirks) {
            quirks.add(name);
        }
    } catch (const std::invalid_argument& refusal) {
        throw Failure(kBadInput, fmt::format("{}: \"runtime_habits\": {}", trace_name, refusal.what()));
    }
    const auto offered = quirks.extensions();
    std::vector<std::string> wanted;
    if (std::count(offered.begin(), offered.end(), XR_EXT_HAND_TRACKING_EXTENSION_NAME) > 0) {
        wanted.emplace_back(XR_EXT_HAND_TRACKING_EXTENSION_NAME);
    }
    return wanted;
}

std::unique_ptr<app::App> start_app(const app::Installation& installation, const std::string& name,
                                    const std::string& engine_name,
                                    const std::vector<std::string>& extensions) {
    const std::string advice =
        fmt::format("check that Barehand is complete in {}", installation.private_dir().string());
    std::unique_ptr<app::App> started;
    try {
        started = std::make_unique<app::App>(name, XR_API_VERSION_1_0, extensions, engine_name);
    } catch (const app::CallFailed& failure) {
        throw Failure(kCannotWork, fmt::format("{}; {}", failure.what(), advice));
    }
    if (!platform::is_library_loaded(installation.layer())) {
        throw Failure(kCannotWork, "the OpenXR loader did not load the layer; " + advice);
    }
    started->start_session();
    return started;
}

std::string note_of(const trace::Header& header, const std::string& key, const std::string& otherwise) {
    const auto note = header.notes.find(key);
    return note == header.notes.end() || note->second.empty() ? otherwise : note->second;
}

constexpr const char* kReplayName = "barehand-replay";

}  // namespace

ReplayRig::ReplayRig(const std::string& trace_name, const trace::Header& header, const RigOptions& options)
    : users_config_dir_(platform::user_config_dir()),
      installation_(app::Installation::of_this_command()),
      isolation_(installation_, header.runtime_quirks) {
    const auto extensions = extensions_for(trace_name, header);
    if (options.as_recorded_app) {
        use_users_settings(header);
    }
    if (options.config) {
        choose_config(*options.config);
    }
    launch_id_ =
        link::hand_to_apps({.program = options.as_recorded_app ? note_of(header, "program", kReplayName) : "",
                            .reports_every_step = options.reports_every_step});
    // Under the recorded names, the built-in settings for that app apply even without the user's files.
    app_ = start_app(installation_, note_of(header, "app", kReplayName), note_of(header, "engine", ""),
                     extensions);
}

void ReplayRig::use_users_settings(const trace::Header& header) const {
    platform::restore_user_config_dir(users_config_dir_);
    platform::unset_variable("BAREHAND_CONFIG_ONLY");
    const std::string chosen = note_of(header, "config", "");
    if (settings::is_preset(chosen)) {
        choose_config(chosen);
    } else if (!chosen.empty()) {
        // The trace may be someone else's, and is no reason to open a file.
        print_diagnostic("note",
                         fmt::format("this was recorded with {}; to use that, give it as --config", chosen));
    }
}

void ReplayRig::play(trace::Reader& reader, ProgressBar& progress, const EachFrame& each) {
    app::TouchObserver observer(*app_);
    ReadAhead ahead(reader);
    for (auto batch = ahead.next(); !batch.frames.empty(); batch = ahead.next()) {
        if (!std::all_of(batch.frames.begin(), batch.frames.end(),
                         [&](const trace::Frame& raw) { return each(raw, observer.observe(raw)); })) {
            break;
        }
        app_->take_events();
        progress.show(batch.bytes_read);
        throw_if_interrupted();
    }
    progress.clear();
    throw_if_interrupted();
}

std::ifstream ReplayRig::finish() {
    app_.reset();
    for (const link::ListedApp& app : link::list_apps()) {
        if (app.status.identity.launch_id == launch_id_) {
            return std::ifstream(app.channel.steps_file(), std::ios::binary);
        }
    }
    return {};
}

}  // namespace barehand::cli
