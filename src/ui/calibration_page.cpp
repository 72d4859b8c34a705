#include "ui/calibration_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/log.h"
#include "platform/system.h"
#include "settings/intent_gestures.h"

namespace barehand::ui {
namespace {

using calibration::Fit;

struct Wording {
    const char* name;
    const char* prompt;
};

/// By IntentId. Nobody is asked for a trigger pull.
constexpr std::array<Wording, kGrip + 1> kWordings{{{"Index pinch", "Pinch thumb and index finger"},
                                                    {"Middle pinch", "Pinch thumb and middle finger"},
                                                    {"Ring pinch", "Pinch thumb and ring finger"},
                                                    {"Little pinch", "Pinch thumb and little finger"},
                                                    {"Fist", "Make a fist"}}};

std::string threshold_key_of(const Fit& fit) {
    return fmt::format("{}.gestures.{}.{}.on_{}", name_of(fit.side), settings::kIntentGestures[fit.id],
                       is_pinch(fit.id) ? "distance" : "curl", fit.unit());
}

/// Only the thresholds, so that the player's own choice of fingers stays during the trial.
settings::Json thresholds_of(const std::vector<Fit>& fits) {
    settings::Json trial = calibration::with_fits(settings::Json::object(), fits).flatten();
    for (auto entry = trial.begin(); entry != trial.end();) {
        entry = entry->is_number() ? std::next(entry) : trial.erase(entry);
    }
    return trial.empty() ? settings::Json() : trial.unflatten();
}

void add_heading(Page& page, std::string text) {
    page.widgets.push_back({Widget::Kind::kTitle, body_row(0), std::move(text), {}, Widget::Align::kCentre});
}

void add_paragraph(Page& page, int row, int lines, std::string text, Widget::Tone tone = {}) {
    const Rect box = body_row(row);
    page.add_text({box.x + 40, box.y, box.width - 80, lines * kLinePx}, std::move(text), tone,
                  Widget::Align::kCentre);
}

void add_attempts(Page& page, const Rect& column, std::size_t counted) {
    constexpr int kLampPx = 56;
    constexpr int kPitchPx = 76;
    constexpr int kCount = calibration::kEnoughAttempts;
    const int x = column.x + (column.width - (kCount - 1) * kPitchPx - kLampPx) / 2;
    for (int lamp = 0; lamp < kCount; ++lamp) {
        page.widgets.push_back({.kind = Widget::Kind::kLamp,
                                .box = {x + lamp * kPitchPx, column.y, kLampPx, kLampPx},
                                .is_on = lamp < static_cast<int>(counted)});
    }
}

}  // namespace

void CalibrationPage::start(const std::shared_ptr<const settings::Settings>& settings) {
    guide_.emplace(std::shared_ptr<const PipelineParams>(settings, &settings->pipeline));
    stage_ = Stage::kPrompting;
}

void CalibrationPage::step(const Step& step) {
    if (stage_ == Stage::kPrompting && guide_ && step.raw) {
        guide_->add(*step.raw);
        if (guide_->is_finished()) {
            finish();
        }
    }
}

void CalibrationPage::finish() {
    fits_ = guide_ ? guide_->fit() : std::vector<Fit>();
    stage_ = Stage::kTrying;
    store_.try_out(thresholds_of(fits_));
}

void CalibrationPage::on_menu_closed() {
    if (stage_ == Stage::kPrompting) {
        discard();
    }
    store_.try_out(nullptr);
}

void CalibrationPage::on_menu_opened() { store_.try_out(thresholds_of(fits_)); }

void CalibrationPage::discard() {
    stage_ = Stage::kIdle;
    guide_.reset();
    fits_.clear();
    store_.try_out(nullptr);
}

std::string CalibrationPage::keep() {
    settings::MenuStore::Values thresholds;
    for (const Fit& fit : fits_) {
        thresholds.emplace_back(threshold_key_of(fit), fit.on);
    }
    if (std::string failure =
            store_.save_calibration([&](settings::Json& json) { json = with_fits(json, fits_); }, thresholds);
        !failure.empty()) {
        return failure;
    }
    discard();
    return "The calibration is kept, for all apps.";
}

std::string CalibrationPage::save_recording() {
    const std::filesystem::path folder = platform::user_state_dir();
    if (folder.empty() || !guide_) {
        return "Not saved: there is no home folder.";
    }
    try {
        std::string message = "Saved as " + guide_->save_trace(folder / "calibration.jsonl").string();
        platform::log(platform::LogLevel::kInfo, "the calibration's recording: " + message);
        return message;
    } catch (const std::runtime_error& failure) {
        return fmt::format("Not saved: {}", failure.what());
    }
}

void CalibrationPage::add_to(Page& page, const PageContext& context) {
    if (stage_ == Stage::kPrompting && guide_ && !guide_->is_finished()) {
        add_prompt(page, context, *guide_);
    } else if (stage_ == Stage::kTrying) {
        add_trial(page, context);
    } else {
        add_introduction(page, context);
    }
}

void CalibrationPage::add_introduction(Page& page, const PageContext& context) {
    add_heading(page, "Fit the gestures to your hands");
    add_paragraph(
        page, 1, 4,
        "You will be asked for each pinch and for a fist, three times each. Use both hands at once, or just "
        "one, and press no harder than is comfortable. It takes about a minute.");
    page.add_button(
        column_of(body_row(4), 1, 3), "Start", [this, settings = context.step.settings] { start(settings); },
        true);
}

/// The player pinches all the time now. So the only buttons are at the top, above where a resting hand
/// points.
void CalibrationPage::add_prompt(Page& page, const PageContext& context, calibration::Guide& guide) {
    const std::vector<calibration::Guide::Prompt>& prompts = guide.prompts();
    const calibration::Guide::Prompt& prompt = prompts[guide.current()];
    const std::size_t gestures = prompts.size() / 2;
    page.add_text(kMenuBar.inset(8), fmt::format("Calibration: {} of {}",
                                                 std::min(gestures, guide.current() / 2 + 1), gestures));
    page.add_button(column_of(kMenuBar, 4, 5), "Stop", [this, &guide] {
        guide.note_click();
        guide.skip();
        finish();
    });
    const PerHand<HandCues>& hands = context.step.cues.hands;
    if (!prompt.gesture) {
        add_heading(page, "Relax your hands");
        add_paragraph(page, 1, 2,
                      std::ranges::any_of(hands, &HandCues::is_tracked)
                          ? "Hold them loosely open, low in front of you."
                          : "No hand is tracked. Hold them where you can see them.");
        const Rect row = body_row(3);
        page.add_meter({row.x + 200, row.y, row.width - 400, 28}, guide.rest_progress(), true);
        return;
    }
    page.add_button(column_of(kMenuBar, 3, 5), "Skip", [&guide] {
        guide.note_click();
        guide.skip();
    });
    add_heading(page, kWordings[*prompt.gesture].prompt);
    add_paragraph(page, 1, 2, "Hold it for half a second, and open the hand again. Do that three times.");
    for (const Side side : kSides) {
        const int column = static_cast<int>(side);
        page.add_text(column_of(body_row(3), column, 2),
                      fmt::format("{} hand{}", side == kLeft ? "Left" : "Right",
                                  hands[side].is_tracked() ? "" : ": not tracked"),
                      hands[side].is_tracked() ? Widget::Tone::kPlain : Widget::Tone::kDim,
                      Widget::Align::kCentre);
        add_attempts(page, column_of(body_row(4), column, 2), prompt.attempts[side].size());
    }
}

void CalibrationPage::add_trial(Page& page, const PageContext& context) {
    add_heading(page, fits_.empty() ? "No gesture was made clearly enough" : "Try the result");
    Rect row{kMenuBody.x + 8, body_row(1).y, kMenuBody.width - 16, 54};
    const auto cell = [&](int x, int width) { return Rect{row.x + x, row.y, width, row.height}; };
    page.add_text(cell(260, 220), "Left", Widget::Tone::kDim);
    page.add_text(cell(480, 220), "Right", Widget::Tone::kDim);
    for (std::size_t id = 0; id < kWordings.size(); ++id) {
        row.y += row.height;
        page.add_text(cell(0, 250), kWordings[id].name);
        for (const Side side : kSides) {
            const auto fit = std::ranges::find_if(
                fits_, [&](const Fit& each) { return each.side == side && each.id == id; });
            page.add_text(cell(260 + 220 * static_cast<int>(side), 210),
                          fit == fits_.end() ? "as before"
                                             : fmt::format("{}{}", fit->on, is_pinch(fit->id) ? " mm" : "°"),
                          fit == fits_.end() ? Widget::Tone::kDim : Widget::Tone::kAccent);
        }
        if (const auto gesture =
                std::ranges::find(context.gestures, settings::kIntentGestures[id], &GestureRow::name);
            gesture != context.gestures.end()) {
            add_meters(page, cell(700, 260), *gesture, context.step.diagnostics);
        }
    }
    // A pinch to try the result must not choose for the player, so these too are at the top.
    if (!fits_.empty()) {
        page.add_button(
            column_of(kMenuTabs, 0, 3), "Keep", [this, report = context.report] { report(keep()); }, true,
            "Saves it for all apps.");
    }
    page.add_button(
        column_of(kMenuTabs, 1, 3), "Discard", [this] { discard(); }, false, "Goes back to what you had.");
    page.add_button(
        column_of(kMenuTabs, 2, 3), "Save recording",
        [this, report = context.report] { report(save_recording()); }, false,
        "Writes your hand movements to a file, which a bug report can carry.");
}

}  // namespace barehand::ui
