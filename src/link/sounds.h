#pragma once

#include "core/pipeline/diagnostics.h"
#include "platform/speaker.h"

namespace barehand::link {

/// Plays short tones in place of the haptics that bare hands lack, each mostly in the ear on its hand's side.
class Sounds {
public:
    /// The tones are kept in `folder`, as files.
    explicit Sounds(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Plays whatever has changed since the last call. Throws std::system_error if it cannot.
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

    std::filesystem::path folder_;
    platform::Speaker speaker_;
    std::optional<Diagnostics> before_;
    PerHand<Time> buzzed_at_{kLongAgo, kLongAgo};
};

}  // namespace barehand::link
