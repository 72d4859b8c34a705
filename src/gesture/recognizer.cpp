#include "gesture/recognizer.h"

#include <algorithm>

namespace barehand {
namespace {

bool is_open(const std::optional<Condition>& gate, const Scene& scene, const KnownGestures& known) {
    if (!gate) {
        return true;
    }
    const Verdict verdict = judge(*gate, scene, known);
    return verdict.starts || !verdict.known;
}

}  // namespace

void Recognizer::adopt(const GestureParams& params, const GestureParams* previous) {
    std::vector<State> states(params.gestures.size());
    std::vector<GestureOutput> outputs(params.gestures.size());
    for (const std::vector<GestureId>& round : params.rounds) {
        for (const GestureId id : round) {
            for (GestureId old = 0; previous != nullptr && old < previous->gestures.size(); ++old) {
                // A toggle that was on before its mode changed must not come back on.
                if (previous->gestures[old].name == params.gestures[id].name &&
                    previous->gestures[old].timing.mode == params.gestures[id].timing.mode) {
                    states[id] = states_[old];
                    outputs[id] = outputs_[old];
                }
            }
        }
    }
    states_ = std::move(states);
    outputs_ = std::move(outputs);
}

void Recognizer::reset() {
    std::fill(states_.begin(), states_.end(), State{});
    std::fill(outputs_.begin(), outputs_.end(), GestureOutput{});
}

void Recognizer::step(const GestureParams& params, const Scene& scene,
                      std::span<const GestureOutput> other_hand, bool starts_allowed) {
    if (!scene.hand.active) {
        reset();
        return;
    }
    const KnownGestures known{outputs_, other_hand};
    const bool gate_open = is_open(params.start_gate, scene, known);
    for (const std::vector<GestureId>& round : params.rounds) {
        step_round(params, round, scene, known, gate_open, starts_allowed);
    }
}

void Recognizer::step_round(const GestureParams& params, const std::vector<GestureId>& round,
                            const Scene& scene, const KnownGestures& known, bool gate_open,
                            bool starts_allowed) {
    // Within a round only one gesture may start: the best match, and none while another is held.
    std::optional<GestureId> best;
    bool taken = false;
    for (const GestureId id : round) {
        const Gesture& gesture = params.gestures[id];
        auto& [timing, look] = states_[id];
        look.taken = false;
        if (!scene.hand.tracked) {
            timing.see_nothing();
        } else if (timing.take_look(gesture.timing, scene.now)) {
            look = look_at(gesture, scene, known, starts_allowed && (gate_open || !gesture.gated),
                           timing.engaged());
        }
        taken = taken || timing.engaged();
        if (look.match.may_start && look.match.holds &&
            (!best || look.progress > states_[*best].look.progress)) {
            best = id;
        }
    }
    for (const GestureId id : round) {
        const Gesture& gesture = params.gestures[id];
        const bool outdone = !states_[id].timing.engaged() && (taken || (best && best != id));
        outputs_[id] = follow(gesture, scene, known, outdone, states_[id]);
    }
}

GestureOutput Recognizer::follow(const Gesture& gesture, const Scene& scene, const KnownGestures& known,
                                 bool outdone, State& state) {
    auto& [timing, look] = state;
    if (look.taken) {
        timing.see(gesture.timing, scene,
                   {look.match.starts, look.match.holds, look.match.may_start && !outdone});
    }
    if (look.taken && gesture.until && judge(*gesture.until, scene, known).starts) {
        timing.unlatch();
    }
    const bool on = timing.on(gesture.timing, scene.now);
    if (gesture.timing.mode != TimingParams::Mode::kHold) {
        return {on, on ? 1.0F : 0.0F, on ? 1.0F : 0.0F};
    }
    return outdone ? GestureOutput{}
                   : GestureOutput{on, std::min(1.0F, look.progress), look.ramp, timing.is_ending()};
}

Recognizer::Look Recognizer::look_at(const Gesture& gesture, const Scene& scene, const KnownGestures& known,
                                     bool may_start, bool engaged) {
    Look nothing{.taken = true};
    const Verdict shape = judge(gesture.shape, scene, known);
    if (!shape.known || (!shape.holds && shape.progress == 0)) {
        return nothing;
    }
    if (gesture.unless) {
        const Verdict veto = judge(*gesture.unless, scene, known);
        if (veto.known && (engaged ? veto.starts : veto.holds)) {
            return nothing;
        }
    }
    if (!engaged && !(may_start && is_open(gesture.start, scene, known))) {
        return nothing;
    }
    return {true, {shape.starts, shape.holds, !engaged}, shape.progress, shape.ramp};
}

}  // namespace barehand
