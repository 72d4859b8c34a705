#include "tools/cli/view/trace_columns.h"

#include <nlohmann/json.hpp>

namespace barehand::cli {

void TraceColumns::add(const trace::Frame& raw) {
    const std::size_t frame = frame_count_++;
    time_s_.set(frame, trace::to_seconds(raw.t));
    dropped_.set(frame, static_cast<double>(raw.dropped_before));
    focused_.set(frame, raw.focused && raw.worn ? 1 : 0);
    if (raw.head) {
        head_.set(frame, raw.head->position);
        gaze_.set(frame, raw.head->orientation * -Vec3::UnitZ());
    }
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        hand.skeleton.set(frame, raw.hands[side]);
        if (hand.labels.empty() || hand.labels.back().second != raw.hands[side].label) {
            hand.labels.emplace_back(frame, raw.hands[side].label);
        }
    }
}

void to_json(nlohmann::json& json, const TraceColumns& columns) {
    json = {{"frames", columns.frame_count_}, {"time", columns.time_s_}, {"dropped", columns.dropped_},
            {"focused", columns.focused_},    {"head", columns.head_},   {"gaze", columns.gaze_}};
    for (const Side side : kSides) {
        json[std::string(name_of(side))] = {{"skeleton", columns.hands_[side].skeleton},
                                            {"labels", columns.hands_[side].labels}};
    }
}

}  // namespace barehand::cli
