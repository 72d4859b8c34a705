#include "cli/replay_rig.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/config_choice.h"
#include "cli/failure.h"
#include "cli/read_ahead.h"
#include "monitor/encoding.h"
#include "platform/system.h"
#include "replay/habits.h"

namespace barehand::cli {
namespace {

/// Hand tracking, unless the trace plays a runtime that lacks it.
std::vector<std::string> extensions_for(const std::string& trace_name, const trace::Header& header) {
    replay::Habits habits;
    try {
        for (const std::string& name : header.runtime_habits) {
            habits.add(name);
        }
    } catch (const std::invalid_argument& refusal) {
        throw Failure(kBadInput, fmt::format("{}: \"runtime_habits\": {}", trace_name, refusal.what()));
    }
    const auto offered = habits.extensions();
    std::vector<std::string> wanted;
    if (std::count(offered.begin(), offered.end(), XR_EXT_HAND_TRACKING_EXTENSION_NAME) > 0) {
        wanted.emplace_back(XR_EXT_HAND_TRACKING_EXTENSION_NAME);
    }
    return wanted;
}

std::unique_ptr<app::App> start_app(const app::Installation& installation,
                                    const std::vector<std::string>& extensions) {
    const std::string advice =
        fmt::format("check that Barehand is complete in {}", installation.private_dir().string());
    std::unique_ptr<app::App> started;
    try {
        started = std::make_unique<app::App>("barehand-replay", XR_API_VERSION_1_0, extensions);
    } catch (const app::CallFailed& failure) {
        throw Failure(kCannotWork, fmt::format("{}; {}", failure.what(), advice));
    }
    if (!platform::is_library_loaded(installation.layer())) {
        throw Failure(kCannotWork, "the OpenXR loader did not load the layer; " + advice);
    }
    started->start_session();
    return started;
}

}  // namespace

ReplayRig::ReplayRig(const std::string& trace_name, const trace::Header& header, const RigOptions& options)
    : installation_(app::Installation::of_this_command()), isolation_(installation_, header.runtime_habits) {
    const auto extensions = extensions_for(trace_name, header);
    if (options.config) {
        choose_config(*options.config);
    }
    if (options.reports_file) {
        platform::set_variable(monitor::kReportsVariable, options.reports_file->string());
    }
    app_ = start_app(installation_, extensions);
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

void refuse_to_replace_an_input(const std::string& out,
                                const std::vector<std::optional<std::string>>& inputs) {
    for (const auto& input : inputs) {
        std::error_code absent;
        if (input && std::filesystem::equivalent(out, *input, absent)) {
            throw Failure(kBadUsage, fmt::format("--out {} would replace the input {}; choose another name",
                                                 out, *input));
        }
    }
}

}  // namespace barehand::cli
