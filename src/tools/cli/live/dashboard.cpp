#include "tools/cli/live/dashboard.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "link/debug_log.h"
#include "link/presentation.h"
#include "platform/log.h"
#include "tools/cli/common/why.h"

namespace barehand::cli {
namespace {

using link::pressed_in;
using platform::printable;

/// What is pressed on the controller that this hand drives, which after a switch is the other side's.
std::string presses_text(const Diagnostics& diagnostics, Side side) {
    const Side held = diagnostics.switched ? other(side) : side;
    const HandDiagnostics& hand = diagnostics.hands[held];
    if (hand.source == Source::kController) {
        return "its buttons go straight to the app";
    }
    const std::vector<std::string> names = pressed_in(hand);
    const std::string presses =
        names.empty() ? "nothing pressed" : fmt::format("pressed {}", fmt::join(names, " "));
    return diagnostics.switched ? fmt::format("switched to the {} controller, {}", name_of(held), presses)
                                : presses;
}

std::string source_text(const HandDiagnostics& hand) {
    return fmt::format("{}{}", name_of(hand.source), hand.asleep ? ", asleep" : "");
}

std::string title_of(const link::Report& report, Side side) {
    const HandDiagnostics& hand = report.diagnostics.hands[side];
    std::string title = fmt::format("{}: source {}; quality {}; {}", name_of(side), source_text(hand),
                                    name_of(hand.quality), presses_text(report.diagnostics, side));
    return hand.device == Role::kNone ? title : fmt::format("{}; device {}", title, name_of(hand.device));
}

std::string state_text(const HandLegend& legend, const HandReading& reading, std::size_t gesture) {
    return text_of(why(legend, reading, gesture), legend, reading);
}

std::string gesture_lines(const HandLegend& legend, const HandReading& reading, const DashboardStyle& style) {
    constexpr int kBarWidth = 10;
    std::string lines;
    for (std::size_t index = 0; index < legend.gestures.size(); ++index) {
        const GestureLegend& named = legend.gestures[index];
        const GestureReading& gesture = reading.gestures.at(index);
        if (!presses_something(named) && !style.all_gestures) {
            continue;
        }
        const auto filled = static_cast<std::size_t>(std::lround(gesture.value * kBarWidth));
        const std::string line =
            printable(fmt::format("  {:<13} [{:.<{}}] {:.2f}  {}", named.name, std::string(filled, '#'),
                                  kBarWidth, gesture.value, state_text(legend, reading, index)));
        lines += style.colour && gesture.obstacle == Obstacle::kNone ? "\x1b[32m" + line + "\x1b[0m\n"
                                                                     : line + '\n';
    }
    return lines;
}

nlohmann::ordered_json hand_json(const HandLegend& legend, const HandDiagnostics& hand,
                                 const link::PresentedHand& presented) {
    nlohmann::ordered_json gestures = nlohmann::ordered_json::object();
    for (std::size_t index = 0; index < legend.gestures.size(); ++index) {
        const GestureReading& gesture = hand.reading.gestures.at(index);
        gestures[legend.gestures[index].name] = {{"on", gesture.obstacle == Obstacle::kNone},
                                                 {"value", gesture.value},
                                                 {"why", state_text(legend, hand.reading, index)}};
    }
    return {{"source", name_of(hand.source)},
            {"quality", name_of(hand.quality)},
            {"asleep", hand.asleep},
            {"pressed", pressed_in(hand)},
            {"haptic_pulses", hand.haptic_pulses},
            {"gestures", gestures},
            {"device", name_of(hand.device)},
            {"profile", presented.profile},
            {"unreached", presented.unreached_gestures}};
}

}  // namespace

std::string error_lines(const std::vector<std::string>& errors, const DashboardStyle& style) {
    std::string lines;
    for (const std::string& error : errors) {
        std::string text = printable(error);
        // The screen does not wrap long lines, so the file, the cause and the remedy each get their own.
        for (const std::string_view separator : {".json: ", "; "}) {
            for (std::size_t at = 0; (at = text.find(separator, at)) != std::string::npos;) {
                text.replace(at += separator.size() - 1, 1, "\n  ");
            }
        }
        lines += fmt::format("{}: {}\n", style.colour ? "\x1b[31merror\x1b[0m" : "error", text);
    }
    return lines;
}

std::string dashboard_of(const link::Report& report, const DashboardStyle& style) {
    std::string text = printable(report.app) + (report.diagnostics.paused ? " (paused)\n" : "\n");
    text += error_lines(report.settings_errors, style);
    for (const Side side : kSides) {
        const HandDiagnostics& hand = report.diagnostics.hands[side];
        const std::string title = title_of(report, side);
        text += style.colour ? "\x1b[1m" + title + "\x1b[0m\n" : title + '\n';
        if (!report.presented[side].profile.empty()) {
            text += "  " + printable(link::describe(report.presented[side])) + '\n';
        }
        if (hand.source == Source::kHand) {
            text += gesture_lines(report.legend.value()[side], hand.reading, style);
        }
    }
    return text;
}

std::string headline_of(const link::Report& report) {
    const auto hand_text = [&](Side side) {
        const HandDiagnostics& hand = report.diagnostics.hands[side];
        const link::PresentedHand& presented = report.presented[side];
        return fmt::format(
            "{}: {}, {}{}", name_of(side), source_text(hand), presses_text(report.diagnostics, side),
            presented.profile.empty() ? "" : " (" + printable(link::describe(presented)) + ")");
    };
    return fmt::format("{}{}: {}; {}", printable(report.app), report.diagnostics.paused ? " (paused)" : "",
                       hand_text(kLeft), hand_text(kRight));
}

std::string json_of(const link::Report& report) {
    nlohmann::ordered_json fields{{"app", report.app},
                                  {"time_ns", report.diagnostics.time.count()},
                                  {"paused", report.diagnostics.paused},
                                  {"switched", report.diagnostics.switched},
                                  {"errors", report.settings_errors}};
    for (const Side side : kSides) {
        fields[std::string(name_of(side))] =
            hand_json(report.legend.value()[side], report.diagnostics.hands[side], report.presented[side]);
    }
    return fields.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace barehand::cli
