#pragma once

#include <bitset>
#include <optional>

#include "layer/display/graphics.h"
#include "ui/composition.h"

namespace barehand::layer {

/// The one swapchain that holds all panels. It uploads only the tiles that have changed, and spreads a large
/// change over several frames. It is used inside xrEndFrame, and throws DisplayFailure.
class Atlas {
public:
    using Panels = std::bitset<ui::kPanelCount>;

    Atlas(const Dispatch& xr, XrSession session, std::unique_ptr<Graphics> graphics, std::int64_t format)
        : xr_(xr), session_(session), graphics_(std::move(graphics)), format_(format) {}

    /// Works toward showing the `wanted` panels as they are now, and returns those that can be shown already.
    /// It makes the swapchain if there is none.
    Panels update(const ui::Composition& composition, Panels wanted);
    /// Frees the swapchain, and all else on the GPU.
    void close() noexcept;

    /// Null while it is closed.
    [[nodiscard]] XrSwapchain swapchain() const { return swapchain_; }

private:
    /// What the GPU has of one panel.
    struct Uploaded {
        std::vector<std::uint32_t> tile_versions;
        int next_row = 0;   // where the budget ran out, so that no row waits for ever
        int rows_seen = 0;  // since the panel was last unwanted; it can be shown once that is all of them
    };

    /// Whether the image that was released last has the panel.
    [[nodiscard]] bool has_arrived(std::size_t panel) const;
    void open();
    bool take_image();
    void draw(const ui::Composition& composition, Panels wanted);
    void plan_uploads(ui::PanelId panel, const ui::Picture& picture, std::size_t& budget_bytes);

    const Dispatch& xr_;
    XrSession session_;
    std::unique_ptr<Graphics> graphics_;
    std::int64_t format_;

    XrSwapchain swapchain_ = XR_NULL_HANDLE;
    std::optional<std::uint32_t> acquired_;  // an image that the runtime has not finished with yet
    std::array<Uploaded, ui::kPanelCount> uploaded_;
    std::vector<Upload> uploads_;
    std::vector<ui::Rect> shown_;
};

}  // namespace barehand::layer
