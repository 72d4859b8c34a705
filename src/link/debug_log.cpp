#include "link/debug_log.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "platform/log.h"

namespace barehand::link {

std::vector<std::string> pressed_in(const HandDiagnostics& hand) {
    constexpr float kAtRest = 0.1F;
    std::vector<std::string> names;
    for (std::size_t control = 0; control < kTriggerTouch && hand.source == Source::kHand; ++control) {
        if (std::abs(hand.controls[control]) > kAtRest) {
            names.emplace_back(kControlNames[control]);
        }
    }
    return names;
}

void DebugLog::add(const Diagnostics& diagnostics) {
    for (const Side side : kSides) {
        const HandDiagnostics& hand = diagnostics.hands[side];
        const std::vector<std::string> pressed = pressed_in(hand);
        const std::string state = fmt::format(
            "source {}; quality {}; device {}; {}{}{}{}", name_of(hand.source), name_of(hand.quality),
            name_of(hand.device), diagnostics.paused ? "paused; " : "", hand.asleep ? "asleep; " : "",
            pressed.empty() ? "nothing pressed" : "pressed ", fmt::join(pressed, " "));
        if (std::exchange(states_[side], state) != state) {
            const std::lock_guard lock(mutex_);
            lines_.push_back(fmt::format("{:.3f} s: {}: {}",
                                         std::chrono::duration<double>(diagnostics.time).count(),
                                         name_of(side), state));
        }
    }
}

void DebugLog::flush() {
    std::unique_lock lock(mutex_);
    const std::vector<std::string> lines = std::exchange(lines_, {});
    lock.unlock();
    for (const std::string& line : lines) {
        platform::log(platform::LogLevel::kDebug, line);
    }
}

}  // namespace barehand::link
