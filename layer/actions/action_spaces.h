#pragma once

#include <vector>

#include "layer/actions/session_actions.h"
#include "layer/spaces/published_frame.h"

namespace barehand::layer {

/// The app's action spaces. It publishes what drives each one, which changes only with the actions' state.
class ActionSpaces {
public:
    explicit ActionSpaces(PublishedFrame& published) : published_(published) {}

    void add(XrSpace handle, std::shared_ptr<const ActionRecord> action, XrPath subaction);
    void remove(XrSpace handle);
    /// Call after a sync, a loss of focus, or adding a space.
    void publish(SessionActions& actions);

private:
    struct Space {
        XrSpace handle = XR_NULL_HANDLE;
        std::shared_ptr<const ActionRecord> action;
        XrPath subaction = XR_NULL_PATH;
        // Where its state is in the action table. Both are set once the action is found among the attached.
        std::optional<std::size_t> index;
        std::optional<Scope> scope;
        Placement published;
    };

    PublishedFrame& published_;
    std::vector<Space> spaces_;
};

}  // namespace barehand::layer
