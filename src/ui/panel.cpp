#include "ui/panel.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace barehand::ui {
namespace {

float to_linear(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

float to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

using ByteTable = std::array<std::array<std::uint8_t, 256>, 256>;

/// By alpha, and then by a channel that is premultiplied in sRGB: that channel premultiplied in linear light.
/// A compositor decodes sRGB before it blends, so anything else would give dark fringes.
const ByteTable& relit_channels() {
    static const ByteTable table = [] {
        ByteTable relit{};
        for (int alpha = 1; alpha < 256; ++alpha) {
            const auto share = static_cast<float>(alpha) / 255;
            for (int channel = 0; channel < 256; ++channel) {
                const float straight =
                    std::min(1.0F, static_cast<float>(channel) / static_cast<float>(alpha));
                relit[alpha][channel] =
                    static_cast<std::uint8_t>(std::lround(255 * to_srgb(share * to_linear(straight))));
            }
        }
        return relit;
    }();
    return table;
}

}  // namespace

Panel::Panel(PanelId id, PixelLayout layout)
    : canvas_(kAtlasPlaces[id].width, kAtlasPlaces[id].height),
      layout_(layout),
      picture_(std::make_shared<Picture>(kAtlasPlaces[id].width, kAtlasPlaces[id].height)) {}

void Panel::repaint(const Rect& area, float opacity, const std::function<void(Canvas&)>& draw) {
    if (!area.is_empty()) {
        canvas_.start(area);
        draw(canvas_);
    }
    // Each step of a fade costs an upload of the whole panel.
    constexpr float kFadeSteps = 8;
    opacity = std::ceil(std::clamp(opacity, 0.0F, 1.0F) * kFadeSteps) / kFadeSteps;
    encode(std::exchange(opacity_, opacity) != opacity ? bounds() : intersection_of(area, bounds()));
}

void Panel::encode(Rect area) {
    if (area.is_empty()) {
        return;
    }
    constexpr int kTile = Picture::kTileSize;
    const ByteTable& relit = relit_channels();
    const auto fade = static_cast<unsigned>(std::lround(256 * opacity_));
    const auto faded = [&](std::uint8_t channel) { return static_cast<std::uint8_t>(channel * fade >> 8U); };
    const int red = layout_.is_bgra ? 2 : 0;

    std::shared_ptr<Picture> next;
    std::array<std::uint8_t, std::size_t{kTile} * kBytesPerPixel> strip{};
    for (int y = area.y; y < area.bottom(); ++y) {
        const int row = layout_.is_bottom_up ? picture_->height - 1 - y : y;
        for (int column = area.x / kTile; column * kTile < area.right(); ++column) {
            const std::uint8_t* drawn = canvas_.at(column * kTile, y);
            for (std::size_t at = 0; at < strip.size(); at += kBytesPerPixel) {
                const std::array<std::uint8_t, 256>& channels = relit[strip[at + 3] = faded(drawn[at + 3])];
                strip[at + red] = channels[faded(drawn[at])];
                strip[at + 1] = channels[faded(drawn[at + 1])];
                strip[at + 2 - red] = channels[faded(drawn[at + 2])];
            }
            const std::size_t offset = picture_->offset_of(column * kTile, row);
            if (std::memcmp(strip.data(), &picture_->bytes[offset], strip.size()) != 0) {
                next = next ? next : std::make_shared<Picture>(*picture_);
                std::ranges::copy(strip, &next->bytes[offset]);
                const int tile = row / kTile * picture_->columns() + column;
                next->tile_versions[tile] = picture_->tile_versions[tile] + 1;
            }
        }
    }
    if (next) {
        picture_ = std::move(next);
    }
}

}  // namespace barehand::ui
