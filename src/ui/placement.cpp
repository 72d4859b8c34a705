#include "ui/placement.h"

#include <cmath>

#include "ui/style.h"

namespace barehand::ui {
namespace {

Vec2 size_px_of(PanelId panel) {
    return Eigen::Vector2i(kAtlasPlaces[panel].width, kAtlasPlaces[panel].height).cast<float>();
}

}  // namespace

Pose facing(const Pose& head, const Vec3& position) {
    const Vec3 direction = (position - head.position).normalized();
    // Text is level with the world, unless that means little: overhead, underfoot, or to someone on their
    // side.
    const float roll_sine = std::abs((head.orientation * Vec3::UnitX()).y());
    const float steepness = smoothstep((std::max(std::abs(direction.y()), roll_sine + 0.1F) - 0.7F) / 0.25F);
    const Vec3 up = (1 - steepness) * Vec3::UnitY() + steepness * (head.orientation * Vec3::UnitY());
    return {look_along(direction, up), position};
}

Pose in_front_of(const Pose& view, float pitch_rad) {
    const Quat level = facing(view, view * Vec3(0, 0, -1)).orientation;
    const Quat pitched = level * from_rotation_vector({pitch_rad, 0, 0});
    return {pitched, view.position + kPanelDistanceM * forward_of(pitched)};
}

Pose toward(const Pose& head, const Vec3& point) {
    return facing(head, head.position + kPanelDistanceM * (point - head.position).normalized());
}

bool is_in_view(const Pose& head, const Vec3& point, float within_rad) {
    return angle_between(forward_of(head.orientation), point - head.position) < within_rad;
}

Quad text_quad(PanelId panel, const Pose& pose) { return {panel, pose, kMetresPerPx * size_px_of(panel)}; }

std::optional<Vec2> pixel_hit(const Quad& quad, const Vec3& origin, const Vec3& direction) {
    const Vec3 from = inverse(quad.pose) * origin;
    const Vec3 along = quad.pose.orientation.conjugate() * direction;
    if (!(from.z() > 0 && along.z() < 0)) {
        return std::nullopt;
    }
    const Vec3 hit = from - along * (from.z() / along.z());
    return Vec2(0.5F + hit.x() / quad.size_m.x(), 0.5F - hit.y() / quad.size_m.y())
        .cwiseProduct(size_px_of(quad.panel));
}

Vec3 point_on(const Quad& quad, const Vec2& pixel) {
    const Vec2 share = pixel.cwiseQuotient(size_px_of(quad.panel));
    return quad.pose * Vec3((share.x() - 0.5F) * quad.size_m.x(), (0.5F - share.y()) * quad.size_m.y(), 0);
}

const Pose& LazyView::step(const Pose& head, Seconds elapsed) {
    constexpr float kStartRad = from_degrees(22);
    constexpr float kStopRad = from_degrees(3);
    constexpr Seconds kTimeConstant = from_ms(350);
    Pose& view = view_ ? *view_ : view_.emplace(head);
    const float apart_rad = angle_between(forward_of(view.orientation), forward_of(head.orientation));
    is_following_ = apart_rad > (is_following_ ? kStopRad : kStartRad);
    const Pose nearer = interpolate(view, head, 1 - std::exp(-elapsed / kTimeConstant));
    return view = {is_following_ ? nearer.orientation : view.orientation, nearer.position};
}

}  // namespace barehand::ui
