#include "tools/cli/app/presses.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace barehand::app {

bool is_pressable(std::string_view input) { return !input.ends_with("/touch"); }

std::vector<Press> PressFinder::add(const trace::Frame& seen) {
    constexpr float kPressedFrom = 0.5F;
    std::vector<Press> ended;
    for (const Side side : kSides) {
        for (const trace::Inputs::Entry& input : seen.hands[side].controller.inputs.entries()) {
            const bool is_down = std::abs(input.value) >= kPressedFrom && is_pressable(input.path);
            const auto press = std::find_if(held_.begin(), held_.end(), [&](const Press& held) {
                return held.side == side && held.input == input.path;
            });
            if (is_down && press == held_.end()) {
                held_.push_back({side, input.path, trace::to_seconds(seen.t)});
            } else if (!is_down && press != held_.end()) {
                press->to_s = trace::to_seconds(seen.t);
                ended.push_back(*press);
                held_.erase(press);
            }
        }
    }
    return ended;
}

std::string describe(const Press& press) {
    return fmt::format("{} {} from {:.3f} s to {}", name_of(press.side), press.input, press.from_s,
                       press.to_s ? fmt::format("{:.3f} s", *press.to_s) : "the end");
}

}  // namespace barehand::app
