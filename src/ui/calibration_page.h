#pragma once

#include "calibration/guide.h"
#include "ui/menu_layout.h"

namespace barehand::ui {

/// The menu's guided calibration: an introduction, the prompts, and a trial of the result.
class CalibrationPage {
public:
    enum class Stage { kIdle, kPrompting, kTrying };

    explicit CalibrationPage(settings::MenuStore& store) : store_(store) {}

    [[nodiscard]] Stage stage() const { return stage_; }
    void step(const Step& step);
    /// Adds the body and the footer. While prompting it also uses the place of the tabs.
    void add_to(Page& page, const PageContext& context);

    /// Prompts are abandoned. A result is no longer in effect, but waits to be tried at the next opening.
    void on_menu_closed();
    void on_menu_opened();

private:
    void start(const std::shared_ptr<const settings::Settings>& settings);
    void finish();
    std::string keep();
    void discard();
    std::string save_recording();

    void add_introduction(Page& page, const PageContext& context);
    void add_prompt(Page& page, const PageContext& context, calibration::Guide& guide);
    void add_trial(Page& page, const PageContext& context);

    settings::MenuStore& store_;
    Stage stage_ = Stage::kIdle;
    std::optional<calibration::Guide> guide_;
    std::vector<calibration::Fit> fits_;
};

}  // namespace barehand::ui
