#include "tools/cli/view/column.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace barehand::cli {

void Column::set(std::size_t frame, double value) {
    // A variable-length base-64 code: each digit holds 5 bits, least significant first, and a digit of 32 or
    // more means that another follows.
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr double kMaxSteps = 1e15;  // JavaScript's integers are exact up to 9e15.
    if (!(std::abs(value / step_) < kMaxSteps)) {
        return;
    }
    text_.append(frame - length_, kDigits[0]);
    length_ = frame + 1;
    const std::int64_t steps = std::llround(value / step_);
    const std::int64_t change = steps - std::exchange(last_steps_, steps);
    // Zigzag encoding of the change: 0 means no value, and 1, 2, 3, 4... are changes of 0, -1, 1, -2...
    auto code = static_cast<std::size_t>(change >= 0 ? 2 * change + 1 : -2 * change);
    for (; code >= 32; code /= 32) {
        text_ += kDigits[32 + code % 32];
    }
    text_ += kDigits[code];
}

void to_json(nlohmann::json& json, const Column& column) {
    json = {{"step", column.step_}, {"text", column.text_}};
}

void VectorColumns::set(std::size_t frame, const Vec3& value) {
    axes_[0].set(frame, value.x());
    axes_[1].set(frame, value.y());
    axes_[2].set(frame, value.z());
}

void to_json(nlohmann::json& json, const VectorColumns& columns) { json = columns.axes_; }

void SkeletonColumns::set(std::size_t frame, const HandSample& hand) {
    if (!hand.active) {
        return;
    }
    const Vec3& wrist = hand.joints[kWrist].pose.position;
    tracked_.set(frame, hand.tracked ? 1 : 0);
    wrist_.set(frame, wrist);
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        joints_[joint].set(frame, hand.joints[joint].pose.position - wrist);
    }
}

void to_json(nlohmann::json& json, const SkeletonColumns& columns) {
    json = {{"tracked", columns.tracked_}, {"wrist", columns.wrist_}, {"joints", columns.joints_}};
}

}  // namespace barehand::cli
