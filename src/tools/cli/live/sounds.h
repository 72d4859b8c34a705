#pragma once

#include "core/pipeline/diagnostics.h"
#include "platform/child.h"
#include "platform/files.h"
#include "platform/process.h"

namespace barehand::cli {

/// Plays short tones in place of the haptics that bare hands lack, each mostly in the ear on its hand's side.
class Sounds {
public:
    /// Plays whatever has changed since the last call. If it cannot, it says so once.
    void update(const Diagnostics& now);

private:
    struct Tone {
        std::string_view name;
        float from_hz;
        float to_hz;
        Seconds length;
    };

    void update_hand(Side side, const Diagnostics& now);
    void play(const Tone& tone, std::optional<Side> ear);

    platform::TemporaryFolder folder_;
    platform::Speaker speaker_;
    std::optional<Diagnostics> before_;
    PerHand<Time> buzzed_at_{kLongAgo, kLongAgo};
    bool is_mute_ = false;
};

}  // namespace barehand::cli
