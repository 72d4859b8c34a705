#include "clients/differential/questions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace barehand::test {
namespace {

std::string text_of(XrBool32 value) { return value != XR_FALSE ? "true" : "false"; }
std::string text_of(float value) { return fmt::format("{}", value); }
std::string text_of(const XrVector2f& value) { return fmt::format("({}, {})", value.x, value.y); }
std::string text_of(const Pose& pose) {
    // To a hundredth of a millimetre.
    return fmt::format("{:.5f} {:.5f} ", fmt::join(pose.position, " "),
                       fmt::join(pose.orientation.coeffs(), " "));
}

/// Describes an action and its bindings, for failure messages.
std::string name_of_action(const Scenario& scenario, std::size_t index) {
    constexpr std::array kTypeNames{"haptic", "boolean", "float", "vector", "pose"};
    const auto& [set, type, hands] = scenario.actions.at(index);
    std::string name = fmt::format("{} {} in set {} with {} subaction paths",
                                   kTypeNames.at(type == kHaptic ? 0 : type), index, set, hands.size());
    for (const auto& [profile, bindings] : scenario.bindings) {
        for (const auto& [action, path] : bindings) {
            name += action == index ? fmt::format(", on {}{}", profile, path) : "";
        }
    }
    return name;
}

}  // namespace

Questions::Questions(TestApp& app, const Scenario& scenario)
    : app_(app),
      scenario_(scenario),
      subactions_{{"either hand", XR_NULL_PATH},
                  {"the left hand", app.path(kLeft)},
                  {"the right hand", app.path(kRight)},
                  {"the head", app.path("/user/head")}},
      trackers_{app.make_tracker(kLeft), app.make_tracker(kRight)} {}

void Questions::add(XrAction action) {
    const Scenario::Action& planned = scenario_.actions.at(asked_.size());
    Asked asked{name_of_action(scenario_, asked_.size()), action, planned.type};
    asked.is_on_both_hands =
        std::all_of(replay::kHandPaths.begin(), replay::kHandPaths.end(),
                    [&](const char* hand) { return asked.name.find(hand) != std::string::npos; });
    if (planned.type == kPose) {
        asked.spaces["either hand"] = app_.make_space(action, kEitherHand);
        for (const Side side : planned.hands) {
            asked.spaces[fmt::format("the {} hand", name_of(side))] = app_.make_space(action, side);
        }
    }
    asked_.push_back(asked);
}

/// Describes how lastChangeTime has moved since the previous sync, because absolute times differ between
/// runs. The first value is up to the runtime.
std::string Questions::describe_change_time(const XrActionStateGetInfo& info, bool is_active, XrTime time) {
    const std::optional<XrTime> earlier = std::exchange(change_times_[{info.action, info.subactionPath}],
                                                        is_active ? std::optional(time) : std::nullopt);
    if (!is_active) {
        return std::to_string(time);
    }
    return !earlier ? "first" : time == *earlier ? "kept" : time > *earlier ? "later" : "earlier";
}

template <typename State, typename Getter>
std::string Questions::state_of(Getter getter, XrStructureType type, const XrActionStateGetInfo& info) {
    State state{type};
    const XrResult result = getter(app_.session, &info, &state);
    std::string text = fmt::format("result {}, active {}", static_cast<int>(result), text_of(state.isActive));
    if constexpr (!std::is_same_v<State, XrActionStatePose>) {
        if (XR_SUCCEEDED(result)) {
            text += fmt::format(", value {}, changed {}", text_of(state.currentState),
                                text_of(state.changedSinceLastSync));
            // For both hands together, Monado's time may stand still or go back at a change.
            if (info.subactionPath != XR_NULL_PATH) {
                text +=
                    ", time " + describe_change_time(info, state.isActive != XR_FALSE, state.lastChangeTime);
            }
        }
    }
    return text;
}

