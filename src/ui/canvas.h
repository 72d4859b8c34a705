#pragma once

#include <span>

#include "core/hand/pose.h"
#include "ui/font.h"
#include "ui/style.h"

namespace barehand::ui {

/// Pixels to draw on, with y downward. They are RGBA, premultiplied by alpha in sRGB. stb_truetype rasterises
/// the outlines of shapes as well as of glyphs.
class Canvas {
public:
    Canvas(int width, int height);

    [[nodiscard]] Rect bounds() const { return {0, 0, width_, height_}; }
    [[nodiscard]] const std::uint8_t* at(int x, int y) const { return &bytes_[offset_of(x, y)]; }

    /// Makes an area transparent, and confines drawing to it.
    void start(const Rect& area);
    [[nodiscard]] const Rect& clip() const { return clip_; }

    void fill_box(const Rect& box, int corner_radius, Colour colour);
    /// The rim of such a box, inside its edge.
    void stroke_box(const Rect& box, int corner_radius, int thickness, Colour colour);
    /// A line with round ends. It is a disc if the two ends are the same.
    void fill_capsule(const Vec2& from, const Vec2& to, float radius, Colour colour);
    void fill_disc(const Vec2& centre, float radius, Colour colour) {
        fill_capsule(centre, centre, radius, colour);
    }
    /// A fraction of a ring, clockwise from the top.
    void fill_arc(const Vec2& centre, float radius, float thickness, float fraction, Colour colour);
    void draw_text(Font& font, std::u32string_view line, int em_px, float x, int baseline_y, Colour colour);

private:
    [[nodiscard]] std::size_t offset_of(int x, int y) const {
        return (static_cast<std::size_t>(y) * width_ + x) * kBytesPerPixel;
    }
    void fill_polygon(std::span<const Vec2> corners, Colour colour);
    void fill_mask(const Mask& mask, int shift_x, int shift_y, Colour colour);
    void blend(int x, int y, Colour colour, unsigned coverage);

    int width_;
    int height_;
    std::vector<std::uint8_t> bytes_;
    Rect clip_;
};

}  // namespace barehand::ui
