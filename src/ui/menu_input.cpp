#include "ui/menu_input.h"

#include <algorithm>

#include "ui/placement.h"

namespace barehand::ui {
namespace {

bool holds(const Rect& box, const Vec2& pixel) {
    return Eigen::AlignedBox2f(Eigen::Vector2i(box.x, box.y).cast<float>(),
                               Eigen::Vector2i(box.right(), box.bottom()).cast<float>())
        .contains(pixel);
}

/// The gaps between targets belong to them, so a press there is not lost.
const Target* target_at(const Page& page, const Vec2& pixel) {
    const auto found = std::ranges::find_if(
        page.targets, [&](const Target& target) { return holds(target.box.inset(-4), pixel); });
    return found == page.targets.end() ? nullptr : &*found;
}

std::optional<Vec2> pixel_under(const Quad& menu, const PointerState& pointer) {
    return pixel_hit(menu, pointer.ray.position, forward_of(pointer.ray.orientation));
}

float slider_value_at(const Target& slider, const Vec2& pixel) {
    const auto from_start_px = pixel.x() - static_cast<float>(slider.box.x + kSliderMarginPx);
    return std::clamp(from_start_px / static_cast<float>(slider.box.width - 2 * kSliderMarginPx), 0.0F, 1.0F);
}

}  // namespace

MenuInput::Outcome MenuInput::step(const Page& page, const Cues& cues, const Pose& head, Quad& menu,
                                   Seconds elapsed) {
    // A ray is shown this far beyond the edge, so that the player can find their way onto the menu.
    constexpr int kSurroundPx = 300;
    Outcome outcome;
    if (press_) {
        continue_press(*press_, page, cues.hands[press_->side].pointer, head, menu, outcome);
    }
    const PerHand<std::string> pointed_before = std::exchange(pointed_at_, {});
    focus_.dwelt_on.clear();
    for (const Side side : kSides) {
        const std::optional<PointerState>& pointer = cues.hands[side].pointer;
        const std::optional<Vec2> pixel = pointer ? pixel_under(menu, *pointer) : std::nullopt;
        const bool was_open = std::exchange(was_open_[side], pointer && !pointer->pressed);
        const Target* target = aim(side, page, pixel);
        dwell(side, target, pixel.value_or(Vec2::Zero()), elapsed, outcome);
        rays_[side].reset();
        if (!pointer || !pixel || !holds(kAtlasPlaces[kMenuPanel].inset(-kSurroundPx), *pixel)) {
            continue;
        }
        const Joints& joints = cues.hands[side].joints;
        const Vec3 between_tips = (joints[kThumbTip].pose.position + joints[kIndexTip].pose.position) / 2;
        const Vec3 hit = point_on(menu, *pixel);
        rays_[side] = Ray{between_tips, hit, holds(kAtlasPlaces[kMenuPanel], *pixel), pointer->pressed};
        if (target == nullptr || press_) {
            continue;
        }
        pointed_at_[side] = target->name;
        if (pointer->pressed && was_open && !outcome.action) {
            press_ = Press{side,
                           target->name,
                           forward_of(pointer->ray.orientation),
                           true,
                           (hit - pointer->ray.position).norm(),
                           menu.pose.position - hit};
            focus_.slider_value = slider_value_at(*target, *pixel);
        }
    }
    known_targets_.resize(page.targets.size());
    std::ranges::transform(page.targets, known_targets_.begin(), &Target::name);
    // The hint is for the hand that has moved on to a target last, since the other is only resting.
    for (const Side side : kSides) {
        leading_ = !pointed_at_[side].empty() && pointed_at_[side] != pointed_before[side] ? side : leading_;
    }
    focus_.hovered = {pointed_at_[leading_], pointed_at_[other(leading_)]};
    const Target* pressed = press_ ? page.find(press_->target) : nullptr;
    outcome.is_pressing = pressed != nullptr;
    focus_.sliding = pressed != nullptr && pressed->kind == Target::Kind::kSlider ? pressed->name : "";
    if (pressed != nullptr) {
        focus_.hovered = {pressed->name};
    }
    return outcome;
}

/// A target that appears under a ray was not aimed at. It does nothing until that ray has left it, or else a
/// second pinch on one button would press whichever took its place.
const Target* MenuInput::aim(Side side, const Page& page, const std::optional<Vec2>& pixel) {
    const Target* target = pixel ? target_at(page, *pixel) : nullptr;
    const bool is_shunned =
        target != nullptr &&
        (target->name == shunned_[side] ||
         (!known_targets_.empty() && std::ranges::count(known_targets_, target->name) == 0));
    shunned_[side] = is_shunned ? target->name : "";
    return is_shunned ? nullptr : target;
}

void MenuInput::dwell(Side side, const Target* target, const Vec2& pixel, Seconds elapsed, Outcome& outcome) {
    if (target != nullptr && (!target->act || (side != dweller_ && target->name != kDwellSwitch))) {
        target = nullptr;
    }
    if (dwells_[side].step(target, pixel, elapsed) && target != nullptr && !press_ && !outcome.action) {
        outcome.action = [act = target->act, value = slider_value_at(*target, pixel)] { act(value); };
        actor_ = side;
    }
    if (press_ || outcome.action) {
        dwells_[side].spend();
    } else if (target != nullptr && dwells_[side].progress() > 0) {
        focus_.dwelt_on = target->name;
        focus_.dwell = dwells_[side].progress();
    }
}

void MenuInput::continue_press(Press& press, const Page& page, const std::optional<PointerState>& pointer,
                               const Pose& head, Quad& menu, Outcome& outcome) {
    const Target* target = page.find(press.target);
    // A hand that is lost in the middle of a press has chosen nothing.
    if (target == nullptr || !pointer) {
        press_.reset();
        return;
    }
    if (!pointer->pressed) {
        if (target->act && (press.is_click || target->kind == Target::Kind::kSlider)) {
            outcome.action = [act = target->act, value = focus_.slider_value] { act(value); };
            actor_ = press.side;
        }
        press_.reset();
        return;
    }
    const Vec3 direction = forward_of(pointer->ray.orientation);
    press.is_click = press.is_click && angle_between(direction, press.direction) < kClickRad;
    if (target->kind == Target::Kind::kHandle) {
        // It keeps its distance from the head, and so its size.
        const Vec3 centre = pointer->ray.position + press.reach_m * direction + press.to_centre;
        menu.pose = toward(head, centre);
    } else if (const std::optional<Vec2> pixel = pixel_under(menu, *pointer)) {
        focus_.slider_value = slider_value_at(*target, *pixel);
    }
}

}  // namespace barehand::ui
