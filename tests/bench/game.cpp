#include "bench/game.h"

#include <string>

namespace barehand::bench {

Game::Game(app::App& app, int copies, std::uint32_t set_priority) : app_(app) {
    XrActionSet set = app.make_set("game", set_priority);
    std::vector<app::Suggestion> bindings;
    actions_ = add_actions(set, bindings);
    for (int copy = 1; copy < copies; ++copy) {
        add_actions(set, bindings);
    }
    app.suggest(trace::kTouchProfile, bindings);
    app.attach({set});
    for (const Side side : kSides) {
        trackers_[side] = app.make_tracker(side);
        for (XrAction pose : actions_.poses) {
            spaces_.push_back(app.make_space(pose, side));
        }
    }
}

Game::Actions Game::add_actions(XrActionSet set, std::vector<app::Suggestion>& bindings) {
    const auto bound = [&](XrActionType type, std::initializer_list<const char*> inputs) {
        XrAction action = app_.make_action(set, "action" + std::to_string(++actions_made_), type);
        for (const char* input : inputs) {
            bindings.emplace_back(action, input);
        }
        return action;
    };
    constexpr XrActionType kBoolean = XR_ACTION_TYPE_BOOLEAN_INPUT;
    constexpr XrActionType kFloat = XR_ACTION_TYPE_FLOAT_INPUT;
    constexpr XrActionType kPose = XR_ACTION_TYPE_POSE_INPUT;
    return {{bound(kBoolean, {"/user/hand/left/input/x/click", "/user/hand/right/input/a/click"}),
             bound(kBoolean, {"/user/hand/left/input/y/click", "/user/hand/right/input/b/click"}),
             bound(kBoolean, {"thumbstick/click"}), bound(kBoolean, {"thumbstick/touch"}),
             bound(kBoolean, {"trigger/touch"})},
            {bound(kFloat, {"trigger/value"}), bound(kFloat, {"squeeze/value"})},
            {bound(XR_ACTION_TYPE_VECTOR2F_INPUT, {"thumbstick"})},
            {bound(kPose, {"grip/pose"}), bound(kPose, {"aim/pose"})}};
}

void Game::frame(XrTime time) {
    ++tally.frames;
    app_.sync();
    for (const Side side : kSides) {
        read_actions(side);
    }
    for (XrSpace space : spaces_) {
        tally.poses += app_.locate(space, app_.local, time).flags != 0 ? 1 : 0;
    }
    for (const Side side : kSides) {
        read_joints(side, time);
    }
}

void Game::read_actions(Side side) {
    for (XrAction action : actions_.booleans) {
        const XrActionStateBoolean state = app_.get_boolean(action, side);
        tally.presses += state.changedSinceLastSync & state.currentState;
    }
    for (XrAction action : actions_.floats) {
        static_cast<void>(app_.get_float(action, side));
    }
    for (XrAction action : actions_.vectors) {
        static_cast<void>(app_.get_vector(action, side));
    }
    for (XrAction action : actions_.poses) {
        static_cast<void>(app_.is_pose_active(action, side));
    }
}

void Game::read_joints(Side side, XrTime time) {
    const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, app_.local, time};
    XrHandJointLocationsEXT locations{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, nullptr, XR_FALSE, kJointCount,
                                      joints_.data()};
    app::check(app_.xr.xrLocateHandJointsEXT(trackers_[side], &info, &locations), "xrLocateHandJointsEXT");
    tally.hands += locations.isActive;
}

}  // namespace barehand::bench
