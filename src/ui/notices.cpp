#include "ui/notices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "platform/system.h"
#include "ui/gesture_map.h"
#include "ui/placement.h"
#include "ui/style.h"

namespace barehand::ui {
namespace {

/// A notice that the player did not cause is not repeated sooner.
constexpr Seconds kReminderInterval{60};

}  // namespace

std::string without_settings_folder(std::string text) {
    const std::string folder = (platform::user_config_dir() / "").string();
    for (std::size_t at = 0; !folder.empty() && (at = text.find(folder, at)) != std::string::npos;) {
        text.erase(at, folder.size());
    }
    return text;
}

void Notices::step(const Step& step, const settings::Settings& from_files, bool is_menu_open,
                   Seconds elapsed) {
    shown_for_ += elapsed;
    if (!queue_.empty() && time_left() <= Seconds(0)) {
        queue_.pop_front();
        shown_for_ = Seconds(0);
    }
    watch_settings(step, is_menu_open);
    watch_files(from_files, is_menu_open);
    watch_tracking(step, elapsed);
    watch_pause(step, is_menu_open);
    before_ = step.cues;
    was_menu_open_ = is_menu_open;
}

/// The newest comes first, because it answers what the player has just done. A warning that it cuts short is
/// shown again afterwards.
void Notices::post(Notice notice) {
    std::erase_if(queue_,
                  [&](const Notice& older) { return older.topic == notice.topic || !older.is_warning; });
    queue_.push_front(std::move(notice));
    shown_for_ = Seconds(0);
}

void Notices::watch_pause(const Step& step, bool is_menu_open) {
    const Cues& cues = step.cues;
    // Someone who pinches in vain may have forgotten the pause.
    const bool pinches_in_vain = !is_menu_open && cues.time - pause_noticed_at_ > kReminderInterval &&
                                 std::ranges::any_of(kSides, [&](Side side) {
                                     return cues.hands[side].pinches && !before_.hands[side].pinches;
                                 });
    if (cues.paused && (!before_.paused || (was_menu_open_ && !is_menu_open) || pinches_in_vain)) {
        const std::string gesture = pause_gesture_of(step.settings->pipeline);
        pause_noticed_at_ = cues.time;
        post({Topic::kPause, "Paused", "To resume: " + gesture});
        paused_by_ = before_.paused ? paused_by_ : gesture;
    } else if (!cues.paused && before_.paused) {
        const std::string gesture = pause_gesture_of(step.settings->pipeline);
        post({Topic::kPause, "Resumed",
              gesture == paused_by_ || gesture.empty() ? "" : "To pause: " + gesture});
    }
}

void Notices::watch_settings(const Step& step, bool is_menu_open) {
    const settings::Settings& settings = *step.settings;
    if (presets_ != settings.presets) {
        if (presets_ && !is_menu_open) {
            post({Topic::kPreset, fmt::format("Preset: {}{}", fmt::join(settings.presets, ", "),
                                              settings.presets.empty() ? "default" : "")});
        }
        presets_ = settings.presets;
    }
    const HandParams& hand = settings.pipeline[kRight];
    if (step.cues.filter_flipped != before_.filter_flipped) {
        post({Topic::kSwitch, hand.filter.enabled != step.cues.filter_flipped ? "Filter on" : "Filter off"});
    }
    if (step.cues.throw_assist_flipped != before_.throw_assist_flipped) {
        const bool is_on = hand.controller.throwing.enabled != step.cues.throw_assist_flipped;
        post({Topic::kSwitch, is_on ? "Throw assist on" : "Throw assist off"});
    }
}

void Notices::watch_files(const settings::Settings& from_files, bool is_menu_open) {
    const std::vector<std::string>& errors = from_files.errors;
    const std::vector<std::string>& warnings = from_files.warnings;
    const std::string* error = settings::first_new(errors, errors_);
    // A warning answers an edit. One that the files had at the start, or that the menu has caused, is no
    // news.
    const std::string* warning =
        warnings_ && !is_menu_open ? settings::first_new(warnings, *warnings_) : nullptr;
    if (errors != errors_ && !errors.empty()) {
        post({Topic::kSettings, "Settings rejected",
              without_settings_folder(error != nullptr ? *error : errors.front()), true});
    } else if (warning != nullptr) {
        post({Topic::kSettings, "Setting ignored", without_settings_folder(*warning), true});
    } else if (errors != errors_) {
        post({Topic::kSettings, "Settings accepted"});
    }
    errors_ = errors;
    warnings_ = warnings;
}

/// Hands that were put down, or on a throttle, are out of sight all the time. So this speaks only if no hand
/// has been seen yet, or the last one vanished in plain view.
void Notices::watch_tracking(const Step& step, Seconds elapsed) {
    constexpr Seconds kPatience{4};
    constexpr float kPlainViewRad = from_degrees(35);
    const Cues& cues = step.cues;
    const auto is_known = [](const HandCues& hand) {
        return hand.is_tracked() || hand.source == Source::kController;
    };
    if (std::ranges::any_of(cues.hands, is_known)) {
        expects_hands_ = std::ranges::any_of(cues.hands, [&](const HandCues& hand) {
            return hand.is_tracked() && cues.head &&
                   is_in_view(*cues.head, hand.joints[kPalm].pose.position, kPlainViewRad);
        });
        untracked_for_ = Seconds(0);
        std::erase_if(queue_, [](const Notice& notice) { return notice.topic == Topic::kTracking; });
        return;
    }
    untracked_for_ += elapsed;
    if (expects_hands_ && untracked_for_ > kPatience &&
        cues.time - tracking_noticed_at_ > kReminderInterval) {
        expects_hands_ = false;
        tracking_noticed_at_ = cues.time;
        post({Topic::kTracking, "Hands not tracked",
              step.tracking_obstacle.empty()
                  ? "Hold them up in good light, and check that hand tracking is on in the headset."
                  : step.tracking_obstacle,
              true});
    }
}

Seconds Notices::time_left() const {
    constexpr float kLettersPerSecond = 15;
    const auto letters = static_cast<float>(std::min<std::size_t>(queue_.front().detail.size(), 180));
    return Seconds(2 + letters / kLettersPerSecond) - shown_for_;
}

float Notices::opacity() const { return queue_.empty() ? 0 : std::min(1.0F, time_left() / from_ms(400)); }

std::vector<Widget> Notices::widgets(Font& font) const {
    constexpr int kMarginPx = 28;
    constexpr int kTitleRowPx = 50;
    constexpr int kMostLines = 3;
    const Notice& notice = queue_.front();
    const Rect& panel = kAtlasPlaces[kNoticePanel];
    const int room_px = panel.width - 2 * kMarginPx - 8;
    const std::vector<std::u32string> lines = font.wrap(notice.detail, kTextPx, room_px, kMostLines);
    float width_px = font.width_of(font.wrap(notice.title, kTitlePx, room_px, 1).front(), kTitlePx);
    for (const std::u32string& line : lines) {
        width_px = std::max(width_px, font.width_of(line, kTextPx));
    }
    const int width = lines.size() > 1 ? room_px : std::min(room_px, static_cast<int>(width_px) + 2);
    const int detail_px = static_cast<int>(lines.size()) * kLinePx;
    const Rect title{(panel.width - width) / 2, (panel.height - kTitleRowPx - detail_px) / 2, width,
                     kTitleRowPx};
    const Widget::Tone tone = notice.is_warning ? Widget::Tone::kWarning : Widget::Tone::kPlain;
    return {{Widget::Kind::kBackground,
             {title.x - kMarginPx, title.y - 10, width + 2 * kMarginPx, kTitleRowPx + detail_px + 20},
             "",
             tone},
            {Widget::Kind::kTitle, title, notice.title, tone, Widget::Align::kCentre},
            {Widget::Kind::kText,
             {title.x, title.bottom(), width, detail_px},
             notice.detail,
             {},
             Widget::Align::kCentre}};
}

}  // namespace barehand::ui
