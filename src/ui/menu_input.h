#pragma once

#include "core/pipeline/cues.h"
#include "ui/composition.h"
#include "ui/dwell.h"

namespace barehand::ui {

/// Turns the hands' rays and pinches into clicks, slides and drags on a page.
class MenuInput {
public:
    /// A press during which the ray turns further than this is no click.
    static constexpr float kClickRad = from_degrees(6);

    /// The one target that a resting ray always clicks. It lets that ray click the others too.
    static constexpr std::string_view kDwellSwitch = "Dwell";

    /// A ray that is on the menu, or near it.
    struct Ray {
        Vec3 from = Vec3::Zero();
        Vec3 to = Vec3::Zero();  // in the menu's plane
        bool is_on_menu = false;
        bool pressed = false;
    };

    struct Outcome {
        std::function<void()> action;  // of a target that was clicked or slid
        bool is_pressing = false;      // on a target
    };

    /// A drag moves `menu`. The action is left to the caller, as it may replace the page.
    Outcome step(const Page& page, const Cues& cues, const Pose& head, Quad& menu, Seconds elapsed);
    /// For the hand that is on the switch.
    void switch_dwell() { dweller_ = dweller_ ? std::nullopt : std::optional(actor_); }

    [[nodiscard]] bool dwells() const { return dweller_.has_value(); }
    [[nodiscard]] const Focus& focus() const { return focus_; }
    [[nodiscard]] const PerHand<std::optional<Ray>>& rays() const { return rays_; }

private:
    struct Press {
        Side side = kLeft;
        std::string target;
        Vec3 direction = Vec3::Zero();  // at its start
        bool is_click = true;
        float reach_m = 0;              // along the ray to the menu
        Vec3 to_centre = Vec3::Zero();  // from there
    };

    const Target* aim(Side side, const Page& page, const std::optional<Vec2>& pixel);
    void dwell(Side side, const Target* target, const Vec2& pixel, Seconds elapsed, Outcome& outcome);
    void continue_press(Press& press, const Page& page, const std::optional<PointerState>& pointer,
                        const Pose& head, Quad& menu, Outcome& outcome);

    std::optional<Press> press_;
    /// A pinch that is held as the menu opens, or as the hand is found, presses nothing.
    PerHand<bool> was_open_{};
    PerHand<std::string> pointed_at_;
    std::vector<std::string> known_targets_;  // those of the previous page
    PerHand<std::string> shunned_;
    PerHand<Dwell> dwells_;
    std::optional<Side> dweller_;
    Side actor_ = kRight;  // of the last action
    Side leading_ = kRight;
    Focus focus_;
    PerHand<std::optional<Ray>> rays_;
};

}  // namespace barehand::ui
