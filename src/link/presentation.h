#pragma once

#include <memory>
#include <mutex>

#include "action/profiles.h"
#include "core/pipeline/pipeline_params.h"
#include "link/status_publisher.h"

namespace barehand::link {

/// The controller that one bare hand is presented as, in a form that a frame can fill without allocating.
struct Presentation {
    const Profile* profile = nullptr;  // null while the hand is not emulated
    ChannelSet bound_channels;         // that reach one of the app's actions
    std::shared_ptr<const PipelineParams> params;

    bool operator==(const Presentation&) const = default;
};

/// Carries both hands' presentations from a frame to the status and the log.
class Presentations {
public:
    /// For a frame, when a presentation changes.
    void set(Side side, const Presentation& presentation);

    [[nodiscard]] PerHand<PresentedHand> current() const;
    /// If a hand has become another controller since the last call, puts that in the status and the log.
    void publish_changes(StatusPublisher& status);

private:
    mutable std::mutex mutex_;  // guards these two
    PerHand<Presentation> current_;
    PerHand<Presentation> last_emulated_;

    std::mutex publish_mutex_;  // held while writing to the disk, so a frame never takes it
    PerHand<Presentation> published_;
};

/// Such as "presented as htc/vive_controller; no action is reached by ring_pinch".
std::string describe(const PresentedHand& hand);

}  // namespace barehand::link
