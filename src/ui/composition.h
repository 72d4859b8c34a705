#pragma once

#include <array>
#include <memory>

#include "core/hand/pose.h"
#include "ui/picture.h"

// What the display hands to a graphics back end: pictures, and quads that show them.
namespace barehand::ui {

/// Unscoped, so that it indexes arrays. The small and lively ones come first, and the text last.
enum PanelId : std::size_t {
    kBlankPanel,
    kRayPanel,
    kCursorPanel,
    kPressedCursorPanel,
    kLeftHandPanel,
    kRightHandPanel,
    kLeftStickPanel,
    kRightStickPanel,
    kNoticePanel,
    kMenuPanel,  // or the card of gestures
};
inline constexpr std::size_t kPanelCount = 10;

/// All panels share one swapchain, and each has its place there.
inline constexpr Rect kAtlas{0, 0, 1344, 960};
inline constexpr std::array<Rect, kPanelCount> kAtlasPlaces{{{1184, 800, 32, 32},
                                                             {1024, 800, 32, 64},
                                                             {1056, 800, 64, 64},
                                                             {1120, 800, 64, 64},
                                                             {1024, 0, 320, 320},
                                                             {1024, 320, 320, 320},
                                                             {1024, 640, 160, 160},
                                                             {1184, 640, 160, 160},
                                                             {0, 768, 1024, 192},
                                                             {0, 0, 1024, 768}}};

/// A whole picture, centred on a pose in the world and facing along its +z.
struct Quad {
    PanelId panel = kBlankPanel;
    Pose pose;
    Vec2 size_m = Vec2::Zero();
};

struct Composition {
    /// From back to front, which is also from the most needed to the least.
    std::vector<Quad> quads;
    /// The picture of each panel that has been drawn so far.
    std::array<std::shared_ptr<const Picture>, kPanelCount> pictures;
};

}  // namespace barehand::ui
