#include "cli/view/run_columns.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "monitor/encoding.h"

namespace barehand::cli {
namespace {

/// Where each legend is among the entries, which grow to hold the new ones.
template <typename Entry, typename EntryLegend>
std::vector<std::size_t> place_among(std::vector<Entry>& entries, const std::vector<EntryLegend>& legends) {
    std::vector<std::size_t> places;
    for (const EntryLegend& legend : legends) {
        std::size_t place = 0;
        while (place < entries.size() &&
               (entries[place].legend != legend || std::ranges::count(places, place) > 0)) {
            ++place;
        }
        if (place == entries.size()) {
            entries.push_back({legend});
        }
        places.push_back(place);
    }
    return places;
}

}  // namespace

void RunColumns::add(const trace::Frame& seen, Time display_time) {
    const std::size_t frame = display_times_.size();
    display_times_.push_back(display_time);
    std::ranges::move(press_finder_.add(seen), std::back_inserter(presses_));
    for (const Side side : kSides) {
        hands_[side].skeleton.set(frame, seen.hands[side]);
        if (const auto& controller = seen.hands[side].controller; controller.active && controller.aim) {
            hands_[side].ray_origin.set(frame, controller.aim->position);
            hands_[side].ray_direction.set(frame, controller.aim->orientation * -Vec3::UnitZ());
        }
    }
}

void RunColumns::finish(std::istream& reports) {
    std::ranges::copy(press_finder_.held(), std::back_inserter(presses_));
    auto next = display_times_.begin();
    while (const std::optional<monitor::Report> report = monitor::read_report(reports)) {
        if (report->legend) {
            take_legend((*report->legend)[kLeft], hands_[kLeft]);
            take_legend((*report->legend)[kRight], hands_[kRight]);
        }
        // The layer does not step without focus, so frames may lack a report.
        next = std::lower_bound(next, display_times_.end(), report->diagnostics.time);
        if (next != display_times_.end() && *next == report->diagnostics.time) {
            const auto frame = static_cast<std::size_t>(next++ - display_times_.begin());
            paused_.set(frame, report->diagnostics.paused ? 1 : 0);
            take_diagnostics(frame, report->diagnostics.hands[kLeft], hands_[kLeft]);
            take_diagnostics(frame, report->diagnostics.hands[kRight], hands_[kRight]);
        }
    }
}

void RunColumns::take_legend(const HandLegend& legend, Hand& hand) {
    hand.gesture_places = place_among(hand.gestures, legend.gestures);
    hand.condition_places = place_among(hand.conditions, legend.conditions);
}

void RunColumns::take_diagnostics(std::size_t frame, const HandDiagnostics& diagnostics, Hand& hand) {
    hand.source.set(frame, static_cast<int>(diagnostics.source));
    hand.quality.set(frame, static_cast<int>(diagnostics.quality));
    hand.asleep.set(frame, diagnostics.asleep ? 1 : 0);
    for (std::size_t index = 0; index < diagnostics.reading.gestures.size(); ++index) {
        const GestureReading& reading = diagnostics.reading.gestures[index];
        Gesture& gesture = hand.gestures[hand.gesture_places.at(index)];
        gesture.value.set(frame, reading.value);
        gesture.obstacle.set(frame, static_cast<int>(reading.obstacle));
        if (reading.condition != kNoCondition) {
            gesture.blamed.set(
                frame,
                static_cast<double>(hand.condition_places.at(static_cast<std::size_t>(reading.condition))));
        }
    }
    for (std::size_t index = 0; index < diagnostics.reading.conditions.size(); ++index) {
        hand.conditions[hand.condition_places.at(index)].value.set(frame,
                                                                   diagnostics.reading.conditions[index]);
    }
}

nlohmann::json RunColumns::json_of(Side side) const {
    using nlohmann::json;
    const Hand& hand = hands_[side];
    json fields{
        {"skeleton", hand.skeleton}, {"rayOrigin", hand.ray_origin}, {"rayDirection", hand.ray_direction},
        {"source", hand.source},     {"quality", hand.quality},      {"asleep", hand.asleep},
        {"gestures", json::array()}, {"conditions", json::array()},  {"presses", json::array()}};
    for (const auto& [legend, value, obstacle, blamed] : hand.gestures) {
        fields["gestures"].push_back({{"name", legend.name},
                                      {"drives", legend.drives},
                                      {"value", value},
                                      {"obstacle", obstacle},
                                      {"blamed", blamed}});
    }
    for (const auto& [legend, value] : hand.conditions) {
        fields["conditions"].push_back({{"gesture", legend.gesture},
                                        {"part", legend.part},
                                        {"measure", legend.measure},
                                        {"unit", legend.unit},
                                        {"need", legend.need},
                                        {"on", legend.on},
                                        {"off", legend.off},
                                        {"needsMore", legend.needs_more},
                                        {"value", value}});
    }
    for (const app::Press& press : presses_) {
        if (press.side == side) {
            fields["presses"].push_back({{"input", press.input},
                                         {"from", press.from_s},
                                         {"to", press.to_s ? json(*press.to_s) : json()}});
        }
    }
    return fields;
}

void to_json(nlohmann::json& json, const RunColumns& columns) {
    json = {{"name", columns.name_},
            {"paused", columns.paused_},
            {"left", columns.json_of(kLeft)},
            {"right", columns.json_of(kRight)}};
}

}  // namespace barehand::cli
