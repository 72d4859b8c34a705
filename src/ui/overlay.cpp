#include "ui/overlay.h"

#include <algorithm>

namespace barehand::ui {
namespace {

constexpr Seconds kCardTime{12};

bool wants_notices(const settings::Settings& settings) {
    return settings.display[kLeft].notices && settings.display[kRight].notices;
}

/// It starts a little away from the fingers, and fades out toward the menu, so that it hides neither.
void paint_ray(Canvas& canvas) {
    const Rect bounds = canvas.bounds().inset(2);
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        const float strength =
            std::sin(kPi * static_cast<float>(y) / static_cast<float>(canvas.bounds().height));
        const auto faded = [&](Colour colour) {
            colour.alpha = static_cast<std::uint8_t>(230 * strength);
            return colour;
        };
        canvas.fill_box({bounds.x, y, bounds.width, 1}, 0, faded(kOutlineColour));
        canvas.fill_box({bounds.x + 6, y, bounds.width - 12, 1}, 0, faded(kTextColour));
    }
}

void paint_cursor(Canvas& canvas, bool pressed) {
    const Vec2 centre = Vec2::Constant(static_cast<float>(canvas.bounds().width) / 2);
    canvas.fill_disc(centre, pressed ? 20 : 27, kOutlineColour);
    canvas.fill_disc(centre, pressed ? 15 : 21, pressed ? kOnColour : kTextColour);
    canvas.fill_disc(centre, pressed ? 0 : 10, kOutlineColour);
}

/// A strip from one point to another, with its flat side toward the head.
Quad strip_between(const Vec3& from, const Vec3& to, const Pose& head) {
    constexpr float kWidthM = 0.005F;
    const Vec3 middle = (from + to) / 2;
    const Vec3 along = (to - from).normalized();
    const Vec3 away = middle - head.position;
    return {kRayPanel,
            {look_along(away - away.dot(along) * along, along), middle},
            {kWidthM, (to - from).norm()}};
}

}  // namespace

void Overlay::step(const Step& step) {
    // After a stall, what was being shown is still shown for its time.
    constexpr Seconds kLongestStep = from_ms(500);
    const Cues& cues = step.cues;
    const Seconds elapsed =
        std::clamp<Seconds>(cues.time - stepped_at_.value_or(cues.time), Seconds(0), kLongestStep);
    stepped_at_ = cues.time;
    if (step.settings != settings_) {
        settings_ = step.settings;
        gestures_ = gesture_rows(settings_->pipeline);
    }
    if (!settings_->has_display()) {
        hide();
        was_paused_ = cues.paused;
        return;
    }
    if (step.follows_interruption) {
        marks_ = {};
        lazy_view_.reset();
    }
    // Without the head nothing can be placed, and nothing is timed.
    head_ = cues.head;
    if (!cues.head) {
        return;
    }
    const Pose& head = *cues.head;
    step_menu(step, head, elapsed);
    step_card(step, elapsed);
    notices_.step(step, *watcher_.current(), is_menu_open(), elapsed);
    if (!wants_notices(*settings_)) {
        notices_.clear();
    }
    for (const Side side : kSides) {
        marks_[side].step(
            settings_->exposures[side].enabled ? cues.hands[side] : HandCues{.source = Source::kController},
            head, settings_->display[side], is_menu_open(), elapsed);
    }
    if (notices_.current() == nullptr && !shows_card()) {
        lazy_view_.reset();
    } else {
        view_ = lazy_view_.step(head, elapsed);
    }
}

void Overlay::hide() {
    head_.reset();
    notices_.clear();
    marks_ = {};
    card_left_ = Seconds(0);
    if (menu_) {
        menu_->close();
    }
}

void Overlay::step_menu(const Step& step, const Pose& head, Seconds elapsed) {
    const bool paused = step.cues.paused;
    if (paused && !was_paused_ && step.offers_menu) {
        (menu_ ? *menu_ : menu_.emplace(store_)).open(head);
    }
    was_paused_ = paused;
    if (!menu_ || !menu_->is_open()) {
        return;
    }
    // Someone who takes up a controller has gone back to the app.
    const auto& hands = step.cues.hands;
    const bool has_left = std::ranges::none_of(hands, &HandCues::is_tracked) &&
                          std::ranges::count(hands, Source::kController, &HandCues::source) > 0;
    if (paused && !has_left) {
        menu_->step(step, head, gestures_, elapsed);
    } else {
        store_.settle_pause_gesture(!paused);
        menu_->close();
    }
}

