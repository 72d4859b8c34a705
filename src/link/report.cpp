#include "link/report.h"

#include <istream>
#include <nlohmann/json.hpp>

#include "link/presented_hand_json.h"

namespace barehand {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConditionLegend::Limit, value, key)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConditionLegend, gesture, part, parent, kind, subject, other_hand, unit,
                                   units_per_si, needs_more, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GestureLegend, name, drives, shape, is_pinch, hold_ms, cooldown_ms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandLegend, gestures, conditions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GestureReading, value, nearness, obstacle, hold_back, condition)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandReading, gestures, conditions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandDiagnostics, source, device, quality, present, asleep, controls,
                                   haptic_pulses, reading)

namespace link {

void write(std::ostream& out, const Report& report) {
    nlohmann::json fields{{"version", BAREHAND_VERSION},
                          {"app", report.app},
                          {"time", report.diagnostics.time.count()},
                          {"paused", report.diagnostics.paused},
                          {"switched", report.diagnostics.switched},
                          {"hands", report.diagnostics.hands},
                          {"presented", report.presented},
                          {"settings_errors", report.settings_errors},
                          {"plays_sounds", report.plays_sounds}};
    if (report.legend) {
        fields["legend"] = *report.legend;
    }
    nlohmann::json::to_msgpack(fields, out);
}

std::optional<Report> read_report(std::istream& in) {
    try {
        const nlohmann::json fields = nlohmann::json::from_msgpack(in, false);
        Report report{fields.at("app"),
                      std::nullopt,
                      {Time(fields.at("time").get<Time::rep>()), fields.at("paused"), fields.at("hands"),
                       fields.at("switched")},
                      fields.at("presented"),
                      fields.at("settings_errors"),
                      fields.at("plays_sounds")};
        if (fields.contains("legend")) {
            report.legend = fields["legend"].get<Legend>();
        }
        return fields.at("version") == BAREHAND_VERSION ? std::optional(std::move(report)) : std::nullopt;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

}  // namespace link
}  // namespace barehand
