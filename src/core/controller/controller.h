#pragma once

#include <vector>

#include "core/controller/aim.h"
#include "core/controller/arm_model.h"
#include "core/controller/bindings.h"
#include "core/controller/grip_pointer.h"
#include "core/controller/hand_choice.h"
#include "core/controller/throw_assist.h"
#include "core/controller/twist.h"

namespace barehand {

struct GripParams {
    enum class Source { kPalm, kArmModel, kAim, kPointer };
    Source source = Source::kPalm;
    Pose offset;  // for the right hand
    std::vector<PointerAxis> pointer;
};

struct ControllerParams {
    GripParams grip;
    AimParams aim;
    AimHoldParams aim_hold;
    ThrowParams throwing;
    std::vector<GestureBinding> bindings;
    std::vector<ChannelId> while_present;  // held at 1, unless it is parked
    bool one_hand = false;                 // the same for both hands
};

/// What a controller is made from at one step.
struct ControllerInput {
    Side side;         // the controller's
    const Scene& own;  // of the hand that holds it, which after a switch is of the other side
    const Scene& other;
    KnownGestures gestures;
    Seconds elapsed;
    const std::optional<Pose>& runtime_aim;
    const std::optional<Pose>& gaze;
    bool paused = false;
    bool throw_assist_flipped = false;  // by a command
    std::string_view profile;           // as which the app gets it; needed only for GripParams::pointer
};

/// Makes one hand's virtual controller.
class Controller {
public:
    /// Must come before a step with new parameters.
    void adopt(const ControllerParams& params, const ControllerParams* previous);
    const VirtualController& step(const ControllerParams& params, const ControllerInput& input);
    /// No hand holds it: it lies at `poses`, and only the other hand's gestures work it.
    VirtualController step_parked(const ControllerParams& params, const ControllerInput& input,
                                  const ControllerPoses& poses);
    /// The hand is gone, or holds a real controller.
    const VirtualController& withdraw();
    /// Gestures that are on now press nothing until they have been off.
    void mute_held() { mixer_.mute_held(); }
    void unmute(std::size_t binding) { mixer_.unmute(binding); }
    [[nodiscard]] bool is_clicking() const { return clicking_; }
    [[nodiscard]] bool is_pressing(const ControllerParams& params) const {
        return mixer_.is_pressing(params.bindings);
    }
    /// Amends what step() returned, where only one hand may be a controller.
    void take_turns(const HandChoice& choice, Side side, VirtualController& shown);

private:
    PoseEffects press(const ControllerParams& params, const ControllerInput& input, Channels& channels);
    void report_pinches(const ControllerInput& input);
    void place_on_hand(const ControllerParams& params, const ControllerInput& input,
                       const AimRequest& request);
    /// Returns how far to shift the palm.
    Vec3 steady_grip(const AimHoldParams& params, const ControllerInput& input, bool pressed);
    Pose hold_aim(const ControllerParams& params, const ControllerInput& input, const FreePose& ray,
                  const AimRequest& request);
    void point_grip(const GripParams& params, const ControllerInput& input);

    VirtualController controller_;
    ControllerPoses placed_;  // before anything moves them off the hand
    BindingMixer mixer_;
    AimRay aim_;
    AimHold aim_hold_;
    AimHold grip_hold_;
    Vec3 grip_shift_ = Vec3::Zero();
    Twist twist_;
    ArmModel arm_;
    GripPointer grip_pointer_;
    ThrowAssist throw_;
    bool clicking_ = false;
    bool pinches_muted_ = false;  // until the pinch that was held at a resume has ended
};

}  // namespace barehand
