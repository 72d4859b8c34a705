#pragma once

#include <optional>

#include "ui/composition.h"

// Where panels are in the world.
namespace barehand::ui {

/// The pose at `position` that faces the head.
Pose facing(const Pose& head, const Vec3& position);
/// The pose of a panel of text that lies `pitch_rad` above the way that `view` looks, and faces it.
Pose in_front_of(const Pose& view, float pitch_rad);
/// The pose of a panel of text that is seen in the direction of `point`, at its usual distance.
Pose toward(const Pose& head, const Vec3& point);
bool is_in_view(const Pose& head, const Vec3& point, float within_rad);

/// The quad of a panel of text.
Quad text_quad(PanelId panel, const Pose& pose);
/// Where a ray meets the front of a quad's plane, in the pixels of its picture.
std::optional<Vec2> pixel_hit(const Quad& quad, const Vec3& origin, const Vec3& direction);
Vec3 point_on(const Quad& quad, const Vec2& pixel);

/// A view that stays put while the head glances about, and glides after it when it turns away. Text that is
/// fixed to the head cannot be read by looking at it.
class LazyView {
public:
    const Pose& step(const Pose& head, Seconds elapsed);
    void reset() { view_.reset(); }

private:
    std::optional<Pose> view_;
    bool is_following_ = false;
};

}  // namespace barehand::ui
