#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "trace/trace_frame.h"

namespace barehand::app {

/// An interval in which a button is down, or an analog input or a stick's axis is at least half way from
/// rest. Touch inputs do not count.
struct Press {
    Side side = kLeft;
    std::string input;
    double from_s = 0;
    std::optional<double> to_s;  // Empty if it was still held at the end.
};

bool is_pressable(std::string_view input);

/// Finds the presses in what an app saw, frame by frame.
class PressFinder {
public:
    /// Returns the presses that end in this frame.
    std::vector<Press> add(const trace::Frame& seen);
    [[nodiscard]] const std::vector<Press>& held() const { return held_; }

private:
    std::vector<Press> held_;
};

/// Such as "right trigger/value from 1.200 s to 1.650 s".
std::string describe(const Press& press);

}  // namespace barehand::app
