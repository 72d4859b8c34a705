#include "support/simulated_player.h"

#include <algorithm>
#include <stdexcept>

namespace barehand::test {
namespace {

Vec3 pointing_place(Side side) { return {mirror_sign(side) * 0.17F, 1.36F, -0.32F}; }

std::shared_ptr<const PipelineParams> params_in(const std::shared_ptr<const settings::Settings>& settings) {
    return {settings, &settings->pipeline};
}

}  // namespace

Player::Player(const sim::Setup& setup, const std::string& app_name)
    : story(setup),
      setup_(setup),
      watcher_(settings::origins_for(app_name, "")),
      settings_(watcher_.current()),
      pipeline_(params_in(settings_)),
      overlay_(watcher_, {}) {
    for (const Side side : kSides) {
        story.hand(side).move_to(pointing_place(side));
    }
}

sim::Story& Player::line_up() {
    story.head.at(now_s());
    story.left.at(now_s());
    story.right.at(now_s());
    return story;
}

void Player::play() {
    story.play([&](const trace::Frame& frame) { step(frame); }, frames_.size());
}

/// As the layer does, but without its delay of a frame or so.
void Player::step(const trace::Frame& frame) {
    frames_.push_back(frame);
    if (std::exchange(settings_, watcher_.current()) != watcher_.current()) {
        pipeline_.set_params(params_in(settings_));
    }
    const bool has_focus = input_.fill(frame, raw_);
    if (!has_focus) {
        pipeline_.reset_hands();
    }
    raw_.time = frame.t;
    const ui::Overlay::Requests requests = overlay_.requests();
    raw_.resumes = std::exchange(resume_count_, requests.resume_count) != requests.resume_count;
    pipeline_.set_menu_open(requests.is_menu_open);
    pipeline_.step(raw_, pipeline_.is_menu_open());
    for (const Side side : kSides) {
        pipeline_.update_source(side, raw_, {});
    }
    ui::Step seen{cues_ = pipeline_.cues(raw_), settings_, settings_->exposures[kRight].emulate, !has_focus};
    if (pipeline_.is_menu_open()) {
        seen.raw = raw_;
        pipeline_.diagnose(seen.diagnostics);
    }
    overlay_.step(seen);
    if (each_step) {
        each_step();
    }
}

void Player::wait(double seconds) {
    line_up().head.hold(seconds);
    play();
}

void Player::make(const sim::Shape& shape, const std::vector<Side>& hands, double held_s) {
    line_up();
    for (const Side side : hands) {
        story.hand(side).shape(shape, 0.15).hold(held_s).shape(sim::relaxed(), 0.15).hold(0.35);
    }
    play();
}

void Player::make_diamond(double held_s) {
    line_up();
    for (const Side side : kSides) {
        sim::HandActor& hand = story.hand(side);
        hand.shape(sim::flat(), 0.5).meanwhile().turn_to(sim::palm_forward() * sim::yaw_pitch_roll(28), 0.5);
        hand.meanwhile().reach(kIndexTip, {mirror_sign(side) * 0.008F, 1.55F, -0.4F}, 0.5).hold(held_s);
        hand.move_to(pointing_place(side), 0.5).meanwhile().turn_to(sim::at_ease(), 0.5);
        hand.meanwhile().shape(sim::relaxed(), 0.5).hold(0.2);
    }
    play();
}

const ui::Menu& Player::menu() const {
    if (overlay_.menu() == nullptr) {
        throw std::runtime_error("the menu is closed");
    }
    return *overlay_.menu();
}

Vec2 Player::pixel_of(const std::string& target, float share) const {
    const ui::Target* found = menu().page().find(target);
    if (found == nullptr) {
        throw std::runtime_error("the menu has no " + target);
    }
    const ui::Rect track = found->box.inset(ui::kSliderMarginPx);
    return {static_cast<float>(track.x) + share * static_cast<float>(track.width),
            static_cast<float>(track.y) + static_cast<float>(track.height) / 2};
}

/// As a person does: move, see where the cursor has landed, and correct.
void Player::point_at(const Vec2& pixel, Side side) {
    constexpr float kNearEnoughM = 0.006F;
    constexpr float kHandToCursor = 0.42F;
    const Vec3 wanted = ui::point_on(menu().quad(), pixel);
    for (int correction = 0; correction < 12; ++correction) {
        const Pose ray = cues_.hands[side].pointer.value_or(PointerState{}).ray;
        const Vec3 error = wanted - ray * Vec3(0, 0, -(wanted - ray.position).norm());
        if (error.norm() < kNearEnoughM) {
            return;
        }
        const double duration_s = error.norm() > 0.1F ? 0.35 : 0.15;
        sim::HandActor& hand = line_up().hand(side);
        if (settings_->pipeline[side].controller.aim.source == AimParams::Source::kArmModel) {
            const Vec3 turn = forward_of(ray.orientation).cross((wanted - ray.position).normalized());
            hand.turn_by(from_rotation_vector(kHandToCursor * turn), duration_s).hold(0.15);
        } else {
            hand.move_by(kHandToCursor * error, duration_s).hold(0.15);
        }
        play();
    }
}

void Player::point_at(const std::string& target, float share, Side side) {
    point_at(pixel_of(target, share), side);
    // A target that has appeared under the ray does not light up until the ray comes back to it.
    if (const ui::Menu* open = overlay_.menu(); open != nullptr && open->page().find(target) != nullptr &&
                                                std::ranges::count(open->page().focus.hovered, target) == 0) {
        point_at(pixel_of(target, share) + Vec2(0, 90), side);
        point_at(pixel_of(target, share), side);
    }
}

void Player::click(const std::string& target, Side side) {
    point_at(target, 0.5F, side);
    make(sim::pinch(kIndex, pinch_gap_mm), {side}, 0.15);
}

void Player::drag(const std::string& target, const Vec2& to_pixel) {
    point_at(target);
    line_up().right.shape(sim::pinch(kIndex, pinch_gap_mm), 0.15).hold(0.4);
    play();
    point_at(to_pixel);
    line_up().right.hold(0.2).shape(sim::relaxed(), 0.15).hold(0.35);
    play();
}

void Player::follow_prompts(const std::vector<Side>& hands) {
    const std::vector<std::pair<std::string, sim::Shape>> answers{
        {"thumb and index", sim::pinch(kIndex, pinch_gap_mm)},
        {"thumb and middle", sim::pinch(kMiddle, pinch_gap_mm)},
        {"thumb and ring", sim::pinch(kRing, pinch_gap_mm)},
        {"thumb and little", sim::pinch(kLittle, pinch_gap_mm)},
        {"Make a fist", sim::fist()}};
    for (const double give_up_s = now_s() + 150; reads("Calibration: ") && now_s() < give_up_s;) {
        const auto answer =
            std::ranges::find_if(answers, [&](const auto& each) { return reads(each.first); });
        if (answer == answers.end()) {
            wait(0.4);
        } else {
            make(answer->second, hands, 0.5);
        }
    }
}

bool Player::reads(const std::string& text) const {
    return std::ranges::any_of(menu().page().widgets, [&](const ui::Widget& widget) {
        return widget.text.find(text) != std::string::npos;
    });
}

std::string Player::notice() const {
    const ui::Notices::Notice* shown = overlay_.notices().current();
    return shown == nullptr ? "" : shown->title + (shown->detail.empty() ? "" : ": " + shown->detail);
}

}  // namespace barehand::test
