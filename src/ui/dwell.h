#pragma once

#include "core/hand/pose.h"
#include "ui/widget_page.h"

namespace barehand::ui {

/// Clicks a target when one ray has rested on it, for a player who cannot pinch.
class Dwell {
public:
    static constexpr Seconds kTime = from_ms(1200);

    /// `target` is null unless the ray is on one that it may click. Returns true once for each rest.
    bool step(const Target* target, const Vec2& pixel, Seconds elapsed) {
        // Along a slider, the place is what is being chosen.
        constexpr float kSamePlacePx = 50;
        const std::string_view name = target != nullptr ? std::string_view(target->name) : "";
        if (name != target_ || (target != nullptr && target->kind == Target::Kind::kSlider &&
                                (pixel - start_).norm() > kSamePlacePx)) {
            *this = {};
            target_ = name;
            start_ = pixel;
        }
        if (target == nullptr || is_spent_) {
            return false;
        }
        rested_for_ += elapsed;
        return is_spent_ = rested_for_ >= kTime;
    }

    /// The ray must leave its target before it can click again.
    void spend() { is_spent_ = true; }
    /// From 0 to 1.
    [[nodiscard]] float progress() const { return is_spent_ ? 0 : rested_for_ / kTime; }

private:
    std::string target_;
    Vec2 start_ = Vec2::Zero();
    Seconds rested_for_{0};
    bool is_spent_ = false;
};

}  // namespace barehand::ui
