#pragma once

#include "ui/hand_marks.h"
#include "ui/menu.h"
#include "ui/notices.h"
#include "ui/paint_widgets.h"
#include "ui/placement.h"

namespace barehand::ui {

/// All that Barehand shows in the headset. It takes every step of the pipeline, and can paint the latest. It
/// knows no graphics API and no clock, and one thread uses it.
class Overlay {
public:
    /// What the pipeline must do for the menu.
    struct Requests {
        bool is_menu_open = false;
        unsigned resume_count = 0;
    };

    Overlay(settings::Watcher& watcher, PixelLayout layout)
        : watcher_(watcher), layout_(layout), store_(watcher) {}

    void step(const Step& step);
    /// Puts away whatever is shown. A calibration that was being tried is no longer in effect.
    void hide();
    Composition paint();

    [[nodiscard]] Requests requests() const { return {is_menu_open(), menu_ ? menu_->resume_count() : 0}; }
    /// Null unless it is open.
    [[nodiscard]] const Menu* menu() const { return is_menu_open() ? &*menu_ : nullptr; }
    [[nodiscard]] const Notices& notices() const { return notices_; }
    [[nodiscard]] const HandMarks& marks(Side side) const { return marks_[side]; }
    [[nodiscard]] bool shows_card() const { return card_left_ > Seconds(0); }

private:
    [[nodiscard]] bool is_menu_open() const { return menu_ && menu_->is_open(); }
    void step_menu(const Step& step, const Pose& head, Seconds elapsed);
    void step_card(const Step& step, Seconds elapsed);
    void paint_text_panels(Composition& composition, const Pose& head);
    void paint_rays(Composition& composition, const Menu& menu, const Pose& head);
    void paint_hands(Composition& composition, const Pose& head);
    Panel& panel(PanelId id);

    settings::Watcher& watcher_;
    PixelLayout layout_;
    settings::MenuStore store_;

    std::shared_ptr<const settings::Settings> settings_;
    std::vector<GestureRow> gestures_;  // of those settings
    std::optional<Time> stepped_at_;
    std::optional<Pose> head_;  // none while nothing can be shown
    bool was_paused_ = false;

    Notices notices_;
    PerHand<HandMarks> marks_;
    LazyView lazy_view_;
    Pose view_;
    bool is_card_due_ = !store_.has_seen_card();
    Seconds card_left_{0};

    // These are made when they are first needed, as many sessions never show them.
    std::optional<Menu> menu_;
    Font font_;
    std::optional<WidgetPanel> menu_panel_;
    std::optional<WidgetPanel> notice_panel_;
    std::array<std::optional<Panel>, kPanelCount> panels_;
};

}  // namespace barehand::ui
