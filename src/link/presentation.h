#pragma once

#include <memory>
#include <string>
#include <vector>

#include "action/profiles.h"
#include "core/pipeline/pipeline_params.h"

namespace barehand::monitor {

/// What the app really gets of one bare hand.
struct Presentation {
    const Profile* profile = nullptr;  // null while the hand is the runtime's
    ChannelSet bound_channels;         // that reach one of the app's actions
    std::shared_ptr<const PipelineParams> params;

    bool operator==(const Presentation&) const = default;
};

/// The gestures that press something on this hand's controller, but nothing that the app has bound.
std::vector<std::string> unreached_gestures(const Presentation& presentation, Side side);
/// For `barehand doctor`.
void log_presentation(const Presentation& presentation, Side side);

}  // namespace barehand::monitor
