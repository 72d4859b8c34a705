#include "tools/cli/view/run_columns.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/pipeline/pipeline_params.h"
#include "link/report.h"

namespace barehand::cli {
namespace {

/// The index of each legend in `entries`. A legend that is not there yet is appended.
template <typename Entry, typename EntryLegend>
std::vector<std::size_t> indices_among(std::vector<Entry>& entries, const std::vector<EntryLegend>& legends) {
    std::vector<std::size_t> indices;
    for (const EntryLegend& legend : legends) {
        std::size_t place = 0;
        while (place < entries.size() &&
               (entries[place].legend != legend || std::ranges::count(indices, place) > 0)) {
            ++place;
        }
        if (place == entries.size()) {
            entries.push_back({legend});
        }
        indices.push_back(place);
    }
    return indices;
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

bool RunColumns::finish(std::istream& reports) {
    std::ranges::copy(press_finder_.held(), std::back_inserter(presses_));
    auto next = display_times_.begin();
    while (reports.peek() != link::kEndOfReports) {
        const std::optional<link::Report> report = link::read_report(reports);
        if (!report) {
            return false;
        }
        if (report->legend) {
            add_legend((*report->legend)[kLeft], hands_[kLeft]);
            add_legend((*report->legend)[kRight], hands_[kRight]);
        }
        // The layer does not run without focus, so some frames have no report.
        next = std::lower_bound(next, display_times_.end(), report->diagnostics.time);
        if (next != display_times_.end() && *next == report->diagnostics.time) {
            const auto frame = static_cast<std::size_t>(next++ - display_times_.begin());
            paused_.set(frame, report->diagnostics.paused ? 1 : 0);
            switched_.set(frame, report->diagnostics.switched ? 1 : 0);
            for (const Side side : kSides) {
                add_diagnostics(frame, report->diagnostics.time, report->diagnostics.hands[side],
                                hands_[side]);
            }
        }
    }
    for (Hand& hand : hands_) {
        hand.near_misses = hand.near_miss_finder.finish();
    }
    return true;
}

void RunColumns::add_legend(const HandLegend& legend, Hand& hand) {
    hand.gesture_indices = indices_among(hand.gestures, legend.gestures);
    hand.condition_indices = indices_among(hand.conditions, legend.conditions);
    for (std::size_t id = 0; id < legend.conditions.size(); ++id) {
        const ConditionId parent = legend.conditions[id].parent;
        hand.conditions[hand.condition_indices[id]].depth =
            parent == kNoCondition ? 0 : hand.conditions[hand.condition_indices.at(parent)].depth + 1;
    }
    hand.legend = legend;
    hand.last_readings.clear();
}

void RunColumns::update_sentences(const HandReading& reading, Hand& hand) {
    const auto reason = [](const GestureReading& state) {
        return std::tuple(state.obstacle, state.hold_back, state.condition);
    };
    if (std::ranges::equal(reading.gestures, hand.last_readings, {}, reason, reason)) {
        return;
    }
    hand.last_readings = reading.gestures;
    for (std::size_t index = 0; index < reading.gestures.size(); ++index) {
        Sentence sentence = why(hand.legend, reading, index);
        for (auto& piece : sentence) {
            if (auto* id = std::get_if<ConditionId>(&piece)) {
                *id = static_cast<ConditionId>(hand.condition_indices.at(*id));
            }
        }
        hand.gestures[hand.gesture_indices.at(index)].sentence =
            hand.sentences.try_emplace(std::move(sentence), hand.sentences.size()).first->second;
    }
}

void RunColumns::add_diagnostics(std::size_t frame, Time time, const HandDiagnostics& diagnostics,
                                 Hand& hand) {
    hand.source.set(frame, static_cast<int>(diagnostics.source));
    hand.quality.set(frame, static_cast<int>(diagnostics.quality));
    hand.asleep.set(frame, diagnostics.asleep ? 1 : 0);
    update_sentences(diagnostics.reading, hand);
    hand.near_miss_finder.add(frame, time, hand.legend, diagnostics.reading);
    for (std::size_t index = 0; index < diagnostics.reading.gestures.size(); ++index) {
        const GestureReading& reading = diagnostics.reading.gestures[index];
        Gesture& gesture = hand.gestures[hand.gesture_indices.at(index)];
        gesture.value.set(frame, reading.value);
        gesture.on.set(frame, reading.obstacle == Obstacle::kNone ? 1 : 0);
        gesture.why.set(frame, static_cast<double>(gesture.sentence));
        if (reading.condition != kNoCondition) {
            gesture.blamed.set(frame, static_cast<double>(hand.condition_indices.at(reading.condition)));
        }
    }
    for (std::size_t index = 0; index < diagnostics.reading.conditions.size(); ++index) {
        Condition& condition = hand.conditions[hand.condition_indices.at(index)];
        condition.value.set(frame, diagnostics.reading.conditions[index] * condition.legend.units_per_si);
    }
}

nlohmann::json RunColumns::json_of(Side side) const {
    using nlohmann::json;
    const Hand& hand = hands_[side];
    json fields{
        {"skeleton", hand.skeleton}, {"rayOrigin", hand.ray_origin}, {"rayDirection", hand.ray_direction},
        {"source", hand.source},     {"quality", hand.quality},      {"asleep", hand.asleep},
        {"gestures", json::array()}, {"conditions", json::array()},  {"presses", json::array()}};
    for (const Gesture& gesture : hand.gestures) {
        fields["gestures"].push_back({{"name", gesture.legend.name},
                                      {"drives", gesture.legend.drives},
                                      {"value", gesture.value},
                                      {"on", gesture.on},
                                      {"why", gesture.why},
                                      {"blamed", gesture.blamed}});
    }
    for (const auto& [legend, value, depth] : hand.conditions) {
        const bool is_list =
            legend.kind == ConditionLegend::Kind::kAllOf || legend.kind == ConditionLegend::Kind::kOneOf;
        fields["conditions"].push_back(
            {{"gesture", legend.gesture},
             {"part", legend.part},
             {"depth", depth},
             {"isList", is_list},
             {"subject", (legend.other_hand ? "the other hand's " : "") + legend.subject},
             {"unit", legend.unit},
             {"need", need_of(legend)},
             {"start", legend.start.value},
             {"startKey", legend.start.key},
             {"end", legend.end.value},
             {"needsMore", legend.needs_more},
             {"value", value}});
    }
    fields["sentences"] = json::array();
    for (const auto& [sentence, number] : hand.sentences) {
        json& pieces = fields["sentences"][number];
        for (const auto& piece : sentence) {
            std::visit([&](const auto& text_or_index) { pieces.push_back(text_or_index); }, piece);
        }
    }
    fields["nearMisses"] = json::array();
    for (const NearMiss& miss : hand.near_misses) {
        fields["nearMisses"].push_back({{"gesture", miss.gesture},
                                        {"first", miss.first_frame},
                                        {"last", miss.last_frame},
                                        {"nearest", miss.nearest_frame},
                                        {"why", miss.why},
                                        {"remedy", miss.remedy.value_or("")}});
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
    json = {{"name", columns.name_},          {"paused", columns.paused_},
            {"switched", columns.switched_},  {"commands", kCommandNames},
            {"left", columns.json_of(kLeft)}, {"right", columns.json_of(kRight)}};
}

}  // namespace barehand::cli
