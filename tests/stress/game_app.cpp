#include "stress/game_app.h"

namespace barehand::test {
namespace {

constexpr const char* kUsersFile = "config/barehand/config.json";

bool is_finite_and_unit(const Motion& motion) {
    constexpr float kNormSlack = 0.001F;
    return motion.pose.position.allFinite() && std::abs(motion.pose.orientation.norm() - 1) < kNormSlack &&
           motion.velocity.linear.allFinite() && motion.velocity.angular.allFinite();
}

}  // namespace

GameApp::GameApp(const std::string& settings, const std::vector<std::string>& quirks)
    : TestApp({.quirks = quirks,
               .extensions = {XR_EXT_HAND_TRACKING_EXTENSION_NAME, XR_KHR_LOCATE_SPACES_EXTENSION_NAME},
               .files = {{kUsersFile, settings}}}) {
    const auto add_keys = [&](const std::string& name, XrAction action) {
        buttons.push_back(action);
        keys_.push_back({name + " of either hand", action, kEitherHand});
        keys_.push_back({"left " + name, action, kLeft});
        keys_.push_back({"right " + name, action, kRight});
    };
    for (const char* input : {"trigger/value", "squeeze/value", "thumbstick/click"}) {
        add_keys(input, bind_in_both(kBoolean, input));
    }
    for (const auto& [left, right] : {std::pair<std::string, std::string>{"x", "a"}, {"y", "b"}}) {
        add_keys(right + "/click", bind(kBoolean, right + "/click", kValveIndex));
        bind(buttons.back(), "/user/hand/left/input/" + left + "/click");
        bind(buttons.back(), "/user/hand/right/input/" + right + "/click");
    }
    pulls_ = {bind_in_both(kFloat, "trigger/value"), bind_in_both(kFloat, "squeeze/value")};
    stick_ = bind_in_both(kVector, "thumbstick");
    buzz = bind_in_both(kHaptic, "haptic");
    grip = bind_in_both(kPose, "grip/pose");
    XrAction aim = bind_in_both(kPose, "aim/pose");
    for (const Side side : kSides) {
        spaces[side] = {make_space(grip, side), make_space(aim, side)};
        trackers_[side] = make_tracker(side);
    }
    attach_bound();
}

XrAction GameApp::bind_in_both(XrActionType type, const std::string& input) {
    XrAction action = bind(type, input, kTouch);
    bind(action, input, kValveIndex);
    return action;
}

void GameApp::show(const trace::Frame& frame) { read_edges(step(frame)); }

void GameApp::read_edges(XrResult synced) {
    for (Key& key : keys_) {
        const XrActionStateBoolean state = get_boolean(key.action, key.hand);
        if (state.changedSinceLastSync != XR_FALSE) {
            key.is_down = state.currentState != XR_FALSE;
            presses += key.is_down && key.hand ? 1 : 0;
        }
        // OpenXR allows no edge at a loss of focus, so an engine releases its keys by itself then.
        key.is_down = key.is_down && synced != XR_SESSION_NOT_FOCUSED;
        if (key.is_down && state.currentState == XR_FALSE) {
            throw std::runtime_error("no release for " + key.name + " at " +
                                     std::to_string(trace::to_seconds(runtime().frame().t)) + " s");
        }
    }
}

HandObservation GameApp::observe(Side side, XrTime when, XrSpace base) const {
    HandObservation observation{locate_hand(trackers_[side], base, when),
                                {locate(spaces[side][0], base, when), locate(spaces[side][1], base, when)}};
    for (XrAction button : buttons) {
        observation.levels.push_back(static_cast<float>(get_boolean(button, side).currentState));
    }
    const XrVector2f push = get_vector(stick_, side).currentState;
    observation.levels.insert(
        observation.levels.end(),
        {get_float(pulls_[0], side).currentState, get_float(pulls_[1], side).currentState, push.y, push.x});
    return observation;
}

std::string GameApp::still_pressed() {
    const XrTime end = time() + trace::from_seconds(0.3).count();
    while (!pressed().empty() && time() < end) {
        next_frame();
        read_edges(sync());
    }
    return pressed();
}

std::string GameApp::pressed() const {
    constexpr std::size_t kSqueezeButton = 1;
    const bool is_dcs = read_file(folder() / kUsersFile).find(R"("dcs")") != std::string::npos;
    std::string names;
    for (const Side side : kSides) {
        std::vector<float> levels = observe(side, time()).levels;
        // That preset means to hold the squeeze for as long as the controller is there.
        if (is_dcs && is_pose_active(grip, side)) {
            levels[kSqueezeButton] = levels[buttons.size() + 1] = 0;
        }
        for (std::size_t index = 0; index < levels.size(); ++index) {
            names += levels[index] != 0
                         ? std::string(name_of(side)) + " level " + std::to_string(index) + "; "
                         : "";
        }
    }
    return names;
}

void GameApp::reconfigure(const std::string& settings) const {
    const std::size_t logged = log().size();
    // The comment makes it an edit even where the settings are the same.
    std::filesystem::rename(write("draft", "// " + std::to_string(logged) + "\n" + settings),
                            folder() / kUsersFile);
    await_log("settings from", logged);
}

std::string flaw_in(const HandObservation& observation) {
    for (std::size_t joint = 0; observation.hand.active && joint < kJointCount; ++joint) {
        const float radius_m = observation.hand.joints[joint].radius_m;
        if (!is_finite_and_unit(observation.hand.motion_of(joint)) || !std::isfinite(radius_m) ||
            radius_m <= 0) {
            return "joint " + std::to_string(joint);
        }
    }
    for (const Location& pose : observation.poses) {
        if (pose.valid() && !is_finite_and_unit(pose)) {
            return "a controller's pose";
        }
    }
    const auto is_in_range = [](float level) { return std::abs(level) <= 1; };
    return std::all_of(observation.levels.begin(), observation.levels.end(), is_in_range) ? "" : "an input";
}

std::vector<std::string> all_shipped_settings() {
    std::vector<std::string> all{"{}"};
    for (const auto& file : std::filesystem::directory_iterator(source_dir() / "config/presets")) {
        all.push_back(R"({"extends": ")" + file.path().stem().string() + R"("})");
    }
    std::sort(all.begin(), all.end());
    return all;
}

}  // namespace barehand::test
