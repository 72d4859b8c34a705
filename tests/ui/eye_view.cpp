#include "ui/eye_view.h"

#include <cmath>

#include "ui/placement.h"
#include "ui/style.h"

namespace barehand::test {
namespace {

float linear_of(int srgb) {
    const float share = static_cast<float>(srgb) / 255;
    return share <= 0.04045F ? share / 12.92F : std::pow((share + 0.055F) / 1.055F, 2.4F);
}

/// Bilinear, in linear light.
Eigen::Vector4f sample_at(const ui::Picture& picture, const Vec2& pixel) {
    const Vec2 corner = (pixel.array() - 0.5F).floor();
    const Vec2 within = pixel.array() - 0.5F - corner.array();
    Eigen::Vector4f sum = Eigen::Vector4f::Zero();
    for (const int down : {0, 1}) {
        for (const int right : {0, 1}) {
            const std::uint8_t* texel = &picture.bytes[picture.offset_of(
                static_cast<int>(corner.x()) + right, static_cast<int>(corner.y()) + down)];
            sum += (right == 1 ? within.x() : 1 - within.x()) * (down == 1 ? within.y() : 1 - within.y()) *
                   Eigen::Vector4f(linear_of(texel[0]), linear_of(texel[1]), linear_of(texel[2]),
                                   static_cast<float>(texel[3]) / 255);
        }
    }
    return sum;
}

std::uint8_t srgb_of(float linear) {
    return static_cast<std::uint8_t>(std::lround(
        255 * (linear <= 0.0031308F ? 12.92F * linear
                                    : 1.055F * std::pow(std::min(1.0F, linear), 1 / 2.4F) - 0.055F)));
}

}  // namespace

EyeView::EyeView(const ui::Composition& composition, const Pose& eye, int scene) {
    for (int y = -kHeight / 2; y < kHeight / 2; ++y) {
        for (int x = -kWidth / 2; x < kWidth / 2; ++x) {
            const Vec3 direction =
                eye.orientation * Vec3(static_cast<float>(x), static_cast<float>(-y), -ui::kFocalLengthPx);
            Vec3 light = Vec3::Constant(linear_of(scene));
            for (const ui::Quad& quad : composition.quads) {
                const ui::Picture& picture = *composition.pictures[quad.panel];
                const Vec2 last = Eigen::Vector2i(picture.width - 1, picture.height - 1).cast<float>();
                const std::optional<Vec2> pixel = ui::pixel_hit(quad, eye.position, direction);
                if (pixel && Eigen::AlignedBox2f(Vec2::Ones(), last).contains(*pixel)) {
                    const Eigen::Vector4f over = sample_at(picture, *pixel);
                    light = over.head<3>() + (1 - over.w()) * light;
                }
            }
            rgb.insert(rgb.end(), {srgb_of(light.x()), srgb_of(light.y()), srgb_of(light.z())});
        }
    }
}

}  // namespace barehand::test
