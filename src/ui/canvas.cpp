#include "ui/canvas.h"

#include <algorithm>
#include <cmath>

namespace barehand::ui {
namespace {

/// Appends the corners of an arc. Angles run clockwise from the top.
void append_arc(std::vector<Vec2>& corners, const Vec2& centre, float radius, float from_rad, float to_rad) {
    // A side then strays from the circle by less than a tenth of a pixel.
    const int sides = 2 + static_cast<int>(std::abs(to_rad - from_rad) * 1.2F * std::sqrt(radius));
    for (int corner = 0; corner <= sides; ++corner) {
        const float angle =
            std::lerp(from_rad, to_rad, static_cast<float>(corner) / static_cast<float>(sides));
        corners.emplace_back(centre + radius * Vec2(std::sin(angle), -std::cos(angle)));
    }
}

/// Empty for a shape that is far off any canvas, or is not finite.
Mask rasterise(std::span<const Vec2> corners) {
    constexpr float kFurthestPx = 2000;
    constexpr float kUnitsPerPx = 16;  // stb_truetype's coordinates are 16-bit integers
    Eigen::AlignedBox2f bounds;
    std::vector<stbtt_vertex> outline;
    for (const Vec2& corner : corners) {
        if (!(corner.norm() < kFurthestPx)) {
            return {};
        }
        bounds.extend(corner);
        outline.push_back({.x = static_cast<short>(std::lround(corner.x() * kUnitsPerPx)),
                           .y = static_cast<short>(std::lround(corner.y() * kUnitsPerPx)),
                           .type = static_cast<unsigned char>(outline.empty() ? STBTT_vmove : STBTT_vline)});
    }
    const Eigen::Vector2i first = bounds.min().array().floor().cast<int>() - 1;
    const Eigen::Vector2i size = bounds.sizes().cast<int>().array() + 4;
    Mask mask{{first.x(), first.y(), size.x(), size.y()}, std::vector<std::uint8_t>(size.prod())};
    stbtt__bitmap bitmap{size.x(), size.y(), size.x(), mask.coverage.data()};
    stbtt_Rasterize(&bitmap, 1, outline.data(), static_cast<int>(outline.size()), 1 / kUnitsPerPx,
                    1 / kUnitsPerPx, 0, 0, first.x(), first.y(), 0, nullptr);
    return mask;
}

}  // namespace

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), bytes_(offset_of(0, height)), clip_(bounds()) {}

void Canvas::start(const Rect& area) {
    clip_ = intersection_of(area, bounds());
    for (int y = clip_.y; y < clip_.bottom() && !clip_.is_empty(); ++y) {
        std::fill_n(&bytes_[offset_of(clip_.x, y)], clip_.width * kBytesPerPixel, 0);
    }
}

inline void Canvas::blend(int x, int y, Colour colour, unsigned coverage) {
    const unsigned alpha = (colour.alpha * coverage + 127) / 255;
    std::uint8_t* pixel = &bytes_[offset_of(x, y)];
    for (const unsigned channel : {colour.red, colour.green, colour.blue, std::uint8_t{255}}) {
        *pixel = static_cast<std::uint8_t>((channel * alpha + *pixel * (255 - alpha) + 127) / 255);
        ++pixel;
    }
}

void Canvas::fill_mask(const Mask& mask, int shift_x, int shift_y, Colour colour) {
    const Rect placed{mask.box.x + shift_x, mask.box.y + shift_y, mask.box.width, mask.box.height};
    const Rect area = intersection_of(placed, clip_);
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            if (const unsigned coverage = mask.coverage[(y - placed.y) * placed.width + x - placed.x];
                coverage != 0) {
                blend(x, y, colour, coverage);
            }
        }
    }
}

void Canvas::fill_polygon(std::span<const Vec2> corners, Colour colour) {
    fill_mask(rasterise(corners), 0, 0, colour);
}

void Canvas::fill_box(const Rect& box, int corner_radius, Colour colour) {
    const Rect area = intersection_of(box, clip_);
    if (area.is_empty()) {
        return;
    }
    // A box is a disc whose middle row and column are stretched, which is much quicker than rasterising it
    // all.
    const int radius = std::min({corner_radius, box.width / 2, box.height / 2});
    std::vector<Vec2> corners;
    append_arc(corners, Vec2::Zero(), static_cast<float>(radius), 0, 2 * kPi);
    const Mask disc = rasterise(corners);
    const auto past_centre = [&](int at, int first, int end) {
        return radius - 1 - std::min(at - first, end - 1 - at);
    };
    for (int y = area.y; y < area.bottom(); ++y) {
        const int row = past_centre(y, box.y, box.bottom());
        for (int x = area.x; x < area.right(); ++x) {
            const int column = row < 0 ? -1 : past_centre(x, box.x, box.right());
            blend(
                x, y, colour,
                column < 0 ? 255 : disc.coverage[(row - disc.box.y) * disc.box.width + column - disc.box.x]);
        }
    }
}

void Canvas::stroke_box(const Rect& box, int corner_radius, int thickness, Colour colour) {
    const Rect centres = box.inset(corner_radius);
    for (const Rect& side : {Rect{centres.x, box.y, centres.width, thickness},
                             Rect{centres.x, box.bottom() - thickness, centres.width, thickness},
                             Rect{box.x, centres.y, thickness, centres.height},
                             Rect{box.right() - thickness, centres.y, thickness, centres.height}}) {
        fill_box(side, 0, colour);
    }
    float from_rad = 0;
    for (const auto& [x, y] :
         {std::pair(centres.right(), centres.y), std::pair(centres.right(), centres.bottom()),
          std::pair(centres.x, centres.bottom()), std::pair(centres.x, centres.y)}) {
        const Vec2 centre = Eigen::Vector2i(x, y).cast<float>();
        std::vector<Vec2> corners;
        append_arc(corners, centre, static_cast<float>(corner_radius), from_rad, from_rad + kPi / 2);
        append_arc(corners, centre, static_cast<float>(corner_radius - thickness), from_rad + kPi / 2,
                   from_rad);
        fill_polygon(corners, colour);
        from_rad += kPi / 2;
    }
}

void Canvas::fill_capsule(const Vec2& from, const Vec2& to, float radius, Colour colour) {
    const float heading_rad = std::atan2(to.x() - from.x(), from.y() - to.y());
    if (std::isfinite(heading_rad)) {
        std::vector<Vec2> corners;
        append_arc(corners, to, radius, heading_rad - kPi / 2, heading_rad + kPi / 2);
        append_arc(corners, from, radius, heading_rad + kPi / 2, heading_rad + 3 * kPi / 2);
        fill_polygon(corners, colour);
    }
}

void Canvas::fill_arc(const Vec2& centre, float radius, float thickness, float fraction, Colour colour) {
    std::vector<Vec2> corners;
    append_arc(corners, centre, radius + thickness / 2, 0, 2 * kPi * fraction);
    append_arc(corners, centre, radius - thickness / 2, 2 * kPi * fraction, 0);
    fill_polygon(corners, colour);
}

void Canvas::draw_text(Font& font, std::u32string_view line, int em_px, float x, int baseline_y,
                       Colour colour) {
    for (const char32_t code : line) {
        const Font::Glyph& glyph = font.glyph(code, em_px);
        fill_mask(glyph.mask, static_cast<int>(std::lround(x)), baseline_y, colour);
        x += glyph.advance_px;
    }
}

}  // namespace barehand::ui
