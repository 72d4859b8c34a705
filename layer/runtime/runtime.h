#pragma once

#include <optional>
#include <string>

#include "core/hand/side.h"
#include "layer/runtime/dispatch.h"

namespace barehand::layer {

/// The extensions that the layer adds for its own use.
struct Extensions {
    bool hand_tracking = false;
    bool data_source = false;
    bool aim = false;
    bool clock = false;
    bool presence = false;
    bool eye_gaze = false;

    bool operator==(const Extensions&) const = default;
};

/// Everything below the layer, for one instance. It does not change once the instance exists.
struct Runtime {
    XrInstance instance = XR_NULL_HANDLE;
    Dispatch xr;
    Extensions enabled;
    Extensions asked;                     // by the app
    bool has_priority_overrides = false;  // the app enabled them
    bool reads_eyes = false;              // the user points with them, and the extension is on
    PerHand<XrPath> hand_paths{};
    XrPath eye_profile = XR_NULL_PATH;  // null without the extension
    PFN_xrVoidFunction convert_clock = nullptr;

    /// Whether only the layer turned an extension on. Such an extension is hidden from the app.
    [[nodiscard]] bool hides(bool Extensions::* extension) const {
        return enabled.*extension && !(asked.*extension);
    }
    [[nodiscard]] XrPath path(const std::string& text) const;
    /// Empty for a bad path.
    [[nodiscard]] std::string text(XrPath path) const;
    [[nodiscard]] std::optional<Side> side_of(XrPath path) const {
        return path == hand_paths[kLeft]    ? std::optional(kLeft)
               : path == hand_paths[kRight] ? std::optional(kRight)
                                            : std::nullopt;
    }
    void destroy(XrSpace space) const {
        if (space != XR_NULL_HANDLE) {
            xr.DestroySpace(space);
        }
    }
    /// The present on the runtime's clock, or 0 where it cannot be told.
    [[nodiscard]] XrTime now() const;
};

}  // namespace barehand::layer
