#pragma once

#include <memory>

#include "core/controller/parking.h"
#include "core/controller/pose_crossfade.h"
#include "core/controller/squeeze_latch.h"
#include "core/filter/hand_filter.h"
#include "core/filter/hand_identity.h"
#include "core/gesture/recognizer.h"
#include "core/hand/body.h"
#include "core/intent/intent_stage.h"
#include "core/pipeline/cues.h"
#include "core/pipeline/diagnostics.h"
#include "core/pipeline/pipeline_params.h"
#include "core/pipeline/timeline.h"
#include "core/source/arbiter.h"

namespace barehand {

/// Turns raw frames into filtered hands and virtual controllers. It reads no clock, so a replay is exact.
class Pipeline {
public:
    explicit Pipeline(std::shared_ptr<const PipelineParams> params);

    /// Changes the parameters without releasing what the hands hold.
    void set_params(std::shared_ptr<const PipelineParams> params);
    /// Runs every stage once, and publishes one frame to the timeline. Times must increase. With
    /// `measure_all`, every condition is evaluated, for diagnose().
    void step(const RawFrame& raw, bool measure_all = false);
    /// Decides whether a bare hand or a real controller drives this side. It is separate from step() because
    /// real controllers can be read only when the app syncs its actions.
    void update_source(Side side, const RawFrame& raw, const Device& device);
    /// Resets the hands and releases what they hold, as after a loss of focus. It keeps the sources, a pause,
    /// the working hand and a switch of controllers.
    void reset_hands();

    /// While the menu is open, the hands point at it, and the app gets neither joints nor controllers from
    /// them. It can be open only during a pause. Opening it allocates.
    void set_menu_open(bool is_open);
    [[nodiscard]] bool is_menu_open() const { return pointers_ != nullptr; }
    /// What the display may show after the latest step, whose input was `raw`.
    [[nodiscard]] Cues cues(const RawFrame& raw) const;

    /// Copies the stages' state after the latest step. It allocates only when `diagnostics` has to grow.
    void diagnose(Diagnostics& diagnostics) const;

