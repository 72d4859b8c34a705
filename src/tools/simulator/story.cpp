#include "tools/simulator/story.h"

#include <cmath>
#include <random>
#include <string>
#include <utility>

#include "trace/writer.h"

namespace barehand::sim {
namespace {

// Sums of durations have rounding error. Adding this keeps a frame that falls on a step's start inside that
// step.
constexpr double kRoundingS = 1e-9;

/// Samples one hand with Gaussian noise. Each hand has its own generator, so that changing one hand's script
/// does not change the other's noise.
class NoisyTracker {
public:
    NoisyTracker(const Setup& setup, const HandActor& actor)
        : setup_(setup), actor_(actor), random_(setup.seed * 3 + static_cast<std::uint32_t>(actor.side())) {}

    trace::Hand sample(double time_s) {
        trace::Hand hand;
        if (!actor_.has_steps()) {
            return hand;
        }
        const double measured_s =
            setup_.tracker_hz > 0 ? std::floor(time_s * setup_.tracker_hz) / setup_.tracker_hz + kRoundingS
                                  : time_s;
        if (measured_s != measured_s_) {
            measured_s_ = measured_s;
            measure();
        }
        hand.active = hand.tracked = true;
        hand.joints = joints_;
        actor_.apply_edits(time_s, hand);
        return hand;
    }

private:
    template <typename Matrix>
    Matrix noise(float deviation_per_mm) {
        Matrix values;
        for (float& value : values.reshaped()) {
            value = normal_(random_) * deviation_per_mm * setup_.noise_mm;
        }
        return values;
    }

    void measure() {
        Pose wrist = actor_.pose_at(measured_s_);
        Shape shape = actor_.shape_at(measured_s_);
        if (setup_.noise_mm > 0) {
            wrist.position += noise<Vec3>(from_mm(1));
            wrist.orientation = from_rotation_vector(noise<Vec3>(from_degrees(0.3F))) * wrist.orientation;
            shape += noise<Shape>(0.5F);
        }
        joints_ = joints_of(shape, actor_.side(), wrist, setup_.hand_scale);
    }

    const Setup& setup_;
    const HandActor& actor_;
    std::mt19937 random_;
    std::normal_distribution<float> normal_;
    double measured_s_ = -1;
    Joints joints_;
};

}  // namespace

Story::Story(const Setup& setup)
    : left(kLeft, setup.hand_scale), right(kRight, setup.hand_scale), setup_(setup) {}

Story& Story::edit(double from_s, double to_s, Edit change) {
    edits_.push_back({from_s, to_s, std::move(change)});
    return *this;
}

Story& Story::unfocus(double from_s, double to_s) {
    return edit(from_s, to_s, [](trace::Frame& frame) { frame.focused = false; });
}

Story& Story::take_off(double from_s, double to_s) {
    return edit(from_s, to_s, [](trace::Frame& frame) { frame.worn = false; });
}

Story& Story::recentre(double time_s, const Pose& new_origin) {
    return edit(time_s, time_s, [new_origin](trace::Frame& frame) { frame.recentre = new_origin; });
}

double Story::duration_s() const { return std::max({head.end(), left.end(), right.end()}); }

void Story::play(const std::function<void(const trace::Frame&)>& take, std::size_t first_frame) const {
    Setup setup = setup_;
    setup.seed += static_cast<std::uint32_t>(first_frame);
    PerHand<NoisyTracker> trackers{NoisyTracker(setup, left), NoisyTracker(setup, right)};
    std::mt19937 random(setup.seed * 3 + 2);
    std::uniform_real_distribution<double> lateness(0, setup_.timing_jitter);
    const auto last = static_cast<std::int64_t>((duration_s() + kRoundingS) * setup_.rate_hz);
    double previous_s =
        first_frame == 0 ? -kForever : static_cast<double>(first_frame - 1) / setup_.rate_hz + kRoundingS;
    for (auto index = static_cast<std::int64_t>(first_frame); index <= last; ++index) {
        const double exact_s =
            (static_cast<double>(index) + (index > 0 ? lateness(random) : 0)) / setup_.rate_hz;
        const double time_s = exact_s + kRoundingS;
        trace::Frame frame{trace::from_seconds(exact_s)};
        if (setup_.has_head) {
            frame.head = head.pose_at(time_s);
        }
        for (const Side side : kSides) {
            frame.hands[side] = trackers[side].sample(time_s);
        }
        for (const auto& [from_s, to_s, change] : edits_) {
            if (from_s <= time_s && (from_s == to_s ? previous_s < from_s : time_s < to_s)) {
                change(frame);
            }
        }
        previous_s = time_s;
        take(frame);
    }
}

std::vector<trace::Frame> Story::frames() const {
    std::vector<trace::Frame> all;
    play([&](const trace::Frame& frame) { all.push_back(frame); });
    return all;
}

void Story::write(std::ostream& out, trace::Header header) const {
    header.simulated = true;
    header.notes["device"] = "none: Barehand's hand simulator, seed " + std::to_string(setup_.seed);
    trace::write(out, header);
    play([&](const trace::Frame& frame) { trace::write(out, frame); });
}

}  // namespace barehand::sim
