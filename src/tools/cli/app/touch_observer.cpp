#include "tools/cli/app/touch_observer.h"

#include <fmt/format.h>

#include <algorithm>

namespace barehand::app {
namespace {

/// Returns null on a runtime without hand tracking, so that such a runtime can be replayed too.
XrHandTrackerEXT tracker_if_supported(App& app, Side side) {
    try {
        return app.make_tracker(side);
    } catch (const CallFailed& failure) {
        if (failure.result != XR_ERROR_FEATURE_UNSUPPORTED &&
            failure.result != XR_ERROR_FUNCTION_UNSUPPORTED) {
            throw;
        }
        return XR_NULL_HANDLE;
    }
}

}  // namespace

std::vector<std::string_view> touch_inputs(Side side) {
    std::vector<std::string_view> inputs{"trigger/value",    "trigger/touch",  "squeeze/value",
                                         "thumbstick/x",     "thumbstick/y",   "thumbstick/click",
                                         "thumbstick/touch", "thumbrest/touch"};
    if (side == kLeft) {
        inputs.insert(inputs.end(), {"x/click", "x/touch", "y/click", "y/touch", "menu/click"});
    } else {
        inputs.insert(inputs.end(), {"a/click", "a/touch", "b/click", "b/touch", "system/click"});
    }
    return inputs;
}

TouchObserver::TouchObserver(App& app) : app_(app), view_(app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW)) {
    const XrActionSet set = app.make_set("touch");
    grip_ = app.make_action(set, "grip", XR_ACTION_TYPE_POSE_INPUT);
    const XrAction aim = app.make_action(set, "aim", XR_ACTION_TYPE_POSE_INPUT);
    std::vector<Suggestion> bindings{{grip_, "grip/pose"}, {aim, "aim/pose"}};
    for (const Side side : kSides) {
        BoundHand& hand = hands_[side];
        for (const std::string_view input : touch_inputs(side)) {
            std::string name = fmt::format("{}_{}", name_of(side), input);
            std::replace(name.begin(), name.end(), '/', '_');
            const auto type =
                trace::is_boolean_input(input) ? XR_ACTION_TYPE_BOOLEAN_INPUT : XR_ACTION_TYPE_FLOAT_INPUT;
            hand.inputs.push_back({input, app.make_action(set, name, type, {side})});
            bindings.emplace_back(hand.inputs.back().action,
                                  fmt::format("{}/input/{}", replay::kHandPaths[side], input));
        }
        hand.grip = app.make_space(grip_, side);
        hand.aim = app.make_space(aim, side);
        hand.tracker = tracker_if_supported(app, side);
    }
    app.suggest(trace::kTouchProfile, bindings);
    app.attach({set});
}

const trace::Frame& TouchObserver::observe(const trace::Frame& raw) {
    app_.next_frame(raw);
    if (raw.recentre) {
        local_origin_ = raw.recentre;
    }
    seen_.t = raw.t;
    seen_.worn = raw.worn;
    seen_.recentre = raw.recentre;
    seen_.focused = app_.sync() != XR_SESSION_NOT_FOCUSED;
    seen_.head = in_world(app_.locate(view_));
    for (const Side side : kSides) {
        trace::Hand& hand = seen_.hands[side];
        hand.label = raw.hands[side].label;
        read_joints(side, hand);
        read_controller(side, hand.controller);
    }
    return seen_;
}

void TouchObserver::read_joints(Side side, HandSample& hand) const {
    if (hands_[side].tracker == XR_NULL_HANDLE) {
        return;
    }
    hand = app_.locate_hand(hands_[side].tracker);
    if (local_origin_) {
        for (Joint& joint : hand.joints) {
            joint.pose = *local_origin_ * joint.pose;
        }
    }
}

void TouchObserver::read_controller(Side side, trace::SeenController& controller) const {
    const BoundHand& hand = hands_[side];
    controller.active = app_.is_pose_active(grip_, side);
    for (const auto& [path, action] : hand.inputs) {
        if (trace::is_boolean_input(path)) {
            controller.inputs.set(path,
                                  app_.get_boolean(action, side).currentState != XR_FALSE ? 1.0F : 0.0F);
        } else {
            const XrActionStateFloat state = app_.get_float(action, side);
            controller.inputs.set(path, state.currentState);
            controller.active = controller.active || state.isActive != XR_FALSE;
        }
    }
    const Location grip = app_.locate(hand.grip);
    controller.tracked = grip.tracked();
    controller.grip = in_world(grip);
    controller.aim = in_world(app_.locate(hand.aim));
    controller.velocity.reset();
    if ((grip.velocity_flags & XR_SPACE_VELOCITY_LINEAR_VALID_BIT) != 0) {
        controller.velocity = local_origin_.value_or(Pose{}).orientation * grip.velocity.linear;
    }
}

std::optional<Pose> TouchObserver::in_world(const Location& location) const {
    if (!location.valid()) {
        return std::nullopt;
    }
    return local_origin_ ? *local_origin_ * location.pose : location.pose;
}

}  // namespace barehand::app
