#pragma once

#include <cstdint>

namespace barehand::ui {

/// sRGB, not premultiplied.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;
};

// Compositors blend in linear light, where even a little transparency lets a bright scene wash a panel out.
inline constexpr Colour kPanelColour{16, 20, 28, 250};
inline constexpr Colour kBorderColour{140, 152, 172};
inline constexpr Colour kControlColour{48, 57, 74};
inline constexpr Colour kHoverColour{70, 84, 110};
inline constexpr Colour kTextColour{245, 247, 250};
inline constexpr Colour kDimTextColour{190, 199, 214};
inline constexpr Colour kAccentColour{110, 200, 255};
inline constexpr Colour kOnColour{110, 230, 150};
inline constexpr Colour kWarningColour{255, 200, 90};
/// Around whatever is drawn without a panel, so that it shows on a bright scene too.
inline constexpr Colour kOutlineColour{10, 12, 18};

/// A panel of text is this far from the head, and its pixels are sized as if for a lens of this focal length.
/// A degree is then 18 pixels, about what a Quest 2 resolves.
inline constexpr float kPanelDistanceM = 0.9F;
inline constexpr float kFocalLengthPx = 1030;
inline constexpr float kMetresPerPx = kPanelDistanceM / kFocalLengthPx;

/// Em sizes. Capitals of the smaller are 1° high even in a corner of the menu.
inline constexpr int kTextPx = 30;
inline constexpr int kTitlePx = 38;

}  // namespace barehand::ui