std::string Questions::state_of(XrActionType type, XrAction action, XrPath subaction) {
    const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, action, subaction};
    switch (type) {
        case kBoolean:
            return state_of<XrActionStateBoolean>(xrGetActionStateBoolean, XR_TYPE_ACTION_STATE_BOOLEAN,
                                                  info);
        case kFloat:
            return state_of<XrActionStateFloat>(xrGetActionStateFloat, XR_TYPE_ACTION_STATE_FLOAT, info);
        case kVector:
            return state_of<XrActionStateVector2f>(xrGetActionStateVector2f, XR_TYPE_ACTION_STATE_VECTOR2F,
                                                   info);
        case kPose:
            return state_of<XrActionStatePose>(xrGetActionStatePose, XR_TYPE_ACTION_STATE_POSE, info);
        default:
            const XrHapticActionInfo target{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, action, subaction};
            const XrHapticVibration buzz{XR_TYPE_HAPTIC_VIBRATION, nullptr, XR_MIN_HAPTIC_DURATION, 0, 1};
            const int applied = xrApplyHapticFeedback(app_.session, &target,
                                                      reinterpret_cast<const XrHapticBaseHeader*>(&buzz));
            return fmt::format("results {} and {}", applied,
                               static_cast<int>(xrStopHapticFeedback(app_.session, &target)));
    }
}

/// Chooses the part of `answers` for a query. A pose that either hand could supply is the runtime's choice
/// (Monado takes the left, even when it is absent), so it need not match for bare hands.
std::map<std::string, std::string>& Questions::part_for(const Asked& asked, const std::string& hand,
                                                        Answers& answers) {
    return asked.type == kPose && asked.is_on_both_hands && hand == "either hand" ? answers.exact
                                                                                  : answers.common;
}

void Questions::ask_sources(const Asked& asked, Answers& answers) const {
    // Sources are opaque, and runtimes differ on whether one is the path that was suggested or its component.
    std::set<std::string> named;
    for (const std::string& source : app_.bound_sources(asked.action)) {
        const std::string name = app_.source_name(source);
        const std::size_t identifier = source.find("put/") + 4;
        named.insert(source.substr(0, source.find('/', identifier)) +
                     (name.empty() ? " without a name" : ""));
        answers.exact[asked.name + ", sources"] += fmt::format("{} ({}) ", source, name);
    }
    answers.common[asked.name + ", sources"] = fmt::format("{}", fmt::join(named, " "));
}

void Questions::ask_spaces(const Asked& asked, XrSpace base, XrTime time, Answers& answers) const {
    for (const auto& [hand, space] : asked.spaces) {
        const std::string question = fmt::format("{} for {}, space", asked.name, hand);
        const Location location = app_.locate(space, base, time);
        const char* side = location.pose.position.x() < 0 ? ", on the left" : ", on the right";
        part_for(asked, hand, answers)[question] = fmt::format(
            "flags {} and {}{}", location.flags, location.velocity_flags, location.valid() ? side : "");
        answers.exact[question + "'s pose"] = text_of(location.pose);
    }
}

Answers Questions::ask(XrSpace base, XrTime time) {
    Answers answers;
    answers.common["profile changed"] =
        text_of(XrBool32{app_.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED) > 0});
    for (const Side side : kSides) {
        answers.common[fmt::format("{} profile", name_of(side))] = app_.profile(side);
        const MovingHand hand = app_.locate_hand(trackers_[side], base, time);
        std::string& joints = answers.exact[fmt::format("{} joints", name_of(side))];
        for (const JointId joint : {kWrist, kThumbTip, kIndexTip, kLittleTip}) {
            joints += hand.active ? text_of(hand.joints[joint].pose) : "";
        }
    }
    for (const Asked& asked : asked_) {
        for (const auto& [hand, subaction] : subactions_) {
            part_for(asked, hand, answers)[fmt::format("{} for {}", asked.name, hand)] =
                state_of(asked.type, asked.action, subaction);
        }
        answers.common[asked.name + ", as another type"] =
            state_of(asked.type == kBoolean ? kHaptic : kBoolean, asked.action, XR_NULL_PATH);
        ask_sources(asked, answers);
        ask_spaces(asked, base, time, answers);
    }
    return answers;
}

}  // namespace barehand::test
