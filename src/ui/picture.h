#pragma once

#include <cstdint>
#include <vector>

namespace barehand::ui {

/// In pixels.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] bool is_empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] Rect inset(int by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
    bool operator==(const Rect&) const = default;
};

Rect intersection_of(const Rect& a, const Rect& b);
/// The smallest rectangle that holds both. An empty one counts for nothing.
Rect union_of(const Rect& a, const Rect& b);

/// How a swapchain wants its pixels. They are always 8-bit sRGB, premultiplied by alpha in linear light.
struct PixelLayout {
    bool is_bgra = false;
    bool is_bottom_up = false;
};

inline constexpr int kBytesPerPixel = 4;

/// A panel's pixels, ready to upload. Each tile has a version, so that only what has changed is uploaded.
struct Picture {
    static constexpr int kTileSize = 32;

    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> bytes;
    std::vector<std::uint32_t> tile_versions;  // row by row; never 0

    /// A transparent one. The sizes are multiples of kTileSize.
    Picture(int width_px, int height_px);

    [[nodiscard]] int columns() const { return width / kTileSize; }
    [[nodiscard]] int rows() const { return height / kTileSize; }
    [[nodiscard]] std::size_t row_bytes() const { return static_cast<std::size_t>(width) * kBytesPerPixel; }
    [[nodiscard]] std::size_t offset_of(int x, int y) const {
        return y * row_bytes() + static_cast<std::size_t>(x) * kBytesPerPixel;
    }
};

}  // namespace barehand::ui
