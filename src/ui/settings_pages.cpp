#include "ui/settings_pages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "settings/presets.h"

namespace barehand::ui {
namespace {

using Values = settings::MenuStore::Values;

std::function<void()> setting(const PageContext& context, Values values) {
    return [&store = context.store, report = context.report, values = std::move(values)] {
        report(store.set(values));
    };
}

void add_saving_footer(Page& page, const PageContext& context) {
    const settings::MenuStore::Choices choices = context.store.choices();
    if (choices.can_share) {
        page.add_button(
            column_of(kMenuFooter, 0, 2), "Use in all apps",
            [&store = context.store, report = context.report] { report(store.use_in_all_apps()); }, false,
            "Makes your changes apply to every app. The preset for the game stays with this one.");
    }
    if (choices.can_reset_this_app || choices.can_reset_all_apps) {
        page.add_button(
            column_of(kMenuFooter, 1, 2), choices.can_reset_this_app ? "Reset this app" : "Reset all apps",
            [&store = context.store, report = context.report] { report(store.reset()); }, false,
            "Undoes what was chosen in this menu. Your files, calibration and one-handed stay.");
    } else if (!choices.can_share) {
        page.add_text(kMenuFooter, "Changes are saved for this app.", Widget::Tone::kDim,
                      Widget::Align::kCentre);
    }
}

/// Where a value lies along the stops, from 0 to 1.
float share_at(const std::vector<float>& stops, float value) {
    const auto above = std::lower_bound(stops.begin() + 1, stops.end() - 1, value);
    const float within = std::clamp((value - above[-1]) / (*above - above[-1]), 0.0F, 1.0F);
    return (static_cast<float>(above - stops.begin() - 1) + within) / static_cast<float>(stops.size() - 1);
}

float stop_at(const std::vector<float>& stops, float share) {
    return stops[std::lround(share * static_cast<float>(stops.size() - 1))];
}

/// The hands may differ, as after a calibration. So a step moves each from its own value.
void add_slider(Page& page, const PageContext& context, const Control& control, const Control::Levels& levels,
                const Rect& row) {
    const auto set = [levels, &store = context.store, report = context.report](const auto& new_value) {
        Values values;
        for (const auto& [key, value] : levels) {
            values.emplace_back(key, new_value(value));
        }
        report(store.set(values));
    };
    const std::vector<float>& stops = control.stops;
    const bool is_sliding = page.focus.sliding == control.label;
    const auto [lowest, highest] = std::ranges::minmax(levels, {}, &Control::Levels::value_type::second);
    const float least = is_sliding ? stop_at(stops, page.focus.slider_value) : lowest.second;
    const float most = is_sliding ? least : highest.second;
    const std::string_view unit = control.declaration.unit();
    page.add_text(
        {row.x + 8, row.y, 620, kLinePx},
        fmt::format("{}: {}{:.3g}{}{}", control.label, least < most ? fmt::format("{:.3g} to ", least) : "",
                    most, unit == "mm" ? " " : "", unit));
    if (const auto gesture = std::ranges::find(context.gestures, control.gesture(), &GestureRow::name);
        gesture != context.gestures.end()) {
        add_meters(page, {row.right() - 300, row.y, 292, kLinePx}, *gesture, context.step.diagnostics);
    }

    constexpr int kStepperPx = 88;
    const int y = row.y + kLinePx + 2;
    const auto add_stepper = [&](int x, const char* sign, const auto& step) {
        page.add_control({Widget::Kind::kButton, {x, y, kStepperPx, kTargetPx}, sign},
                         {.name = fmt::format("{} {}", control.label, sign),
                          .hint = control.hint(),
                          .act = [set, step](float) { set(step); }});
    };
    add_stepper(row.x, "−", [&stops](float value) {
        const auto below = std::ranges::lower_bound(stops, value);
        return below == stops.begin() ? value : below[-1];
    });
    add_stepper(row.right() - kStepperPx, "+", [&stops](float value) {
        const auto above = std::ranges::upper_bound(stops, value);
        return above == stops.end() ? value : *above;
    });
    page.add_control({.kind = Widget::Kind::kSlider,
                      .box = {row.x + kStepperPx + 8, y, row.width - 2 * (kStepperPx + 8), kTargetPx},
                      .value = share_at(stops, (least + most) / 2)},
                     {Target::Kind::kSlider, control.label, {}, control.hint(), [set, &stops](float share) {
                          set([&](float) { return stop_at(stops, share); });
                      }});
}

void add_switch(Page& page, const Rect& box, const std::string& label, bool is_on, std::string hint,
                std::function<void()> flip) {
    page.add_control(
        {.kind = Widget::Kind::kSwitch, .box = box, .text = label, .is_on = is_on},
        {.name = label, .hint = std::move(hint), .act = [flip = std::move(flip)](float) { flip(); }});
}

/// A row with a heading, and buttons that each set the key to one value.
void add_choice(Page& page, const PageContext& context, const Rect& row, const std::string& label,
                const std::string& key, std::string_view chosen) {
    const settings::Declaration declaration = settings::declaration_of(key);
    const std::vector<settings::Choice>& choices = declaration.type.choices;
    const int count = static_cast<int>(choices.size());
    page.add_text(column_of(row, 0, count + 1).inset(8), label);
    for (int index = 0; index < count; ++index) {
        const std::string name(choices[index].name);
        page.add_button(column_of(row, index + 1, count + 1), name, setting(context, {{key, name}}),
                        name == chosen, std::string(declaration.about.meaning));
    }
}

std::string first_sentence_of(const settings::Preset& preset) {
    const std::string_view line = preset.description().front();
    return std::string(line.substr(0, std::min(line.find(". "), line.size() - 1) + 1));
}

}  // namespace

void add_gestures_page(Page& page, const PageContext& context, std::size_t& sheet) {
    constexpr std::size_t kRowsPerSheet = 11;
    constexpr int kRowPx = 42;
    constexpr int kMetersPx = 176;
    const std::vector<GestureRow>& rows = context.gestures;
    const std::size_t sheets = std::max<std::size_t>(1, (rows.size() + kRowsPerSheet - 1) / kRowsPerSheet);
    const std::size_t first = sheet % sheets * kRowsPerSheet;
    Rect meters{kMenuBody.right() - kMetersPx, kMenuBody.y, kMetersPx, kRowPx};
    page.add_text(column_of(meters, 0, 2), "Left", Widget::Tone::kDim, Widget::Align::kCentre);
    page.add_text(column_of(meters, 1, 2), "Right", Widget::Tone::kDim, Widget::Align::kCentre);
    page.add_text({kMenuBody.x + 8, meters.y, 780, kRowPx}, "Try them here. The app gets nothing.",
                  Widget::Tone::kDim);
    for (std::size_t index = first; index < std::min(rows.size(), first + kRowsPerSheet); ++index) {
        meters.y += kRowPx;
        page.add_text({kMenuBody.x + 8, meters.y, 460, kRowPx}, rows[index].how);
        page.add_text({kMenuBody.x + 476, meters.y, 316, kRowPx}, rows[index].effect, Widget::Tone::kAccent);
        add_meters(page, meters, rows[index], context.step.diagnostics);
    }
    if (sheets > 1) {
        page.add_button(column_of(kMenuFooter, 1, 3), "More", [&sheet] { ++sheet; });
        page.add_text(column_of(kMenuFooter, 2, 3).inset(8),
                      fmt::format("{} of {}", sheet % sheets + 1, sheets), Widget::Tone::kDim);
    }
}

void add_sliders_page(Page& page, const PageContext& context, const std::vector<Control>& controls) {
    Rect row{kMenuBody.x, kMenuBody.y - 4, kMenuBody.width, 110};
    for (const Control& control : controls) {
        if (!control.is_slider()) {
            continue;
        }
        if (const Control::Levels levels = control.levels_in(context.store); !levels.empty()) {
            add_slider(page, context, control, levels, row);
        } else {
            page.add_text(row.inset(8), control.label + ": your own files define this gesture.",
                          Widget::Tone::kDim);
        }
        row.y += row.height;
    }
    add_saving_footer(page, context);
}

void add_switches_page(Page& page, const PageContext& context, const std::vector<Control>& controls) {
    int index = 0;
    for (const Control& control : controls) {
        if (!control.is_slider()) {
            const bool is_on = control.is_on_in(context.store);
            add_switch(page, column_of(body_row(index / 2), index % 2, 2), control.label, is_on,
                       control.hint(), setting(context, {{control.declaration.key, !is_on}}));
            ++index;
        }
    }
    const settings::Json hands = context.store.value("display.hands");
    add_choice(page, context, body_row((index + 1) / 2), "Draw hands", "display.hands",
               hands.is_string() ? hands.get<std::string>() : "never");
    add_saving_footer(page, context);
}

/// One preset is for the game. Those for the player combine with it, so choosing a game never takes them
/// away.
void add_preset_page(Page& page, const PageContext& context) {
    const std::vector<std::string>& current = context.step.settings->presets;
    const auto is_for_a_game = [](const std::string& name) {
        return !settings::find_preset(name)->is_for_the_player();
    };
    page.add_text(body_row(0).inset(8), "For the game", Widget::Tone::kDim);
    page.add_text(body_row(3).inset(8), "For you", Widget::Tone::kDim);
    int games = 0;
    int aids = 0;
    for (const settings::Preset& preset : settings::presets()) {
        const std::string name(preset.name);
        const bool is_default = &preset == &settings::presets().front();
        const bool is_on =
            is_default ? std::ranges::none_of(current, is_for_a_game) : std::ranges::count(current, name) > 0;
        const auto choosing = [&](bool wanted) {
            return [&store = context.store, report = context.report, &preset, wanted] {
                report(store.choose_preset(preset, wanted));
            };
        };
        if (preset.is_for_the_player()) {
            add_switch(page, column_of(body_row(4), aids++, 3), name, is_on, first_sentence_of(preset),
                       choosing(!is_on));
        } else {
            page.add_button(column_of(body_row(1 + games / 4), games % 4, 4), name, choosing(true), is_on,
                            is_default ? "The usual gestures, for most games." : first_sentence_of(preset));
            ++games;
        }
    }
    add_choice(page, context, body_row(5), "Dominant hand", "dominant_hand",
               context.store.is_left_handed() ? "left" : "right");
    add_saving_footer(page, context);
}

}  // namespace barehand::ui
