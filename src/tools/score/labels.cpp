#include "tools/score/labels.h"

#include <cmath>
#include <iterator>
#include <set>
#include <sstream>

namespace barehand::score {
namespace {

/// Both axes count as one stick, and touches are not presses.
constexpr std::array kScoredControls{kTrigger, kSqueeze, kPrimary, kSecondary,
                                     kMenu,    kSystem,  kStickX,  kStickClick};

std::string scored_name_of(ChannelId channel) {
    return std::string(channel == kStickX || channel == kStickY ? "stick" : kControlNames[channel]);
}

/// As an eager app reads it. A stick may waver as it passes the threshold.
bool is_pressed(const Channels& channels, Control control, bool was_pressed) {
    return (control == kStickX ? std::hypot(channels[kStickX], channels[kStickY]) : channels[control]) >=
           (was_pressed ? 0.25F : 0.3F);
}

}  // namespace

LabelScorer::LabelScorer(const std::shared_ptr<const PipelineParams>& params, const trace::Header& header)
    : replay_(params, header) {
    for (const Side side : kSides) {
        for (const Control control : kScoredControls) {
            controls_by_word_[side].emplace(scored_name_of(control), scored_name_of(control));
        }
        for (const GestureBinding& binding : (*params)[side].controller.bindings) {
            if (binding.channel < kTriggerTouch && !binding.source.other_hand) {
                controls_by_word_[side].emplace(binding.gesture_name, scored_name_of(binding.channel));
            }
        }
    }
}

const Frame& LabelScorer::add(const trace::Frame& frame) {
    const Frame& made = replay_.step(frame);
    const double time_s = trace::to_seconds(frame.t);
    for (const Side side : kSides) {
        // What is held for as long as the hand is there is no press.
        Channels channels = made.controllers[side].channels;
        for (const ChannelId held : (*replay_.pipeline().params())[side].controller.while_present) {
            channels[held] = 0;
        }
        // A frame that the tracker missed has no label of its own.
        const Presence& presence = made.intents[side].presence;
        if (presence.seen || presence.is_lost() || !frame.hands[side].label.empty()) {
            labels_[side] = frame.hands[side].label;
        }
        std::istringstream label(labels_[side]);
        const std::set<std::string> words(std::istream_iterator<std::string>(label), {});
        std::set<std::string> meant;
        for (const std::string& word : words) {
            const auto [first, last] = controls_by_word_[side].equal_range(word);
            std::for_each(first, last, [&](const auto& entry) { meant.insert(entry.second); });
        }
        const bool is_bare = replay_.pipeline().source(side) == Source::kHand;
        for (const Control control : kScoredControls) {
            const std::string name = scored_name_of(control);
            unscored_.add(side, name, time_s, words.contains("?") || words.contains(name + "?"));
            meant_.add(side, name, time_s, meant.contains(name));
            pressed_.add(side, name, time_s,
                         is_bare && is_pressed(channels, control, pressed_.is_on(side, name)));
        }
    }
    return made;
}

}  // namespace barehand::score
