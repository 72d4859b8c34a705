#include "ui/menu.h"

#include <algorithm>

#include "ui/notices.h"
#include "ui/placement.h"
#include "ui/settings_pages.h"

namespace barehand::ui {

void Menu::open(const Pose& head) {
    // A little below the gaze, so that the hands need not be raised far.
    constexpr float kPitchRad = from_degrees(-8);
    is_open_ = true;
    quad_ = text_quad(kMenuPanel, in_front_of(head, kPitchRad));
    input_ = {};
    page_ = {};
    // Someone who pauses to talk may pinch by chance, and the first page has nothing that this could change.
    tab_ = calibration_.stage() == CalibrationPage::Stage::kIdle ? Tab::kGestures : Tab::kCalibration;
    gesture_sheet_ = 0;
    outcome_.clear();
    was_used_ = false;
    ignored_for_ = Seconds(0);
    calibration_.on_menu_opened();
}

void Menu::close() {
    if (std::exchange(is_open_, false)) {
        calibration_.on_menu_closed();
        store_.settle_pause_gesture(false);
    }
}

void Menu::step(const Step& step, const Pose& head, const std::vector<GestureRow>& gestures,
                Seconds elapsed) {
    if (step.follows_interruption) {
        input_ = {};
    }
    const MenuInput::Outcome input = input_.step(page_, step.cues, head, quad_, elapsed);
    // Hands that talk sweep their rays over the menu too, so pointing only slows its fading.
    constexpr float kPaceWhilePointing = 1.0F / 3;
    const bool is_pointed_at =
        std::ranges::any_of(rays(), [](const auto& ray) { return ray && ray->is_on_menu; });
    const bool is_calibrating = calibration_.stage() == CalibrationPage::Stage::kPrompting &&
                                std::ranges::any_of(step.cues.hands, &HandCues::is_tracked);
    ignored_for_ = input.is_pressing || input.action || is_trying_a_gesture(head) || is_calibrating
                       ? Seconds(0)
                       : ignored_for_ + elapsed * (is_pointed_at ? kPaceWhilePointing : 1);
    if (input.action) {
        was_used_ = true;
        outcome_.clear();
        input.action();
    }
    calibration_.step(step);
    if (time_left() <= Seconds(0)) {
        close();
    }
    lay_out(step, gestures);
}

/// Whether a meter has just lit, and the player is looking at it.
bool Menu::is_trying_a_gesture(const Pose& head) {
    const auto lit = std::ranges::count_if(page_.widgets, [](const Widget& widget) {
        return widget.kind == Widget::Kind::kMeter && widget.is_on;
    });
    return std::exchange(lit_meters_, lit) < lit && is_in_view(head, quad_.pose.position, from_degrees(20));
}

Seconds Menu::time_left() const { return Seconds(was_used_ ? 30 : 8) - ignored_for_; }

float Menu::opacity() const { return std::min(1.0F, time_left() / Seconds(1)); }

void Menu::lay_out(const Step& step, const std::vector<GestureRow>& gestures) {
    page_ = {input_.focus(), {{Widget::Kind::kBackground, kAtlasPlaces[kMenuPanel].inset(4)}}};
    const PageContext context{step, gestures, store_, [this](std::string outcome) {
                                  outcome_ = without_settings_folder(std::move(outcome));
                              }};
    if (calibration_.stage() != CalibrationPage::Stage::kPrompting) {
        add_bar();
    }
    if (calibration_.stage() == CalibrationPage::Stage::kIdle) {
        add_tabs();
    }
    switch (tab_) {
        case Tab::kGestures:
            add_gestures_page(page_, context, gesture_sheet_);
            return;  // its list takes the place of the note
        case Tab::kSliders:
            add_sliders_page(page_, context, controls_);
            break;
        case Tab::kSwitches:
            add_switches_page(page_, context, controls_);
            break;
        case Tab::kPreset:
            add_preset_page(page_, context);
            break;
        case Tab::kCalibration:
            calibration_.add_to(page_, context);
            break;
    }
    // Without a footer there is room for a long path.
    const Rect note = tab_ == Tab::kCalibration ? union_of(kMenuNote, kMenuFooter.inset(8)) : kMenuNote;
    page_.add_text(note, outcome_.empty() ? page_.hint() : outcome_,
                   outcome_.empty() ? Widget::Tone::kDim : Widget::Tone::kWarning, Widget::Align::kCentre);
}

void Menu::add_bar() {
    const Rect handle = union_of(column_of(kMenuBar, 0, 5), column_of(kMenuBar, 1, 5));
    page_.add_control(
        {Widget::Kind::kButton, handle, "≡  Barehand is paused"},
        {.kind = Target::Kind::kHandle, .name = "Bar", .hint = "Pinch and drag to move the menu."});
    page_.add_button(
        column_of(kMenuBar, 2, 5), std::string(MenuInput::kDwellSwitch), [this] { input_.switch_dwell(); },
        input_.dwells(), "If you cannot pinch, rest the ray here. Resting it then presses any button.");
    page_.add_button(
        column_of(kMenuBar, 3, 5), "Close", [this] { close(); }, false, "Hides the menu, and stays paused.");
    page_.add_button(
        column_of(kMenuBar, 4, 5), "Resume",
        [this] {
            store_.settle_pause_gesture(false);
            ++resume_count_;
        },
        true);
}

void Menu::add_tabs() {
    constexpr std::array kNames{"Gestures", "Sliders", "Switches", "Preset", "Calibrate"};
    for (int index = 0; index < std::ssize(kNames); ++index) {
        const auto tab = static_cast<Tab>(index);
        page_.add_button(
            column_of(kMenuTabs, index, kNames.size()), kNames[index], [this, tab] { tab_ = tab; },
            tab == tab_);
    }
}

}  // namespace barehand::ui
