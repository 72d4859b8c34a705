#pragma once

#include <vector>

#include "core/controller/aim_ray.h"
#include "core/controller/arm_model.h"
#include "core/controller/binding_mixer.h"
#include "core/controller/controller_selector.h"
#include "core/controller/grip_pointer.h"
#include "core/controller/throw_assist.h"
#include "core/controller/twist.h"

namespace barehand {

/// How the grip pose is derived.
struct GripParams {
    enum class Source { kPalm, kArmModel, kAim, kPointer };
    Source source = Source::kPalm;
    Pose offset;                       // for the right hand
    std::vector<PointerAxis> pointer;  // for Source::kPointer
};

struct ControllerParams {
    GripParams grip;
    AimParams aim;
    AimHoldParams aim_hold;
    ThrowParams throwing;
    std::vector<GestureBinding> bindings;
    std::vector<ChannelId>
        while_present;      // channels that are held at 1 unless the controller is parked or paused
    bool one_hand = false;  // only one controller is active at a time; the same for both hands
};

/// The inputs of a Controller at one step.
struct ControllerInput {
    Side side;         // the controller's side
    const Scene& own;  // of the hand that holds it, which is the other side's after a switch
    const Scene& other;
    GestureOutputs gestures;
    Seconds elapsed;
    const std::optional<Pose>& runtime_aim;
    const std::optional<Pose>& gaze;
    bool paused = false;
    bool throw_assist_flipped = false;  // a command has inverted ThrowParams::enabled
    std::string_view profile;           // the interaction profile that the app sees, for GripParams::pointer
};

/// Computes one virtual controller, inputs and poses, from a hand and its gestures.
class Controller {
public:
    /// Call it before stepping with new parameters.
    void set_params(const ControllerParams& params, const ControllerParams* previous);
    const VirtualController& step(const ControllerParams& params, const ControllerInput& input);
    /// Steps a controller that no hand holds. It lies at `poses`, and only the other hand's gestures operate
    /// it.
    VirtualController step_parked(const ControllerParams& params, const ControllerInput& input,
                                  const ControllerPoses& poses);
    /// Deactivates the controller, because its hand is gone or holds a real controller.
    const VirtualController& deactivate_and_reset();
    /// Gestures that are on now press nothing until they have been off.
    void mute_held() { mixer_.mute_held(); }
    void unmute(std::size_t binding) { mixer_.unmute(binding); }
    [[nodiscard]] bool is_clicking() const { return clicking_; }
    [[nodiscard]] bool is_pressing(const ControllerParams& params) const {
        return mixer_.is_pressing(params.bindings);
    }
    [[nodiscard]] std::optional<StickDrag> stick_drag(const ControllerParams& params, bool other_hand) const {
        return mixer_.stick_drag(params.bindings, other_hand);
    }
    /// With `one_hand`, deactivates the result of step() unless this side is the selected one.
    void apply_selection(const ControllerSelector& selector, Side side, VirtualController& output);

private:
    PoseEffects update_inputs(const ControllerParams& params, const ControllerInput& input,
                              Channels& channels);
    void report_pinches(const ControllerInput& input);
    void compute_base_poses(const ControllerParams& params, const ControllerInput& input,
                            const AimRequest& request);
    /// Returns the offset that stabilizes the palm's position during a click.
    Vec3 stabilize_grip(const AimHoldParams& params, const ControllerInput& input, bool pressed);
    Pose stabilize_aim(const ControllerParams& params, const ControllerInput& input, const UnheldPose& ray,
                       const AimRequest& request);
    void point_grip(const GripParams& params, const ControllerInput& input);

    VirtualController controller_;
    ControllerPoses base_poses_;  // the poses before nudges, throws and the grip's hold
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
    bool pinches_muted_ = false;  // until the pinch that was held when the controller resumed has ended
};

}  // namespace barehand
