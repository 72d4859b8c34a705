#pragma once

#include <memory>

#include "core/controller/kept_squeeze.h"
#include "core/controller/parking.h"
#include "core/filter/hand_filter.h"
#include "core/filter/hand_identity.h"
#include "core/gesture/recognizer.h"
#include "core/hand/body.h"
#include "core/intent/intent_stage.h"
#include "core/pipeline/diagnostics.h"
#include "core/pipeline/pipeline_params.h"
#include "core/pipeline/timeline.h"
#include "core/source/arbiter.h"

namespace barehand {

/// Raw frames in; filtered hands and virtual controllers out. It knows no clock, so a replay is exact.
class Pipeline {
public:
    explicit Pipeline(std::shared_ptr<const PipelineParams> params);

    /// Takes new parameters without letting go of what the hands hold.
    void adopt(std::shared_ptr<const PipelineParams> params);
    /// Publishes one frame. Times must increase. With `measure_all`, diagnose() has every condition's value.
    void step(const RawFrame& raw, bool measure_all = false);
    /// Real controllers can be read only when the app syncs, so they are weighed then and not at a step.
    void weigh_device(Side side, const RawFrame& raw, const Device& device);
    /// Forgets the hands and what they hold, as after a loss of focus. Sources, a pause, the working
    /// hand and a switch of controllers remain.
    void forget();

    /// Copies what the stages said of the latest step. It allocates only when `diagnostics` has to grow.
    void diagnose(Diagnostics& diagnostics) const;

    [[nodiscard]] const std::shared_ptr<const PipelineParams>& params() const { return params_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    /// How often the command for the next preset has been given. Choosing one is for the caller.
    [[nodiscard]] unsigned presets_skipped() const { return count_of(Command::kNextPreset); }
    /// What drives the app's controller of that side. It may be the other side's hand.
    [[nodiscard]] Source source(Side side) const {
        return controllers_[side].is_shared ? shared_source(side) : own_source(side);
    }
    /// The controller that a hand holds, and equally the hand that holds a controller.
    [[nodiscard]] Side paired_with(Side side) const { return are_switched_ ? other(side) : side; }
    [[nodiscard]] Role device_role(Side side) const { return hands_[side].arbiter.role(); }
    /// As Timeline::hand_at, unless the joints have since turned out to be a controller's.
    const MovingHand& hand_at(Side side, Time time, MovingHand& scratch) const;
    [[nodiscard]] std::span<const GestureOutput> gestures(Side side) const {
        return hands_[side].recognizer.outputs();
    }

private:
    struct Hand {
        ArmModel arm;       // for a tracker that gives no position
        HandSample placed;  // by that model
        bool is_other_hand = false;
        HandFilter filter;
        Arbiter arbiter;
        IntentStage intent;
        HandFeatures features;
        Recognizer recognizer;
        std::vector<GestureOutput> earlier_gestures;
        HeldPose held_pose;
        bool asleep = false;
        bool is_ignored = false;  // only the other hand works
    };

    /// One of the app's two controllers.
    struct ControllerStages {
        Controller controller;
        HandleGrip handles;
        bool is_shared = false;  // the rest is used only if it is
        Parking parking;
        Glide glide;
        KeptSqueeze squeeze;

        void forget_sharing() {
            parking.end();
            glide.stop();
            squeeze = {};
        }
    };

    struct CommandLog {
        unsigned count = 0;
        Time given_at = kLongAgo;
    };

    [[nodiscard]] Source own_source(Side side) const {
        return hands_[side].arbiter.source((*params_)[side].source);
    }
    /// A hand that holds a real controller makes no gestures, and so counts as absent.
    [[nodiscard]] const MovingHand& bare_hand(Side side) const;
    /// Whether the joints are made up from a controller, and so say nothing of the hand.
    [[nodiscard]] bool is_made_up(Side side, const RawFrame& raw) const;
    [[nodiscard]] Scene scene_of(Side side, const RawFrame& raw) const;
    [[nodiscard]] const HandSample& sample_of(Side side, const RawFrame& raw) const;
    [[nodiscard]] bool aims_by_gaze(Side side) const {
        return (*params_)[side].controller.aim.source == AimParams::Source::kGaze;
    }
    [[nodiscard]] WristSighting wrist_of(Side side, const RawFrame& raw, const Frame& frame) const;
    void follow_gaze(const RawFrame& raw, Seconds elapsed, const Frame& frame);
    void place_on_arm(Side side, const RawFrame& raw, Seconds elapsed);
    void sense_hands(const RawFrame& raw, Seconds elapsed, Frame& frame);
    /// Those of a hand that is ignored are all off.
    [[nodiscard]] std::span<const GestureOutput> working_gestures(Side side) const {
        return hands_[side].is_ignored ? no_gestures_ : hands_[side].recognizer.outputs();
    }
    [[nodiscard]] bool has_begun(Side side, GestureId gesture) const {
        return hands_[side].recognizer.outputs()[gesture].presses() &&
               !hands_[side].earlier_gestures[gesture].presses();
    }
    void check_awake(Side side, const Scene& scene);
    void make_controller(Side side, const PerHand<Scene>& scenes, const RawFrame& raw, Seconds elapsed,
                         Frame& frame);
    void choose_one_hand(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame);
    void hold_handles(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame);
    void obey_commands();
    void forget_command(Command command) { commands_[static_cast<std::size_t>(command)] = {}; }
    [[nodiscard]] unsigned count_of(Command command) const {
        return commands_[static_cast<std::size_t>(command)].count;
    }
    [[nodiscard]] bool is_switched(Command command) const { return count_of(command) % 2 == 1; }

    // How one hand works both controllers; in sharing.cpp.
    [[nodiscard]] Source shared_source(Side side) const;
    [[nodiscard]] bool can_park(Side side, const PerHand<Scene>& scenes) const;
    [[nodiscard]] bool reaches_across(Side hand) const;
    void choose_working_hand(const PerHand<Scene>& scenes, Seconds elapsed);
    void pair_hands();
    void hand_over(Side side);
    void release_toggles(Side side);
    void resume_toggled_squeeze(Side side);
    void make_shared_controller(Side side, const ControllerInput& input, const PerHand<Scene>& scenes,
                                bool is_held, VirtualController& shown);

    std::shared_ptr<const PipelineParams> params_;
    PerHand<Hand> hands_;
    PerHand<ControllerStages> controllers_;
    std::vector<GestureOutput> no_gestures_;
    WorkingHand working_hand_;
    bool are_switched_ = false;
    bool shares_ = false;
    HandIdentity identity_;
    HandChoice hand_choice_;
    Body body_;
    Gaze gaze_;
    Timeline timeline_;
    Time stepped_at_{0};  // by RawFrame::clock()
    std::array<CommandLog, kCommandNames.size()> commands_;
};

/// Names what Pipeline::diagnose() measures.
Legend legend_of(const PipelineParams& params);

}  // namespace barehand
