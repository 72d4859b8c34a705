#pragma once

#include <memory>

#include "core/pipeline/cues.h"
#include "core/pipeline/diagnostics.h"
#include "core/pipeline/frame.h"
#include "settings/settings.h"

namespace barehand::ui {

/// The display's input: a copy of what one step of the pipeline saw and made.
struct Step {
    Cues cues;
    std::shared_ptr<const settings::Settings> settings;  // that it ran with
    /// Some hand is a controller to the app. It is not if the app has suggested none that can be emulated.
    bool is_emulating = false;
    /// The first since the session had no focus, or the headset was off.
    bool follows_interruption = false;
    bool offers_menu = true;
    std::string tracking_obstacle;  // why the runtime tracks no hands, if it cannot

    // Only while the menu is open.
    std::optional<RawFrame> raw;
    Diagnostics diagnostics;
};

}  // namespace barehand::ui