    [[nodiscard]] const std::shared_ptr<const PipelineParams>& params() const { return params_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    /// How often the "next preset" command has been given. The caller chooses and loads the preset.
    [[nodiscard]] unsigned next_preset_count() const { return count_of(Command::kNextPreset); }
    /// What drives the app's controller on that side. It may be the other side's hand.
    [[nodiscard]] Source source(Side side) const {
        return controllers_[side].is_shared ? shared_source(side) : own_source(side);
    }
    /// Maps a hand to the controller that it holds, and a controller to the hand that holds it.
    [[nodiscard]] Side paired_with(Side side) const { return controllers_switched_ ? other(side) : side; }
    [[nodiscard]] Role device_role(Side side) const { return hands_[side].arbiter.role(); }
    /// As Timeline::hand_at, but inactive if the joints have since turned out to be synthesized from a
    /// controller.
    const MovingHand& hand_at(Side side, Time time, MovingHand& scratch) const;
    [[nodiscard]] std::span<const GestureOutput> gestures(Side side) const {
        return hands_[side].recognizer.outputs();
    }

private:
    /// The stages and state of one tracked hand.
    struct Hand {
        ArmModel arm;                // for a tracker that gives only orientations
        HandSample arm_sample;       // the sample with the positions from `arm`
        bool is_other_hand = false;  // the tracker has reported the other hand on this side
        HandFilter filter;
        Arbiter arbiter;
        IntentStage intent;
        HandFeatures features;
        Recognizer recognizer;
        std::vector<GestureOutput> previous_gestures;  // the recognizer's outputs at the previous step
        HeldPose held_pose;
        bool asleep = false;      // its `awake` gesture is off
        bool is_ignored = false;  // the other hand is the only working hand
    };

    /// The stages of one of the app's two controllers.
    struct ControllerStages {
        Controller controller;
        HandleGrip handles;
        bool is_shared = false;  // the stages below run only for a shared controller
        Parking parking;
        PoseCrossfade crossfade;
        SqueezeLatch squeeze;

        void reset_sharing() {
            parking.end();
            crossfade.stop();
            squeeze = {};
        }
    };

    struct CommandCounter {
        unsigned count = 0;
        Time given_at = kLongAgo;
    };

    // The stages of step(), in order.
    /// Returns the sample that each hand's filter was given.
    PerHand<const HandSample*> filter_hands(const RawFrame& raw, Seconds elapsed, Frame& frame);
    void detect_intent(const RawFrame& raw, const PerHand<const HandSample*>& samples, Seconds elapsed,
                       Frame& frame);
    void estimate_body_and_gaze(const RawFrame& raw, Seconds elapsed, const Frame& frame);
    void recognize_gestures(const PerHand<Scene>& scenes, bool measure_all);
    void assign_hands_to_controllers(const PerHand<Scene>& scenes, Seconds elapsed);
    void update_controllers(const RawFrame& raw, const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame);
    void apply_held_poses_and_sleep(Seconds elapsed, Frame& frame);
    void record_commands();

    // For the display; defined in for_display.cpp.
    void operate_menu(const PerHand<const HandSample*>& samples, const PerHand<Scene>& scenes,
                      Seconds elapsed, Frame& frame);
    [[nodiscard]] float charge_of(Side side) const;

    /// What drives this side, before any sharing of controllers.
    [[nodiscard]] Source own_source(Side side) const {
        return hands_[side].arbiter.source((*params_)[side].source);
    }
    /// The filtered hand, or an inactive one while it holds a real controller and so makes no gestures.
    [[nodiscard]] const MovingHand& bare_hand(Side side) const;
    [[nodiscard]] IntentInput intent_input(Side side, const HandSample& sample) const {
        const auto& filter = hands_[side].filter;
        return {bare_hand(side), sample.joints, filter.has_jumped(), filter.is_blending()};
    }
    /// Whether the runtime synthesized the joints from a controller, so that they say nothing about the hand.
    [[nodiscard]] bool is_synthesized(Side side, const RawFrame& raw) const;
    [[nodiscard]] Scene scene_of(Side side, const RawFrame& raw) const;
    [[nodiscard]] const HandSample& sample_of(Side side, const RawFrame& raw) const;
    [[nodiscard]] bool aims_by_gaze(Side side) const {
        return (*params_)[side].controller.aim.source == AimParams::Source::kGaze;
    }
    [[nodiscard]] WristSample wrist_of(Side side, const RawFrame& raw, const Frame& frame) const;
    void apply_arm_model(Side side, const RawFrame& raw, Seconds elapsed);
    /// The hand's gesture outputs, which are all off if the hand is ignored.
    [[nodiscard]] std::span<const GestureOutput> working_gestures(Side side) const {
        return hands_[side].is_ignored ? no_gestures_ : hands_[side].recognizer.outputs();
    }
    /// Whether the gesture began to press at this step.
    [[nodiscard]] bool has_begun(Side side, GestureId gesture) const {
        return hands_[side].recognizer.outputs()[gesture].presses() &&
               !hands_[side].previous_gestures[gesture].presses();
    }
    void update_sleep(Side side, const Scene& scene);
    void update_controller(Side side, const PerHand<Scene>& scenes, const RawFrame& raw, Seconds elapsed,
                           Frame& frame);
    void select_single_controller(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame);
    void apply_handles(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame);
    void reset_command(Command command) { commands_[static_cast<std::size_t>(command)] = {}; }
    [[nodiscard]] unsigned count_of(Command command) const {
        return commands_[static_cast<std::size_t>(command)].count;
    }
    /// Whether a command that toggles has been given an odd number of times.
    [[nodiscard]] bool is_toggled(Command command) const { return count_of(command) % 2 == 1; }

    // How one hand operates both controllers; defined in shared_controllers.cpp.
    [[nodiscard]] Source shared_source(Side side) const;
    [[nodiscard]] bool can_park(Side side, const PerHand<Scene>& scenes) const;
    [[nodiscard]] bool is_operating_other_controller(Side hand) const;
    void choose_working_hand(const PerHand<Scene>& scenes, Seconds elapsed);
    void pair_hands();
    void resume();
    void begin_handover(Side side);
    void release_toggles(Side side);
    void resume_toggled_squeeze(Side side);
    void update_shared_controller(Side side, const ControllerInput& input, const PerHand<Scene>& scenes,
                                  bool is_held, VirtualController& output);

    std::shared_ptr<const PipelineParams> params_;
    PerHand<Hand> hands_;
    PerHand<ControllerStages> controllers_;
    std::vector<GestureOutput> no_gestures_;  // outputs that are all off, for an ignored hand
    WorkingHand working_hand_;
    bool controllers_switched_ = false;
    bool sharing_enabled_ = false;  // the stages for shared controllers must run
    HandIdentity identity_;
    ControllerSelector selector_;
    Body body_;
    GazeFilter gaze_;
    std::unique_ptr<PerHand<MenuPointer>> pointers_;  // while the menu is open
    Timeline timeline_;
    Time stepped_at_{0};  // by RawFrame::clock()
    std::array<CommandCounter, kCommandNames.size()> commands_;
};

/// Describes the gestures and conditions whose values Pipeline::diagnose() reports.
Legend legend_of(const PipelineParams& params);

}  // namespace barehand
