#pragma once

#include <atomic>

#include "core/pipeline/pipeline.h"
#include "layer/display/atlas.h"
#include "layer/display/overlay_thread.h"
#include "layer/runtime/runtime.h"

namespace barehand::layer {

/// One session's display in the headset. The input side feeds it each step, and xrEndFrame appends its quads.
/// After any failure it logs why and stays off for the session; nothing here throws.
class Display {
public:
    /// Null for a session that has no graphics, or none that the display can use, which is logged.
    static std::unique_ptr<Display> create(const Runtime& runtime, XrSession session,
                                           const XrSessionCreateInfo& info, settings::Watcher& watcher);
    Display(Atlas atlas, settings::Watcher& watcher, ui::PixelLayout layout, std::uint32_t most_layers)
        : overlay_(watcher, layout), atlas_(std::move(atlas)), most_layers_(most_layers) {}

    // The input side, under the session's input lock.

    /// What a step adds to the pipeline's own state.
    struct Context {
        std::shared_ptr<const settings::Settings> settings;
        bool is_emulating = false;
        bool is_worn = true;
        bool offers_menu = true;
    };
    /// Opens or closes the menu in the pipeline, and adds a press of Resume to its input.
    void before_step(Pipeline& pipeline, RawFrame& raw);
    void after_step(const Pipeline& pipeline, const RawFrame& raw, Context context);
    /// In place of a step, while the runtime tracks no hands.
    void without_hands(Time time, const std::optional<Pose>& head, const std::string& obstacle,
                       Context context);
    /// Nothing is shown from now until the next step.
    void on_interruption();

    // The render side.

    /// Whether what is shown was made for a much earlier frame, as when the app has stopped syncing.
    [[nodiscard]] bool is_stale(XrTime display_time) const;
    /// Submits a frame with the display's quads over it. They are placed in `space`, which lies at `origin`
    /// in the world.
    XrResult end_frame(const Runtime& runtime, XrSession session, const XrFrameEndInfo& info, XrSpace space,
                       const Pose& origin);
    /// Call before the session is destroyed.
    void close() { atlas_.close(); }

private:
    void post(ui::Step step, Time time, Context context);
    /// Fills quads_.
    void make_quads(const XrFrameEndInfo& info, XrSpace space, const Pose& origin);
    void turn_off(std::string_view cause) noexcept;

    OverlayThread overlay_;
    std::atomic<bool> is_off_ = false;
    std::atomic<XrTime> interrupted_at_ = 0;  // the last step before the interruption

    // The input side's.
    Time posted_at_{0};
    bool was_interrupted_ = false;
    bool was_enabled_ = false;
    unsigned resume_count_ = 0;

    // The render side's.
    Atlas atlas_;
    std::uint32_t most_layers_;
    std::vector<XrCompositionLayerQuad> quads_;
    std::vector<const XrCompositionLayerBaseHeader*> layers_;
    std::shared_ptr<const ui::Composition> last_shown_;
    XrTime last_shown_at_ = 0;
    std::array<std::size_t, 3> recent_counts_{};  // of quads in the latest frames, the newest first
};

}  // namespace barehand::layer
