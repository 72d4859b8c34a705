#include "score/label_scorer.h"

#include <cmath>
#include <iterator>
#include <set>
#include <sstream>

namespace barehand::score {
namespace {

/// The controls that are scored. kStickX stands for both axes of the stick, and touch inputs are not presses.
constexpr std::array kScoredControls{kTrigger, kSqueeze, kPrimary, kSecondary,
                                     kMenu,    kSystem,  kStickX,  kStickClick};

std::string scored_name_of(ChannelId channel) {
    return std::string(channel == kStickX || channel == kStickY ? "stick" : kControlNames[channel]);
}

/// Thresholds a control as an app with a low threshold would. The hysteresis keeps a wavering stick from
/// counting twice.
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
    const Frame& output = replay_.step(frame);
    const double time_s = trace::to_seconds(frame.t);
    for (const Side side : kSides) {
        // An input that "while_present" holds down is not a press.
        Channels channels = output.controllers[side].channels;
        for (const ChannelId held : (*replay_.pipeline().params())[side].controller.while_present) {
            channels[held] = 0;
        }
        // A frame in a brief tracking dropout has no label, so it keeps the previous one.
        const Presence& presence = output.intents[side].presence;
        if (presence.seen || presence.is_lost() || !frame.hands[side].label.empty()) {
            labels_[side] = frame.hands[side].label;
        }
        std::istringstream label(labels_[side]);
        const std::set<std::string> words(std::istream_iterator<std::string>(label), {});
        std::set<std::string> meant;
        std::set<std::string> allowed;
        for (const std::string& word : words) {
            const bool is_optional = word.ends_with('?');
            const auto [first, last] =
                controls_by_word_[side].equal_range(word.substr(0, word.size() - (is_optional ? 1 : 0)));
            std::for_each(first, last,
                          [&](const auto& entry) { (is_optional ? allowed : meant).insert(entry.second); });
        }
        const bool is_bare = replay_.pipeline().source(side) == Source::kHand;
        for (const Control control : kScoredControls) {
            const std::string name = scored_name_of(control);
            unscored_.add(side, name, time_s, words.contains("?") || allowed.contains(name));
            meant_.add(side, name, time_s, meant.contains(name));
            pressed_.add(side, name, time_s,
                         is_bare && is_pressed(channels, control, pressed_.is_on(side, name)));
        }
    }
    return output;
}

}  // namespace barehand::score
