#pragma once

#include <ostream>

#include "support/seen.h"
#include "support/test_app.h"

// An OpenVR game behind xrizer or OpenComposite, which bind the grip pose and derive every other from it.
namespace barehand::test {

/// An implementation of OpenVR on top of OpenXR.
struct Translator {
    std::string app_name;
    std::string engine_name;
    float wand_pitch_deg;  // of a Vive controller's grip in its raw pose
};

inline const Translator kXrizer{"Game", "XRizer", 0};
inline const Translator kOpenComposite{"OpenComposite_Game", "", 5};

inline void PrintTo(const Translator& translator, std::ostream* out) { *out << translator.app_name; }

/// The game's view of one hand in one frame.
struct GameHand {
    Location raw;
    Pose grip;
    Vec3 pointer = Vec3::Zero();
    Vec3 index_tip = Vec3::Zero();  // by way of the raw pose
    bool grabs = false;
    bool clicks = false;
};

struct GameFrame {
    double time_s = 0;
    PerHand<GameHand> hands;
};

/// Where the grip and the pointer lie in OpenVR's raw pose, for the right hand. The pointer is the tip pose,
/// but for a wand, which points along its raw pose.
struct ControllerModel {
    Pose grip;
    Quat tip = Quat::Identity();
};

inline ControllerModel model_of(const Translator& translator, const std::string& profile) {
    const auto pitch_then_yaw = [](float pitch_deg, float yaw_deg) {
        return sim::yaw_pitch_roll(0, pitch_deg) * sim::yaw_pitch_roll(yaw_deg);
    };
    if (profile == kVive) {
        return {{pitch_then_yaw(translator.wand_pitch_deg, 0)}};
    }
    return profile == kValveIndex
               ? ControllerModel{{pitch_then_yaw(15.4F, 2.1F), {0, -0.015F, 0.13F}}, pitch_then_yaw(-40, 5)}
               : ControllerModel{{pitch_then_yaw(20.6F, 0), {-0.007F, -0.002F, 0.102F}},
                                 pitch_then_yaw(-37.4F, 0)};
}

/// The game suggests Touch, Index and Vive, and is expected to get `profile`.
inline std::vector<GameFrame> play_game(const std::vector<trace::Frame>& frames, const Translator& translator,
                                        Options options = {}, const std::string& profile = kTouch) {
    options.app_name = translator.app_name;
    options.engine_name = translator.engine_name;
    TestApp app(options);
    const XrAction grip = app.bind(kPose, "grip/pose");
    const XrAction grab = app.bind(kBoolean, "squeeze/value");
    const XrAction click = app.bind(kBoolean, "trigger/value");
    for (const std::string& another : {kValveIndex, kVive}) {
        app.bind(grip, "grip/pose", another);
        app.bind(grab, another == kVive ? "squeeze/click" : "squeeze/value", another);
        app.bind(click, "trigger/value", another);
    }
    app.attach_bound();
    const ControllerModel model = model_of(translator, profile);
    PerHand<XrSpace> raw_spaces{};
    PerHand<XrHandTrackerEXT> trackers{};
    for (const Side side : kSides) {
        raw_spaces[side] = app.make_space(grip, side, inverse(for_side(model.grip, side)));
        trackers[side] = app.make_tracker(side);
    }
    std::vector<GameFrame> played;
    for (const trace::Frame& frame : frames) {
        app.step(frame);
        played.push_back({trace::to_seconds(frame.t)});
        for (const Side side : kSides) {
            const Location raw = app.locate(raw_spaces[side]);
            const MovingHand hand = app.locate_hand(trackers[side], raw_spaces[side]);
            played.back().hands[side] = {raw,
                                         raw.pose * for_side(model.grip, side),
                                         forward_of((raw.pose * for_side({model.tip}, side)).orientation),
                                         raw.pose * hand.joints[kIndexTip].pose.position,
                                         app.get_boolean(grab, side).currentState == XR_TRUE,
                                         app.get_boolean(click, side).currentState == XR_TRUE};
        }
    }
    return played;
}

}  // namespace barehand::test