void Overlay::step_card(const Step& step, Seconds elapsed) {
    const bool is_wanted = wants_notices(*settings_);
    if (is_card_due_ && is_wanted && step.is_emulating && !gestures_.empty() &&
        std::ranges::any_of(step.cues.hands, &HandCues::holds_controller)) {
        is_card_due_ = false;
        card_left_ = kCardTime;
    } else if (shows_card()) {
        // The menu shows the same, in the same panel.
        card_left_ = is_menu_open() || !is_wanted ? Seconds(0) : card_left_ - elapsed;
        // A game that ends or crashes before the card could be read shows it again.
        if (!shows_card()) {
            store_.mark_card_seen();
        }
    }
}

Panel& Overlay::panel(PanelId id) {
    std::optional<Panel>& panel = panels_[id];
    return panel ? *panel : panel.emplace(id, layout_);
}

Composition Overlay::paint() {
    Composition composition;
    if (head_) {
        paint_text_panels(composition, *head_);
        if (const Menu* open = menu()) {
            paint_rays(composition, *open, *head_);
        }
        paint_hands(composition, *head_);
    }
    if (!composition.quads.empty()) {
        panel(kBlankPanel);
    }
    for (std::size_t id = 0; id < kPanelCount; ++id) {
        if (const std::optional<Panel>& drawn = panels_[id]) {
            composition.pictures[id] = drawn->picture();
        }
    }
    return composition;
}

void Overlay::paint_text_panels(Composition& composition, const Pose& head) {
    // A notice lies below the gaze, or else above the larger panel.
    Pose notice_pose = in_front_of(view_, from_degrees(-16));
    const auto paint_large = [&](const std::vector<Widget>& widgets, float opacity, const Quad& quad) {
        WidgetPanel& large = menu_panel_ ? *menu_panel_ : menu_panel_.emplace(kMenuPanel, layout_);
        composition.pictures[kMenuPanel] = large.paint(widgets, opacity, font_);
        composition.quads.push_back(quad);
        const float above_px = static_cast<float>(widgets.front().box.y) -
                               static_cast<float>(kAtlasPlaces[kNoticePanel].height) / 2;
        const Vec3 above = point_on(quad, {static_cast<float>(kAtlasPlaces[kMenuPanel].width) / 2, above_px});
        notice_pose = toward(head, above);
    };
    if (const Menu* open = menu()) {
        paint_large(open->page().widgets, open->opacity(), open->quad());
    } else if (shows_card()) {
        paint_large(card_of(gestures_), card_left_ / from_ms(800),
                    text_quad(kMenuPanel, in_front_of(view_, from_degrees(-12))));
    }
    if (notices_.current() != nullptr) {
        WidgetPanel& small = notice_panel_ ? *notice_panel_ : notice_panel_.emplace(kNoticePanel, layout_);
        composition.pictures[kNoticePanel] = small.paint(notices_.widgets(font_), notices_.opacity(), font_);
        composition.quads.push_back(text_quad(kNoticePanel, notice_pose));
    }
}

void Overlay::paint_rays(Composition& composition, const Menu& menu, const Pose& head) {
    constexpr float kCursorM = 0.026F;
    if (!panels_[kRayPanel]) {
        panel(kRayPanel).repaint(panel(kRayPanel).bounds(), 1, paint_ray);
        for (const PanelId id : {kCursorPanel, kPressedCursorPanel}) {
            panel(id).repaint(panel(id).bounds(), 1,
                              [&](Canvas& canvas) { paint_cursor(canvas, id == kPressedCursorPanel); });
        }
    }
    for (const std::optional<MenuInput::Ray>& ray : menu.rays()) {
        if (ray) {
            composition.quads.push_back({ray->pressed ? kPressedCursorPanel : kCursorPanel,
                                         {menu.quad().pose.orientation, ray->to},
                                         Vec2::Constant(kCursorM)});
        }
    }
    for (const std::optional<MenuInput::Ray>& ray : menu.rays()) {
        if (ray && ray->is_on_menu && (ray->to - ray->from).norm() > kCursorM) {
            composition.quads.push_back(strip_between(ray->from, ray->to, head));
        }
    }
}

void Overlay::paint_hands(Composition& composition, const Pose& head) {
    for (const Side side : kSides) {
        if (const std::optional<Quad> quad = marks_[side].stick_quad(side, head)) {
            marks_[side].paint_stick(panel(quad->panel));
            composition.quads.push_back(*quad);
        }
        if (const std::optional<Quad> quad = marks_[side].hand_quad(side, head)) {
            marks_[side].paint_hand(*quad, head, panel(quad->panel));
            composition.quads.push_back(*quad);
        }
    }
}

}  // namespace barehand::ui
