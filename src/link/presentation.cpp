#include "link/presentation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <utility>

#include "platform/log.h"

namespace barehand::link {
namespace {

/// A gesture is unreached if it presses something on the controller, but nothing that the app has bound.
PresentedHand presented_hand(const Presentation& presentation, Side side) {
    if (presentation.profile == nullptr) {
        return {};
    }
    std::map<std::string, bool> reaches;
    for (const GestureBinding& binding : (*presentation.params)[side].controller.bindings) {
        if (!binding.is_touch) {
            reaches[binding.gesture_name] |= binding.nudge || presentation.bound_channels[binding.channel] ||
                                             presentation.bound_channels[binding.y_channel];
        }
    }
    PresentedHand hand{std::string(presentation.profile->name)};
    for (const auto& [name, is_reached] : reaches) {
        if (!is_reached) {
            hand.unreached_gestures.push_back(name);
        }
    }
    return hand;
}

}  // namespace

void Presentations::set(Side side, const Presentation& presentation) {
    const std::lock_guard lock(mutex_);
    current_[side] = presentation;
    if (presentation.profile != nullptr) {
        last_emulated_[side] = presentation;
    }
}

PerHand<PresentedHand> Presentations::current() const {
    std::unique_lock lock(mutex_);
    const PerHand<Presentation> both = current_;
    lock.unlock();
    return {presented_hand(both[kLeft], kLeft), presented_hand(both[kRight], kRight)};
}

void Presentations::publish_changes(StatusPublisher& status) {
    const std::lock_guard publish_lock(publish_mutex_);
    std::unique_lock lock(mutex_);
    const PerHand<Presentation> latest = last_emulated_;
    lock.unlock();
    for (const Side side : kSides) {
        if (std::exchange(published_[side], latest[side]) != latest[side]) {
            const PresentedHand hand = presented_hand(latest[side], side);
            status.update([&](Status& fields) { fields.hands[side] = hand; });
            platform::log(platform::LogLevel::kInfo,
                          fmt::format("the bare {} hand is {}", name_of(side), describe(hand)));
        }
    }
}

std::string describe(const PresentedHand& hand) {
    return fmt::format("presented as {}{}{}", hand.profile,
                       hand.unreached_gestures.empty() ? "" : "; no action is reached by ",
                       fmt::join(hand.unreached_gestures, ", "));
}

}  // namespace barehand::link
