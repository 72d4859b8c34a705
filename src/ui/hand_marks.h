#pragma once

#include "core/pipeline/cues.h"
#include "settings/settings.h"
#include "ui/panel.h"

namespace barehand::ui {

/// What is drawn at one hand: its skeleton, and the marks for what it is doing.
///
/// They are projected from the head onto one quad at the hand's distance, which both eyes see. A quad for
/// each eye would give the fingers depth, but Virtual Desktop's runtime ignores `eyeVisibility`.
class HandMarks {
public:
    struct Shown {
        bool skeleton = false;
        bool is_faint = false;  // the hand is asleep, or in front of the menu
        float charge = 0;
        bool armed_trigger = false;
        std::optional<StickDrag> stick;
        float lost = 0;  // the opacity of the mark where the hand was lost
    };

    void step(const HandCues& hand, const Pose& head, const settings::DisplayOptions& options,
              bool is_menu_open, Seconds elapsed);
    [[nodiscard]] const Shown& shown() const { return shown_; }

    // These give none if there is nothing to draw there.
    [[nodiscard]] std::optional<Quad> hand_quad(Side side, const Pose& head) const;
    [[nodiscard]] std::optional<Quad> stick_quad(Side side, const Pose& head) const;
    void paint_hand(const Quad& quad, const Pose& head, Panel& panel) const;
    void paint_stick(Panel& panel) const;

private:
    Shown shown_;
    Joints joints_;  // where the hand was last tracked
    bool was_in_use_ = false;
};

}  // namespace barehand::ui
